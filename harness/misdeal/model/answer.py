"""What a target said to one request."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, get_args

from misdeal_oracles.names import FAILURES, Failure, Status
from misdeal_oracles.verdicts import Verdict

AnswerStatus = Literal[Status, Failure, "malformed"]

_STATUSES: tuple[AnswerStatus, ...] = get_args(AnswerStatus)


class Answer(NamedTuple):
    status: AnswerStatus
    verdict: Verdict
    """As the target gave it. A failure has just a status and a reason."""
    stderr: str = ""
    unconfirmed: bool = False
    """Whether it is a failure that was not given the full timeout, or that other requests may have caused."""
    body: Any = None
    """A service's whole reply, if an invariant may want it."""
    sent: Any = None
    """The request as a notation or an adapter wrote it, if the target has either."""
    was_sent: bool = True
    """False for a skip by the notation or the adapter."""

    @classmethod
    def of(cls, verdict: Verdict) -> Answer:
        status: Any = verdict.get("status")
        status = status if status in _STATUSES else "malformed"
        if "stderr" not in verdict:
            return cls(status, verdict)
        return cls(status, {key: verdict[key] for key in verdict if key != "stderr"}, str(verdict["stderr"]))

    @property
    def reason(self) -> str:
        return str(self.verdict.get("reason") or "")

    @property
    def failed(self) -> bool:
        return self.status in FAILURES
