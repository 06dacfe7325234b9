"""A chat bot through which the members of a channel play Gomoku.

POST /tengen takes Tengen's webhook. POST /chat stands in for the chat, and takes
{"channel", "user", "name", "text"}. Posts are printed as lines of JSON.
TENGEN_APP_KEY and TENGEN_WEBHOOK_SECRET must be set.
"""

import argparse
import json
import os
import sys
from dataclasses import asdict, replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

import chat
from client import Client, Member, Refused, Unavailable

MOST_BODY_BYTES = 64 << 10
LONGEST_NAME = 64
MESSAGE_TIMEOUT_S = 30
# Tengen waits 10 s for a delivery's answer, and a notice takes two calls.
NOTICE_TIMEOUT_S = 4

Answer = tuple[HTTPStatus, str]


def publish(post: chat.Post) -> None:
    """Where a real bot calls its chat."""
    sys.stdout.write(json.dumps(asdict(post)) + "\n")
    sys.stdout.flush()


def read_message(body: bytes) -> tuple[str, Member, str]:
    """The channel, the sender and the text. Raises `ValueError` with what is wrong."""
    match json.loads(body):
        case {"channel": str(channel), "user": str(user), "name": str(name), "text": str(text)}:
            pass
        case _:
            raise ValueError("give the strings channel, user, name and text")
    # A header drops the spaces round an id, which would make it another member's.
    if not all(part and part.isprintable() and part == part.strip() for part in (channel, user)):
        raise ValueError("channel and user must be printable, with no space at either end")
    # Tengen refuses a long name or a control character, and that should cost nobody a move.
    name = "".join(filter(str.isprintable, name))[:LONGEST_NAME]
    return channel, Member(user, name), text.encode(errors="replace").decode()


class Bot(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int, tengen: Client, webhook: Webhook) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.tengen = tengen
        self.webhook = webhook

    def on_message(self, body: bytes) -> Answer:
        try:
            channel, member, text = read_message(body)
        except (ValueError, RecursionError) as error:
            return HTTPStatus.BAD_REQUEST, f"not a message: {error}"
        try:
            reply = chat.reply(self.tengen, channel, member, text)
        except Refused as refused:
            reply = chat.explain(refused)
        except Unavailable:
            reply = "Tengen does not answer. If no notice follows, try again."
        if reply:
            publish(chat.Post(channel, [member.id], reply))
        return HTTPStatus.OK, ""

    def on_delivery(self, body: bytes, headers: dict[str, str]) -> Answer:
        try:
            event = self.webhook.verify(body, headers)
        except WebhookVerificationError:
            return HTTPStatus.UNAUTHORIZED, "the signature is missing, wrong or too old"
        try:
            post = chat.notice(replace(self.tengen, timeout_s=NOTICE_TIMEOUT_S), event)
        except (Refused, Unavailable) as error:
            print(f"no notice of {event['id']} yet: {error}", file=sys.stderr)
            return HTTPStatus.SERVICE_UNAVAILABLE, "send it again later"
        # Posting comes before answering, so a crash repeats a notice and never loses one.
        if post:
            publish(post)
        return HTTPStatus.OK, ""


class Handler(BaseHTTPRequestHandler):
    server: Bot
    timeout = 10

    def do_POST(self) -> None:
        status, text = self.answer()
        body = f"{text}\n".encode() if text else b""
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def answer(self) -> Answer:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            return HTTPStatus.LENGTH_REQUIRED, "send a Content-Length"
        if len(length) > 9 or int(length) > MOST_BODY_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"send at most {MOST_BODY_BYTES} bytes"
        body = self.rfile.read(int(length))
        if self.path == "/chat":
            return self.server.on_message(body)
        if self.path == "/tengen":
            return self.server.on_delivery(body, dict(self.headers))
        return HTTPStatus.NOT_FOUND, "post to /chat or /tengen"

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Keeps a line for each request out from between the posts."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="http://127.0.0.1:8080", help="where Tengen is")
    parser.add_argument("--port", type=int, default=8090, help="the bot's own, on 127.0.0.1")
    options = parser.parse_args()
    if not options.url.startswith(("http://", "https://")):
        parser.error("--url must begin with http:// or https://")
    key = os.environ.get("TENGEN_APP_KEY") or sys.exit("set TENGEN_APP_KEY to the app's key")
    secret = os.environ.get("TENGEN_WEBHOOK_SECRET", "")
    if not secret.startswith("whsec_"):
        sys.exit("set TENGEN_WEBHOOK_SECRET to the webhook's secret, which begins with whsec_")

    tengen = Client(options.url.rstrip("/"), key, MESSAGE_TIMEOUT_S)
    with Bot(options.port, tengen, Webhook(secret)) as bot:
        print(f"The bot is listening on http://127.0.0.1:{bot.server_port}", file=sys.stderr)
        bot.serve_forever()


if __name__ == "__main__":
    main()
