"""Calls to Tengen with an app's key: JSON over HTTP, with retries."""

import json
import time
import uuid
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

Json = dict[str, Any]

MOST_ANSWER_BYTES = 1 << 20
TRY_TIMEOUT_S = 5
RETRIED_STATUSES = {429, 502, 503, 504}


class Refused(Exception):
    """Tengen answered with an error that a retry would not cure."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class Unavailable(Exception):
    """The time for retries ran out. The call may or may not have taken effect."""


@dataclass(frozen=True)
class Member:
    id: str
    name: str


@dataclass(frozen=True)
class Client:
    url: str
    key: str = field(repr=False)
    timeout_s: float
    """The time for one call, with all its retries."""

    def get(self, path: str, **query: str) -> Json:
        return self._send(f"{path}?{urlencode(query)}", None, {})

    def post(self, path: str, body: Json, member: Member | None = None) -> Json:
        """Calls as the app, or as `member`. It takes effect once, however many tries arrive."""
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        if member:
            # The id goes as plain UTF-8, and urllib writes headers as Latin-1.
            headers["Tengen-User"] = member.id.encode().decode("latin-1")
            headers["Tengen-User-Name"] = quote(member.name)
        return self._send(path, json.dumps(body).encode(), headers)

    def _send(self, path: str, body: bytes | None, headers: dict[str, str]) -> Json:
        headers = {"Authorization": f"Bearer {self.key}", **headers}
        request = Request(f"{self.url}/v1/{path}", body, headers)
        deadline = time.monotonic() + self.timeout_s
        backoff_s = 0.1
        while True:
            pause_s = backoff_s
            try:
                timeout_s = min(TRY_TIMEOUT_S, max(deadline - time.monotonic(), 0.1))
                with urlopen(request, timeout=timeout_s) as response:
                    answer: Json = json.loads(response.read(MOST_ANSWER_BYTES))
                    return answer
            except HTTPError as error:
                refused = refusal(error)
                # A quota comes free when a game ends, not within seconds.
                if error.code not in RETRIED_STATUSES or refused.reason == "QUOTA_EXCEEDED":
                    raise refused from None
                if (asked := error.headers.get("Retry-After", "")).isdecimal():
                    pause_s = max(pause_s, int(asked))
                cause = str(refused)
            except (OSError, HTTPException, ValueError) as error:
                # No connection, or one that broke before the answer was whole.
                cause = str(error)
            if time.monotonic() + pause_s >= deadline:
                raise Unavailable(cause)
            time.sleep(pause_s)
            backoff_s = min(2 * backoff_s, 2)


def refusal(error: HTTPError) -> Refused:
    """Reads Tengen's problem document. A gateway's own errors have none."""
    try:
        with error:
            problem = json.loads(error.read(MOST_ANSWER_BYTES))
        return Refused(problem["reason"], problem["detail"])
    except (OSError, HTTPException, ValueError, KeyError, TypeError):
        return Refused("", f"HTTP status {error.code}")
