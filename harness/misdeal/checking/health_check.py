"""Telling a target that is down from one that is wrong, by a request that passed before."""

from __future__ import annotations

from misdeal.errors import MisdealError, Outage
from misdeal.targets.base import Care, Target
from misdeal.text.json_writing import flat
from misdeal_strategies import Case

LAST_WORDS = "The request before the outage, in case it was the cause"
_TRIES = 3


class HealthCheck:
    def __init__(self, target: Target, name: str) -> None:
        self._target, self._name = target, name
        #: A legal request that the target has answered, and whether it accepted it.
        self.canary: tuple[Case, bool] | None = None

    def trust(self, case: Case, accepted: bool) -> None:
        self.canary = case, accepted
        self._target.trust(case)

    def check(self, after: Case) -> None:
        """Raises if the target, which has just let down the case `after`, now lets down the canary too."""
        meter = self._target.wire.meter
        if self.canary is None or not meter.left:
            return
        case, accepted = self.canary
        afresh = False
        for tries in range(1, _TRIES + 1):
            try:
                # A restart would cure a target that has merely stopped answering, and so hide that.
                with meter.on("rechecks"):
                    answer = self._target.answer(case, Care(afresh=afresh, as_health_check=True))
            except Outage as outage:
                raise Outage(str(outage), last_words(after)) from None
            if answer.status == "ok" or not (accepted or answer.failed):
                return
            if (answer.status == "hang" and tries > 1) or not meter.left:
                break
            afresh = answer.failed
        said = " ".join(self._target.wire.secrets.hide(answer.reason or "no reason given").split())[:200]
        if answer.status == "unsupported":
            raise MisdealError(
                f"{self._name} has stopped testing: it now answers unsupported to a request that it "
                f"accepted before ({said}). Look for a quota, or give it fewer --cases"
            )
        if answer.failed or self._target.remote:
            raise Outage(
                f"{self._name} is down: a request that passed before now fails ({said})", last_words(after)
            )
        raise MisdealError(f"{self._name} now refuses a request that it accepted before ({said})")


def last_words(case: Case) -> str:
    return f"{LAST_WORDS}: {flat(case.request)[:4000]}"
