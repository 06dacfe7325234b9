"""What the bot says: replies to members' messages, and notices of Tengen's events.

Nothing is kept here. A game's channel is a label, and a member's chat id is an external id.
"""

import re
from dataclasses import dataclass

from client import Client, Json, Member, Refused

HELP = "Say `play @member`, `play @member SECONDS`, a point such as `h8`, `resign` or `table`."
SECONDS_PER_MOVE = 86_400
TABLE_LINES = 10
# Tengen's own `detail` is written for programmers, so the common refusals are reworded.
REFUSALS = {
    "NOT_YOUR_TURN": "It is not your turn.",
    "POINT_OCCUPIED": "That point is taken.",
    "POINT_OFF_BOARD": "The board runs from a1 to o15.",
    "GAME_OVER": "The game is over.",
    "PERMISSION_DENIED": "A banned member cannot play.",
}


@dataclass(frozen=True)
class Post:
    """`mentions` stands apart from `text`, so that no name in the text can notify anybody."""

    channel: str
    mentions: list[str]
    text: str
    image_url: str = ""


def reply(tengen: Client, channel: str, member: Member, text: str) -> str | None:
    """Carries out a message. One that changes a game needs no reply, since a notice follows."""
    text = " ".join(text.split())
    if asked := re.fullmatch(r"play @(\S+)(?: ([0-9]{1,6}))?", text):
        return play(tengen, channel, member, asked[1], int(asked[2] or SECONDS_PER_MOVE))
    if re.fullmatch("[A-Za-z][0-9]{1,2}", text):
        return act(tengen, channel, member, "moves", {"point": text})
    if text == "resign":
        return act(tengen, channel, member, "resign", {})
    if text == "table":
        return table(tengen, channel)
    return HELP


def explain(refused: Refused) -> str:
    return REFUSALS.get(refused.reason, f"Refused: {refused}.")


def active_game(tengen: Client, channel: str, member_id: str) -> str | None:
    label = f"channel={channel}"
    page = tengen.get("app/games", label=label, external_id=member_id, state="ACTIVE")
    return page["games"][0]["id"] if page["games"] else None


def play(tengen: Client, channel: str, member: Member, opponent: str, seconds: int) -> str | None:
    if opponent == member.id:
        return "Name another member."
    if not seconds:
        return "Give at least 1 second for a move."
    if active_game(tengen, channel, member.id):
        return "Finish your game in this channel first."
    if active_game(tengen, channel, opponent):
        return "That member is in a game in this channel."
    players = [{"external_id": member.id, "display_name": member.name}, {"external_id": opponent}]
    game = {
        "rules": {"gomoku": {}},
        "players": players,  # Seat 1, who asked, is Black.
        "time_control": {"per_move": {"limit_ms": 1000 * seconds}},
        "labels": {"channel": channel},
    }
    tengen.post("app/games", game)
    return None


def act(tengen: Client, channel: str, member: Member, route: str, body: Json) -> str | None:
    game = active_game(tengen, channel, member.id)
    if not game:
        return "You have no game in this channel. Say `play @member`."
    tengen.post(f"games/{game}/{route}", body, member)
    return None


def table(tengen: Client, channel: str) -> str:
    page = tengen.get("app/standings", label=f"channel={channel}", page_size=str(TABLE_LINES))
    lines = [
        f"{line['rank']}. {line['user']['display_name']} ({line['user']['external_id']}): "
        f"{line['wins']} won, {line['draws']} drawn, {line['losses']} lost"
        for line in page["standings"]
    ]
    return "\n".join(lines) or "No game has finished in this channel."


def notice(tengen: Client, event: Json) -> Post | None:
    """What to post about an event, if anything."""
    if event.get("type") not in ("game.created", "game.changed", "game.finished"):
        return None
    summary = event["game"]
    channel = summary["labels"].get("channel")
    if not channel or summary["state"] == "WAITING":
        return None
    try:
        game = tengen.get(f"games/{summary['id']}")
        # A retried delivery can arrive after later ones, when its turn is long over.
        if game["seq"] > summary["seq"]:
            return None
        link = tengen.post(f"games/{game['id']}/share", {})
    except Refused as refused:
        if refused.reason == "NOT_FOUND":
            return None
        raise

    if game["state"] == "ACTIVE":
        seats = [seat for seat in game["seats"] if seat["number"] in game["to_act"]]
        text = f"Your turn, as {seats[0]['color'].title()}."
    else:
        seats, text = game["seats"], outcome(game["result"])
    # The engine and a deleted member have no id.
    mentions = [member for seat in seats if (member := seat.get("user", {}).get("external_id"))]
    return Post(channel, mentions, text, f"{link['image_url']}&seq={game['seq']}")


def outcome(result: Json) -> str:
    if not result["winner_seat"]:
        return "The game is over, with no winner."
    winner, loser = ("Black", "White") if result["winner_color"] == "BLACK" else ("White", "Black")
    endings = {
        "FIVE": f"{winner} wins with five in a row.",
        "RESIGNATION": f"{loser} resigns. {winner} wins.",
        "TIMEOUT": f"{loser}'s flag has fallen. {winner} wins.",
    }
    return endings.get(result["reason"], f"{winner} wins.")
