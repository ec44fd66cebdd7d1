"""A parser with any mix of zoo faults, skips, dropped fields and nulls. As a program, it takes a `Build`."""

import json
import sys
import zlib
from typing import NamedTuple

import zoo

SKIPS = {
    "antes": lambda request, wrong: "'ante': 0" not in str(request) and "'ante'" in str(request),
    "rivers": lambda request, wrong: str(request).count("'check'") > 3,
    "reraises": lambda request, wrong: str(request).count("'raise'") > 1,
    "one in ten": lambda request, wrong: (
        zlib.crc32(str(request).partition("'hand'")[2][:400].encode()) % 10 == 0
    ),
    "where wrong": lambda request, wrong: wrong,
}
DROPS = {"pots": lambda wrong: ["pots"], "what is wrong": lambda wrong: wrong}


class Build(NamedTuple):
    faults: tuple = ()
    skips: str = ""
    drops: str = ""
    nulls: bool = False
    status_only: bool = False

    def parser(self):
        faulty, right = (zoo.parser(each, status_only=self.status_only) for each in (self.faults, ()))

        def parse(op, request):
            # What a build does must not depend on the id that a request is sent with.
            bare = {"hand": request.get("hand")} if isinstance(request, dict) else request
            verdict, correct = faulty(op, request), right(op, request)
            wrong = [name for name in verdict if name != "reason" and verdict[name] != correct.get(name)]
            if self.skips and SKIPS[self.skips](bare, wrong):
                return {"status": "unsupported"}
            if self.nulls and "stacks" in verdict:
                verdict["stacks"] = {seat: chips or None for seat, chips in verdict["stacks"].items()}
            dropped = DROPS[self.drops](wrong) if self.drops else []
            return {name: value for name, value in verdict.items() if name == "status" or name not in dropped}

        return parse


if __name__ == "__main__":
    parse = Build(*json.loads(sys.argv[1])).parser()
    for line in sys.stdin:
        question = json.loads(line)
        try:
            answer = parse(question["op"], question["request"])
        except Exception as error:
            answer = {"status": "crash", "reason": f"{type(error).__name__}: {error}"}
        print(json.dumps({**answer, "id": question["id"]}), flush=True)
