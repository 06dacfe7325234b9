"""A chat bot that plays Gomoku on behalf of its own users.

Standard input stands in for the chat: each line is `name: message`, where the message is `new`,
a point such as `h8`, `board` or `news`. TENGEN_APP_KEY holds the app's key.
"""

import argparse
import os
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import grpc
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from tengen.v1 import auth_service_pb2 as auth
from tengen.v1 import game_service_pb2 as games
from tengen.v1.auth_service_pb2_grpc import AuthServiceStub
from tengen.v1.event_pb2 import Event
from tengen.v1.game_pb2 import Engine
from tengen.v1.game_service_pb2_grpc import GameServiceStub
from tengen.v1.rules_pb2 import Color, GomokuRules, Rules

MOST_TRIES = 6
TIMEOUT_S = 20
WORTH_REPEATING = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED}

Answer = TypeVar("Answer")
Metadata = tuple[tuple[str, str], ...]


def bearing(token: str) -> Metadata:
    return (("authorization", f"Bearer {token}"),)


def reason(error: grpc.RpcError) -> str:
    """The word that programs go by, such as POINT_OCCUPIED."""
    status = rpc_status.from_call(error)  # type: ignore[arg-type]
    info = error_details_pb2.ErrorInfo()
    if status and any(detail.Unpack(info) for detail in status.details):
        return str(info.reason)
    return error.code().name


class Person:
    """One user of the chat. All that must last is in Tengen, so the bot can restart at any time."""

    def __init__(self, channel: grpc.Channel, app_key: str, name: str) -> None:
        self.auth = AuthServiceStub(channel)
        self.games = GameServiceStub(channel)
        self.app_key = app_key
        self.name = name
        self.token = ""
        self.last_seen: dict[str, int] = {}

    def call(self, rpc: Callable[[Metadata], Answer]) -> Answer:
        """Makes a call as this person, again and again while its fate is unknown."""
        tries = 0
        while True:
            try:
                if not self.token:
                    request = auth.ExchangeRequest(external_id=self.name, display_name=self.name)
                    session = self.auth.Exchange(request, TIMEOUT_S, bearing(self.app_key))
                    self.token = session.access_token
                return rpc(bearing(self.token))
            except grpc.RpcError as error:
                tries += 1
                if tries == MOST_TRIES:
                    raise
                if error.code() == grpc.StatusCode.UNAUTHENTICATED and self.token:
                    self.token = ""
                elif error.code() in WORTH_REPEATING:
                    time.sleep(0.25 * 2**tries)
                else:
                    raise

    def new_game(self) -> str:
        request = games.CreateGameRequest(
            rules=Rules(gomoku=GomokuRules()),
            opponent=games.Opponent(engine=Engine(level=3)),
            request_id=str(uuid.uuid4()),
        )
        return self.call(lambda token: self.games.CreateGame(request, TIMEOUT_S, token)).id

    def latest_game(self) -> str:
        request = games.ListGamesRequest(page_size=1)
        page = self.call(lambda token: self.games.ListGames(request, TIMEOUT_S, token))
        return page.games[0].id if page.games else self.new_game()

    def play(self, game: str, point: str) -> list[Event]:
        # Every try has the same `request_id`, so the move is played once however many get through.
        request = games.PlayMoveRequest(game_id=game, point=point, request_id=str(uuid.uuid4()))
        while True:
            update = self.call(lambda token: self.games.PlayMove(request, TIMEOUT_S, token))
            if update.reply_state != games.GameUpdate.PENDING:
                return list(update.events)

    def picture(self, game: str) -> bytes:
        request = games.ExportGameRequest(game_id=game, format=games.ExportGameRequest.PNG)
        return bytes(self.call(lambda token: self.games.ExportGame(request, TIMEOUT_S, token)).data)

    def news(self, game: str) -> list[Event]:
        """The events since the last news, from a stream that is resumed wherever it broke off."""
        asking = games.GetGameRequest(game_id=game)
        newest = self.call(lambda token: self.games.GetGame(asking, TIMEOUT_S, token)).seq
        events: list[Event] = []

        def read(token: Metadata) -> None:
            request = games.WatchGameRequest(game_id=game, after_seq=self.last_seen.get(game, 0))
            stream = self.games.WatchGame(request, TIMEOUT_S, token)
            # A bot that pushes to its chat would read on, with no timeout, until the game ends.
            for event in stream:
                events.append(event)
                self.last_seen[game] = event.seq
                if event.seq >= newest:
                    stream.cancel()
                    return

        if self.last_seen.get(game, 0) < newest:
            self.call(read)
        return events


def tell(events: list[Event]) -> Iterator[str]:
    for event in events:
        if event.HasField("moved"):
            yield f"{Color.Name(event.moved.color).title()} {event.moved.point}"
        elif event.HasField("finished"):
            yield {0: "a draw", 1: "you win", 2: "I win"}[event.finished.result.winner_seat]


def answer(person: Person, message: str, pictures: Path) -> str:
    if message == "new":
        person.new_game()
        return "you are Black, and it is your move"
    game = person.latest_game()
    if message == "board":
        file = pictures / f"{game}.png"
        file.write_bytes(person.picture(game))
        return f"see {file}"
    if message == "news":
        return f"news: {', '.join(tell(person.news(game))) or 'none'}"
    return ", ".join(tell(person.play(game, message)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", default="127.0.0.1:8080")
    parser.add_argument("--pictures", type=Path, default=Path(), help="the folder for boards")
    options = parser.parse_args()
    app_key = os.environ.get("TENGEN_APP_KEY") or sys.exit("set TENGEN_APP_KEY to an app's key")

    people: dict[str, Person] = {}
    with grpc.insecure_channel(options.address) as channel:
        for line in sys.stdin:
            name, _, message = (part.strip() for part in line.partition(":"))
            if not message:
                print("write `name: message`", flush=True)
                continue
            person = people.setdefault(name, Person(channel, app_key, name))
            try:
                reply = answer(person, message.lower(), options.pictures)
            except grpc.RpcError as error:
                reply = f"{reason(error)}: {error.details()}"
            print(f"@{name} {reply}", flush=True)


if __name__ == "__main__":
    main()
