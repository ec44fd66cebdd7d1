"""What a user asks of the answers beyond the rules: invariants, and refusing what is outside the limits."""

import copy
import traceback
import zlib
from collections.abc import Iterator
from dataclasses import replace

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.model.outcome import Outcome
from misdeal.targets.opening import function_of
from misdeal.targets.secrets import Secrets
from misdeal_oracles.comparing import Difference


class OwnChecks:
    def __init__(self, settings: Settings) -> None:
        self._limits = settings.limits if settings.limits.outside == "reject" else None
        self._invariants = [(spec.value, function_of(spec)) for spec in settings.invariants]

    def __bool__(self) -> bool:
        return bool(self._limits or self._invariants)

    def applied(self, outcome: Outcome, secrets: Secrets) -> Outcome:
        if not outcome.answered:
            return outcome
        if self._limits and (limit := self._limits.breach(outcome.case.request)):
            served = [Difference("outside", limit, "format")] if outcome.answer.status == "ok" else []
            return replace(outcome, differences=served)
        return replace(outcome, differences=[*outcome.differences, *self._broken(outcome, secrets)])

    def _broken(self, outcome: Outcome, secrets: Secrets) -> Iterator[Difference]:
        case, body, verdict = outcome.case, outcome.answer.body, outcome.answer.verdict
        if body is not None:
            verdict = {**(body if isinstance(body, dict) else {}), **verdict, "reply": body}
        for name, function in self._invariants:
            short = name.rpartition(":")[2]
            try:
                result = function(case._replace(request=copy.deepcopy(case.request)), copy.deepcopy(verdict))
            except AssertionError as error:
                # Two assertions are two findings. A line's text tells them apart, as its number may change.
                line = traceback.extract_tb(error.__traceback__)[-1].line or ""
                place = f"{zlib.crc32(line.encode()):08x}"
                yield Difference(
                    "invariant", short, "invariant", None, secrets.hide(str(error) or line), place
                )
            except (Exception, SystemExit) as error:
                raise MisdealError(
                    f"the invariant {name} raised {type(error).__name__}: {secrets.hide(str(error))}, on an "
                    f"answer with the status {outcome.answer.status}. Only an AssertionError is a finding"
                ) from None
            else:
                if result is False:
                    yield Difference("invariant", short, "invariant", None, "it returned False")
