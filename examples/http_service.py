"""The example parser behind HTTP, to copy and adapt.

    python examples/http_service.py --port 8000
    misdeal fuzz --url http://127.0.0.1:8000/lookup

The first line printed is the service's URL, which is how to learn the port after `--port 0`.
"""

import argparse
import contextlib
import json
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from python_parser import parse

HOST = "127.0.0.1"
PATH = "/lookup"
MAX_BODY_BYTES = 1 << 20


class Handler(BaseHTTPRequestHandler):
    # HTTP/1.1 keeps the connection open between requests.
    protocol_version = "HTTP/1.1"
    # Headers and body are written separately. Nagle's algorithm would hold the body back until the
    # client's delayed acknowledgement, about 40 ms on every request.
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            self.reply_and_close(HTTPStatus.LENGTH_REQUIRED)
        elif int(length) > MAX_BODY_BYTES:
            self.reply_and_close(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            # Read whatever the path, or the body would be taken for the next request.
            self.reply(*answer(self.path, self.rfile.read(int(length))))

    def do_GET(self) -> None:
        self.reply_and_close(HTTPStatus.METHOD_NOT_ALLOWED)

    def reply_and_close(self, status: HTTPStatus) -> None:
        """Refuse without reading the body, which leaves the connection unusable."""
        self.close_connection = True
        if self.path != PATH:
            status = HTTPStatus.NOT_FOUND
        self.reply(status, {"reason": status.phrase})

    def reply(self, status: HTTPStatus, fields: dict[str, Any]) -> None:
        body = json.dumps(fields).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Stay quiet: a fuzzing run sends thousands of requests a second."""


def answer(path: str, body: bytes) -> tuple[HTTPStatus, dict[str, Any]]:
    if path != PATH:
        return HTTPStatus.NOT_FOUND, {"reason": HTTPStatus.NOT_FOUND.phrase}
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        return HTTPStatus.UNPROCESSABLE_ENTITY, {"status": "illegal", "reason": "the body is not JSON"}
    verdict = parse("decide", request)
    return HTTPStatus.OK if verdict["status"] == "ok" else HTTPStatus.UNPROCESSABLE_ENTITY, verdict


def main() -> None:
    cli = argparse.ArgumentParser(description="Serve the example parser over HTTP.")
    cli.add_argument("--port", type=int, default=8000, help="0 picks a free port (default: 8000)")
    with ThreadingHTTPServer((HOST, cli.parse_args().port), Handler) as server:
        print(f"http://{HOST}:{server.server_port}{PATH}", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()
