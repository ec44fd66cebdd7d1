"""A stand-in for a solver service: slow, behind a token, and serving only some tables.

    SOLVER_TOKEN=open-sesame python examples/slow_solver.py --port 8000

It wants `api_version: 2` in every request, answers 404 for a table that it has no model for, and otherwise
only accepts or refuses. With --bug it lets a raise one chip under the minimum through. With --state its reply
also describes the hand, in a shape of its own, and with --log it logs its traffic.
"""

import argparse
import contextlib
import copy
import json
import os
import time
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from typing import Any, TextIO

from http_service import HOST, PATH, Handler
from python_parser import parse


def is_legal(request: Any) -> bool:
    return bool(parse("decide", request)["status"] == "ok")


def with_a_chip_more(request: Any) -> Any:
    changed = copy.deepcopy(request)
    with contextlib.suppress(LookupError, TypeError):
        last = changed["hand"]["actions"]["entries"][-1]
        last["amount"] += last["action"] == "raise"
    return changed


def has_a_model(hand: dict[str, Any]) -> bool:
    depths = [player["stack"] / hand["big_blind"] for player in hand["players"]]
    return len(depths) <= 6 and all(1 <= depth <= 300 for depth in depths)


def state_of(request: Any) -> dict[str, Any]:
    verdict = parse("decide", request if is_legal(request) else with_a_chip_more(request))
    return {
        "round": verdict["street"].upper(),
        "next_seat": verdict["actor"],
        "total_pot": verdict["pot"],
        "legal": {"call": verdict["to_call"], "min": verdict["min_raise_to"], "max": verdict["max_raise_to"]},
        "players": [{"seat": int(seat), "chips": chips} for seat, chips in verdict["stacks"].items()],
    }


class Solver(Handler):
    delay, has_bug, tells_state = 0.0, False, False
    log: TextIO | None = None

    def reply(self, status: HTTPStatus, fields: dict[str, Any]) -> None:
        if self.log:
            self.log.write(json.dumps({"request": self.asked, "status": status, "response": fields}) + "\n")
        super().reply(status, fields)

    def do_POST(self) -> None:
        request = self.asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        time.sleep(self.delay)
        if self.headers["Authorization"] != f"Bearer {os.environ['SOLVER_TOKEN']}":
            self.reply(HTTPStatus.UNAUTHORIZED, {"detail": "wrong token"})
        elif not isinstance(request, dict) or request.get("api_version") != 2:
            self.reply(HTTPStatus.BAD_REQUEST, {"detail": "api_version must be 2"})
        elif not (is_legal(request) or (self.has_bug and is_legal(with_a_chip_more(request)))):
            self.reply(HTTPStatus.UNPROCESSABLE_ENTITY, {"detail": "illegal hand"})
        elif not has_a_model(request["hand"]):
            self.reply(HTTPStatus.NOT_FOUND, {"detail": "no model for this spot"})
        else:
            state = {"state": state_of(request)} if self.tells_state else {}
            self.reply(HTTPStatus.OK, {"strategy": [0.25, 0.75], **state})


class Server(ThreadingHTTPServer):
    request_queue_size = 128


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--port", type=int, default=8000, help="0 picks a free port")
    cli.add_argument("--delay", type=float, default=0.2, help="seconds for each request")
    cli.add_argument("--bug", action="store_true")
    cli.add_argument("--state", action="store_true")
    cli.add_argument("--log", type=argparse.FileType("a", bufsize=1), metavar="FILE")
    arguments = cli.parse_args()
    Solver.tells_state, Solver.log = arguments.state, arguments.log
    Solver.delay, Solver.has_bug = arguments.delay, arguments.bug
    with Server((HOST, arguments.port), Solver) as server:
        print(f"http://{HOST}:{server.server_port}{PATH}", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()
