"""The client's retries, against a server that fails as it is told to."""

import json
import threading
import time
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer

from client import Client, Refused, Unavailable

HANG_UP = 0


class Retries(unittest.TestCase):
    def client(self, statuses: list[int], timeout_s: float) -> Client:
        """A client whose tries get `statuses`, and leave their idempotency keys in `self.keys`."""
        self.keys: list[str] = []
        keys = self.keys

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                self.rfile.read(int(self.headers["Content-Length"]))
                keys.append(self.headers["Idempotency-Key"])
                if (status := statuses.pop(0)) != HANG_UP:
                    self.send_response_only(status)
                    self.send_header("Retry-After", "1")
                    self.end_headers()
                    self.wfile.write(json.dumps({"reason": str(status), "detail": ""}).encode())

        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return Client(f"http://127.0.0.1:{server.server_port}", "key", timeout_s)

    def test_every_try_has_one_key_and_waits_as_asked(self) -> None:
        start = time.monotonic()
        answer = self.client([503, 429, HANG_UP, 200], 30).post("games", {})
        self.assertEqual(answer["reason"], "200")
        self.assertEqual(self.keys, 4 * self.keys[:1])
        self.assertTrue(self.keys[0])
        self.assertGreaterEqual(time.monotonic() - start, 2)

    def test_a_refusal_is_not_retried(self) -> None:
        with self.assertRaises(Refused):
            self.client([400, 200], 30).post("games", {})

    def test_retries_end_with_the_timeout(self) -> None:
        with self.assertRaises(Unavailable):
            self.client([503, 200], 0.5).post("games", {})
