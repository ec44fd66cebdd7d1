"""The stage between a run and a target that has a notation or an adapter of its own."""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from misdeal.config.settings import STREET_TOTAL, Notation, Settings
from misdeal.errors import MisdealError
from misdeal.model.answer import Answer
from misdeal.model.question import without_request_id
from misdeal.serve import RAW_REPLY
from misdeal.targets.adapter import Adapter
from misdeal.targets.base import PLAINLY, Care, Target, skip
from misdeal.targets.notation import in_street_totals, written_in
from misdeal.targets.secrets import SHORTEST, Secrets
from misdeal_oracles.objections import Unsupported
from misdeal_strategies import Case

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASS|AUTH|CREDENTIAL", re.IGNORECASE)


@dataclass(frozen=True)
class Translation:
    """A notation and an adapter. Requests go through them in that order, and replies in reverse."""

    notation: Notation = STREET_TOTAL
    adapter: Adapter | None = None

    @classmethod
    def of(cls, settings: Settings, secrets: Secrets) -> Translation:
        if settings.adapter is None:
            return cls(settings.notation)
        # An adapter may put a key of its own into the request, and a finding shows the request.
        for name, value in os.environ.items():
            if _SECRET_NAME.search(name) and len(value) >= SHORTEST:
                secrets.add(value)
        adapter, reply = Adapter(settings.adapter, secrets), settings.reply
        if adapter.reads and (reply.fields or reply.illegal_when or reply.unsupported_when):
            raise MisdealError("the adapter's to_verdict and [reply] both map the reply: remove one")
        return cls(settings.notation, adapter)

    @property
    def writes(self) -> bool:
        return bool(self.adapter and self.adapter.writes)

    @property
    def reads(self) -> bool:
        return bool(self.adapter and self.adapter.reads)

    def request_for(self, case: Case) -> Any:
        """What to send for a case. Raises `Unsupported`."""
        if self.adapter and self.adapter.writes:
            return self.adapter.request_for(case, self.notation)
        return written_in(self.notation, case.request, case.ruling)

    def read(self, answer: Answer, case: Case, *, is_wrapped: bool) -> Answer:
        """The answer in our terms. If replies are wrapped, one that is not is our own, such as a skip."""
        verdict = answer.verdict
        if self.adapter and self.reads and not answer.failed and (RAW_REPLY in verdict or not is_wrapped):
            reply = verdict[RAW_REPLY] if is_wrapped else verdict
            read = Answer.of(self.adapter.verdict_in(reply, case, self.notation))
            answer = answer._replace(status=read.status, verdict=read.verdict)
        return answer._replace(
            verdict=in_street_totals(self.notation, answer.verdict, case.request, case.ruling)
        )


class Translated(Target):
    """Takes cases and gives answers in street totals and the verdict's own form, like any other target."""

    def __init__(self, inner: Target, translation: Translation) -> None:
        super().__init__(inner.wire)
        self._inner, self._translation = inner, translation
        self.remote, self.width, self.can_restart = inner.remote, inner.width, inner.can_restart

    def answer(self, case: Case, care: Care = PLAINLY) -> Answer:
        sent = self._written(case)
        return sent if isinstance(sent, Answer) else self._read(case, sent, self._inner.answer(sent, care))

    def answer_all(self, cases: Iterable[Case]) -> Generator[tuple[Case, Answer], None, None]:
        """The answers in order. A case that is not sent keeps its place, whatever the concurrency."""
        skipped: deque[tuple[Case, Answer]] = deque()
        flight: dict[int, tuple[Case, list[tuple[Case, Answer]]]] = {}

        def sendable() -> Iterator[Case]:
            for case in cases:
                if isinstance(sent := self._written(case), Answer):
                    skipped.append((case, sent))
                else:
                    flight[id(sent)] = case, list(skipped)
                    skipped.clear()
                    yield sent

        with closing(self._inner.answer_all(sendable())) as answers:
            for sent, answer in answers:
                case, skipped_before = flight.pop(id(sent))
                yield from skipped_before
                yield case, self._read(case, sent, answer)
        yield from skipped

    def expect(self, case: Case) -> None:
        if isinstance(sent := self._written(case), Case):
            self._inner.expect(sent)

    def trust(self, case: Case) -> None:
        if isinstance(sent := self._written(case), Case):
            self._inner.trust(sent)

    def _written(self, case: Case) -> Case | Answer:
        try:
            return case._replace(request=self._translation.request_for(case))
        except Unsupported as objection:
            return skip(objection.message)._replace(was_sent=False)

    def _read(self, case: Case, sent: Case, answer: Answer) -> Answer:
        answer = self._translation.read(answer, case, is_wrapped=self.wire.wants_raw_reply)
        is_as_it_was = self._translation.notation == STREET_TOTAL and not self._translation.writes
        # The wire gives each request an id of its own.
        return answer if is_as_it_was else answer._replace(sent=without_request_id(sent.request))

    @property
    def busy(self) -> bool:
        return self._inner.busy

    def forget(self) -> None:
        self._inner.forget()

    def restart(self) -> None:
        self._inner.restart()

    def close(self) -> None:
        self._inner.close()


def in_notation(target: Target, notation: Notation) -> Target:
    """The same process or connection, spoken to in another notation."""
    if not isinstance(target, Translated):
        return Translated(target, Translation(notation))
    return Translated(target._inner, replace(target._translation, notation=notation))
