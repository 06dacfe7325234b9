"""Plays a game and saves its picture, with the client generated from the OpenAPI document."""

import json
import sys
from pathlib import Path
from typing import TypeVar

import httpx
from tengen_client import AuthenticatedClient, Client
from tengen_client.api.auth_service import create_guest
from tengen_client.api.game_service import create_game, export_game, play_move, take_hint
from tengen_client.api.user_service import export_me
from tengen_client.models import (
    CreateGameBody,
    CreateGuestBody,
    Engine,
    Event,
    ExportGameRequestFormat,
    GameState,
    GomokuRules,
    Opponent,
    PlayMoveBody,
    Problem,
    Reason,
    Rules,
    TakeHintBody,
)

T = TypeVar("T")
TIMEOUT = httpx.Timeout(60)


def succeeded(answer: T | Problem | None) -> T:
    if answer is None or isinstance(answer, Problem):
        sys.exit(f"the call gave {answer}")
    return answer


def watch(client: AuthenticatedClient, game_id: str) -> list[Event]:
    """The generated functions cannot read a stream, so this takes only its model from them."""
    with client.get_httpx_client().stream("GET", f"/v1/games/{game_id}/watch") as stream:
        lines = [line for line in stream.iter_lines() if line.startswith("data:")]
    return [Event.from_dict(json.loads(line.removeprefix("data:"))) for line in lines]


def main(url: str, picture_path: str) -> None:
    guest = CreateGuestBody(display_name="Python")
    session = succeeded(create_guest.sync(client=Client(url, timeout=TIMEOUT), body=guest))
    client = AuthenticatedClient(url, token=session.access_token, timeout=TIMEOUT)

    terms = CreateGameBody(Rules(gomoku=GomokuRules(size=9)), Opponent(engine=Engine(level=1)))
    game = succeeded(create_game.sync(client=client, body=terms))

    refusal = play_move.sync(game.id, client=client, body=PlayMoveBody(point="o15"))
    if not isinstance(refusal, Problem) or refusal.reason is not Reason.POINT_OFF_BOARD:
        sys.exit("a point off the board was not refused")

    while game.state is GameState.ACTIVE:
        hint = succeeded(take_hint.sync(game.id, client=client, body=TakeHintBody(think_ms=20)))
        move = PlayMoveBody(point=hint.move.point)
        game = succeeded(play_move.sync(game.id, client=client, body=move)).game

    if watch(client, game.id) != succeeded(export_me.sync(client=client)).games[0].events:
        sys.exit("the stream and the archive differ")

    png = ExportGameRequestFormat.PNG
    picture = succeeded(export_game.sync(game.id, client=client, format_=png))
    Path(picture_path).write_bytes(picture.payload.read())
    size = game.rules.gomoku.size if game.rules.gomoku else None
    print(session.user.display_name, game.state, size)


if __name__ == "__main__":
    main(*sys.argv[1:])
