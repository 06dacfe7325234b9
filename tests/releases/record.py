"""Records what a release stores and offers, for later ones to be tested against.

    python3 tests/releases/record.py target/debug/tengen

Run it once for each release, from the repository's root. It needs pg_dump, psql and buf.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

PASSWORD = "a long password"
HOURS: dict[str, Any] = {"fischer": {"initial_ms": 7_200_000, "increment_ms": 1000}}
BYOYOMI: dict[str, Any] = {"byoyomi": {"main_ms": 7_200_000, "period_ms": 30_000, "periods": 3}}
PER_MOVE: dict[str, Any] = {"per_move": {"limit_ms": 7_200_000}}
SOLO: dict[str, Any] = {"solo": {}}
ENGINE: dict[str, Any] = {"engine": {"level": 1}}
OPENINGS = "FREE CLASSIC PRO LONG_PRO SWAP SWAP2 RIF YAMAGUCHI SOOSYRV_8 TARAGUCHI_10".split()


class Client:
    def __init__(self, address: str, token: str = "") -> None:
        self.address, self.token = address, token
        self.session: dict[str, Any] = {}

    def call(self, path: str, body: Any = None, method: str | None = None) -> Any:
        data = body if isinstance(body, bytes) or body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        request = urllib.request.Request(f"{self.address}{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return json.load(answer)

    def sign_in(self, route: str, **body: str) -> "Client":
        session = self.call(f"/v1/auth/{route}", body)
        client = Client(self.address, session["access_token"])
        client.session = session
        return client

    def create(self, rules: Any, opponent: Any, **more: Any) -> str:
        game = self.call("/v1/games", {"rules": rules, "opponent": opponent, **more})
        return f"/v1/games/{game['id']}"

    def challenge(self, other: "Client", rules: Any, **more: Any) -> str:
        return self.create(rules, {"user": {"user_id": other.session["user"]["id"]}}, **more)

    def meet(self, other: "Client", rules: Any, **more: Any) -> str:
        game = self.challenge(other, rules, **more)
        other.call(f"{game}/join", {})
        return game

    def play(self, game: str, points: str) -> None:
        for point in points.split():
            self.call(f"{game}/moves", {"point": point})

    def follow_hints(self, game: str, count: int) -> None:
        for _ in range(count):
            self.call(f"{game}/moves", self.call(f"{game}/hint", {"think_ms": 20})["move"])


def review(player: Client, game: str) -> None:
    player.call(f"{game}/review", {})
    while player.call(f"{game}/review")["state"] != "DONE":
        time.sleep(0.2)


def play_gomoku(ada: Client, bob: Client) -> None:
    for opening, clock in zip(OPENINGS, [None, HOURS, BYOYOMI, PER_MOVE] * 3, strict=False):
        rules = {"gomoku": {"variant": "RENJU", "opening": opening}}
        ada.follow_hints(ada.create(rules, SOLO, time_control=clock), 8)
    game = ada.create({"gomoku": {"variant": "STANDARD", "opening": "SWAP2"}}, SOLO)
    ada.play(game, "h8 h9 j10")
    ada.call(f"{game}/moves", {"add_stones": {}})

    game = ada.create({"gomoku": {"variant": "CARO"}}, ENGINE, labels={"room": "天元"})
    ada.play(game, "h8 a1")
    ada.call(f"{game}/undo", {})
    game = ada.create({"gomoku": {}}, SOLO, undo="LAST_MOVE", visibility="PUBLIC")
    ada.play(game, "h8 a1 i8 a2 j8 a3 k8 b9 l8")
    review(ada, game)
    for fouls in ["LOSE", "CLAIM"]:
        setup = {"black": ["g8", "i8", "h7", "h9"], "white": ["a1"]}
        game = ada.create({"gomoku": {"variant": "RENJU", "fouls": fouls}}, SOLO, setup=setup)
        ada.play(game, "h8")
    ada.play(ada.create({"gomoku": {"variant": "RENJU"}}, SOLO), "h8 h9 a1 pass pass")

    game = ada.meet(bob, {"gomoku": {}}, rated=True, time_control=HOURS)
    ada.play(game, "h8")
    bob.play(game, "h9")
    bob.call(f"{game}/resign", {})
    for last_word in ["accept", "decline", "withdraw", None]:
        game = ada.meet(bob, {"gomoku": {}}, moves=["h8", "i9"])
        ada.play(game, "g7")
        ada.call(f"{game}/offers", {"kind": "UNDO"})
        bob.play(game, "a1")
        offer = ada.call(f"{game}/offers", {"kind": "DRAW"})["game"]["offers"][0]["id"]
        if last_word:
            speaker = ada if last_word == "withdraw" else bob
            speaker.call(f"{game}/offers/{offer}/{last_word}", {})
    ada.meet(bob, {"gomoku": {}}, time_control={"per_move": {"limit_ms": 1000}})
    ada.call(f"{ada.meet(bob, {'gomoku': {}})}/abort", {})
    bob.call(f"{ada.challenge(bob, {'gomoku': {}})}/decline", {})
    ada.challenge(bob, {"gomoku": {}})
    ada.create({"gomoku": {}}, {"invite": {}})
    ada.create({"go": {"size": 9}}, {"anyone": {}})


def play_go(ada: Client, bob: Client) -> None:
    ada.play(ada.create({"go": {"size": 9, "handicap": 2, "ko": "SITUATIONAL"}}, ENGINE), "pass")
    for ending in [None, "resume", "propose_dead", "accept_dead"]:
        rules = {"go": {"size": 7, "scoring": "TERRITORY", "allow_suicide": True}}
        game = ada.meet(bob, rules, time_control=BYOYOMI)
        for place, point in enumerate("A2 A1 B1 E5 C3 pass pass".split()):
            [ada, bob][place % 2].play(game, point)
        dead = ada.call(game)["position"]["go"]["scoring_phase"]["dead"]
        if ending == "resume":
            ada.call(f"{game}/moves", {"resume": {}})
        elif ending == "propose_dead":
            ada.call(f"{game}/moves", {ending: {"points": [] if dead else ["E5"]}})
        elif ending:
            for player in [ada, bob]:
                player.call(f"{game}/moves", {ending: {"points": dead}})
    ada.create({"go": {"size": 9, "handicap": 3, "handicap_bonus": "N"}}, SOLO)
    game = ada.create({"go": {"size": 7}}, {"engine": {"adaptive": True}}, visibility="PUBLIC")
    ada.follow_hints(game, 2)
    ada.call(f"{game}/resign", {})
    review(ada, game)
    ada.call("/v1/games/import", "(;GM[1]SZ[9]PB[秀策]PW[O]DT[1846]RE[B+2];B[ee];W[cc])".encode())
    ada.call("/v1/games/import", b"(;GM[4]SZ[15];B[hh];W[ii])")


def play_tiles(ada: Client, bob: Client) -> None:
    ada.follow_hints(ada.create({"lianliankan": {"width": 4, "height": 2}}, SOLO), 4)
    limits = {"hint_limit": 9, "shuffle_limit": 2, "idle_limit_ms": 7_200_000}
    game = ada.create({"lianliankan": {"gravity": True, "border_paths": False, **limits}}, SOLO)
    ada.follow_hints(game, 2)
    ada.call(f"{game}/moves", {"shuffle": {}})
    race = {"lianliankan": {"time_limit_ms": 7_200_000, "match_bonus_ms": 500}}
    bob.follow_hints(ada.meet(bob, race), 1)
    ada.follow_hints(ada.create(race, ENGINE), 1)


def meet_people(ada: Client, bob: Client, other: Client) -> list[str]:
    """Matches, rematches, blocks, links and tournaments. Gives the paths that show them to Ada."""
    terms = {"gomoku": {"size": 13}}
    ada.create(terms, {"match": {}})
    game = bob.create(terms, {"match": {}})
    bob.call(f"{game}/resign", {})
    for player in [ada, bob]:
        player.call(f"{game}/rematch", {})
    bob.call(f"{game}/hide", {})
    ada.call(f"/v1/users/me/blocks/{other.session['user']['id']}", {})
    paths = [f"/v1/shared/{ada.call(f'{game}/share', {})['token']}", "/v1/users/me/blocks"]

    players = [{"user_id": player.session["user"]["id"]} for player in [ada, bob]]
    for form in ["ROUND_ROBIN", "SWISS"]:
        request = {"name": "周末赛", "format": form, "rules": terms, "time_control": HOURS}
        created = ada.call("/v1/tournaments", {**request, "players": players})
        tournament = f"/v1/tournaments/{created['id']}"
        ada.call(f"{tournament}/start", {})
        bob.call(f"/v1/games/{ada.call(f'{tournament}/games')['games'][0]['id']}/resign", {})
        while ada.call(tournament)["state"] != "FINISHED":
            time.sleep(0.2)
        link = ada.call(f"{tournament}/share", {})["token"]
        paths += [tournament, f"{tournament}/standings", f"/v1/shared/{link}/tournament"]
    return paths


def use_app(app: Client) -> list[str]:
    """Gives the paths that show the app what it has made."""
    players = [{"external_id": "42"}, {"external_id": "43", "display_name": "小明"}]
    request = {"rules": {"gomoku": {}}, "players": players, "labels": {"room": "7"}}
    game = f"/v1/games/{app.call('/v1/app/games', {**request, 'abortable': False})['id']}"
    app.sign_in("exchange", external_id="43").call(f"{game}/resign", {})
    # Nothing is deleted, so nothing is ever sent there.
    app.call("/v1/app/webhooks", {"url": "https://hooks.invalid/", "types": ["game.deleted"]})
    return [game, "/v1/app/standings?label=room=7", "/v1/app/webhooks"]


def populate(anyone: Client) -> dict[str, Any]:
    """Fills the database, and gives the secrets and the answers that must outlive the release."""
    root = anyone.sign_in("login", username="root", password=PASSWORD)
    ada, bob, gone, barred = (
        anyone.sign_in("register", username=name, password=PASSWORD, display_name=f"{name} 棋手")
        for name in ["ada", "bob", "gone", "barred"]
    )
    guest = anyone.sign_in("guest")
    app_key = root.call("/v1/admin/apps", {"name": "Chat bot"})["key"]
    app = Client(anyone.address, app_key)
    member = app.sign_in("exchange", external_id="42")
    root.call(f"/v1/admin/users/{barred.session['user']['id']}", {"disabled": True}, "PATCH")

    play_gomoku(ada, bob)
    play_go(ada, bob)
    play_tiles(ada, bob)
    for other in [gone, guest]:
        ada.play(ada.meet(other, {"gomoku": {}}), "h8")
    gone.call("/v1/users/me", method="DELETE")
    member.play(member.create({"gomoku": {}}, ENGINE), "h8")
    own_paths = [*meet_people(ada, bob, root), "/v1/users/me/record"]
    app_paths = use_app(app)
    time.sleep(1.5)

    games = ada.call("/v1/games?page_size=200")["games"] + member.call("/v1/games")["games"]
    paths = ["/v1/admin/users", "/v1/admin/apps", "/v1/admin/audit-events"]
    for game in games:
        paths += [f"/v1/games/{game['id']}{part}" for part in ["", "/events?page_size=200"]]
        if game["visibility"] == "PUBLIC" and not game["tournament_id"]:
            paths.append(f"/v1/games/{game['id']}/review")
    return {
        "app_key": app_key,
        "guest_refresh_token": guest.session["refresh_token"],
        "answers": {path: root.call(path) for path in paths},
        "answers_to_ada": {path: ada.call(path) for path in own_paths},
        "answers_to_app": {path: app.call(path) for path in app_paths},
    }


def offered(anyone: Client, tengen: str) -> list[str]:
    """The routes, reasons, causes, flags and variables, which `buf breaking` does not see."""
    paths = anyone.call("/openapi.json")["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    errors = Path("src/error.rs").read_text() + Path("src/error/cause.rs").read_text()
    reasons = re.findall(r' = "([A-Z_]+)",', errors)
    settings = re.findall(r"--[a-z][a-z-]+|TENGEN_[A-Z_]+", output(tengen, "--help"))
    return routes + reasons + sorted(set(settings))


def output(*command: str, stdin: str = "") -> str:
    return subprocess.run(
        command, input=stdin, check=True, text=True, stdout=subprocess.PIPE
    ).stdout


def main(tengen: str) -> None:
    folder = Path("tests/releases") / output(tengen, "--version").split()[1]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.chmod(data, 0o755)
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(TENGEN_DATA_DIR=data, TENGEN_RATE_LIMITS="off", TENGEN_LOG="warn")
        serve = [tengen, "--listen", "127.0.0.1:0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as service:
            try:
                assert service.stdout
                anyone = Client(re.findall(r"http://[\d.:]+", service.stdout.readline())[0])
                output(tengen, "admin", "create", "root", stdin=f"{PASSWORD}\n")
                record = populate(anyone)
                (folder / "offered.txt").write_text("\n".join(offered(anyone, tengen)) + "\n")

                socket = Path(data, "postgres/postmaster.pid").read_text().splitlines()[4]
                database = ["--host", socket, "--username", "tengen", "--dbname", "postgres"]
                # So that the tests do not depend on the date.
                output("psql", *database, "-c", "UPDATE sessions SET expire_time = '2999-01-01'")
                dump = output("pg_dump", *database, "--inserts", "--no-owner", "--no-privileges")
            finally:
                service.terminate()
    statements = [line for line in dump.splitlines() if not re.match(r"$|--$|-- |\\", line)]
    (folder / "database.sql").write_text("\n".join(statements) + "\n")
    answers = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    (folder / "answers.json").write_text(answers.replace('"/v1/', '\n"/v1/') + "\n")
    output("buf", "build", "--exclude-source-info", "--output", str(folder / "protos.binpb"))


if __name__ == "__main__":
    main(sys.argv[1])
