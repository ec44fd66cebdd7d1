"""A function called in this process: a bundled oracle, or a parser under a debugger."""

import json

from misdeal import serve
from misdeal.model.answer import Answer
from misdeal.targets.base import PLAINLY, Care, Target, Wire
from misdeal_strategies import Case


class OracleTarget(Target):
    """Our own code, which neither changes its request nor needs guarding against."""

    def __init__(self, function: serve.Function, wire: Wire) -> None:
        super().__init__(wire)
        self._function = function

    def answer(self, case: Case, care: Care = PLAINLY) -> Answer:
        self.wire.meter.spend(1, self.wire.purpose)
        return Answer.of(serve.call(self._function, case.op, case.request))


class InProcessTarget(OracleTarget):
    """A user's function, with no timeout, so that a debugger can stop inside it for as long as it likes."""

    def answer(self, case: Case, care: Care = PLAINLY) -> Answer:
        # Both go through JSON, so that the function sees and says just what it would in a child process.
        request = json.loads(json.dumps(self.wire.send(case.request)))
        return Answer.of(json.loads(serve.encode(serve.call(self._function, case.op, request))))
