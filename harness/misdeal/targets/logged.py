"""The replies in a log, standing in for the target that gave them. It can be asked nothing else."""

from contextlib import suppress
from typing import Any, NamedTuple

from misdeal.config.loading import reply_mapping
from misdeal.config.settings import Settings, TargetSpec
from misdeal.model.answer import Answer
from misdeal.model.question import question_key
from misdeal.serve import RAW_REPLY
from misdeal.targets.base import PLAINLY, Care, NoVerdict, Target, Wire, json_in, skip
from misdeal.targets.http.mapping import OF_A_REQUEST, Mapper
from misdeal.targets.translating import Translation
from misdeal_oracles.verdicts import COMPARED
from misdeal_strategies import Case

_MOST_REMEMBERED = 2000


class LoggedReply(NamedTuple):
    status: int | None
    """Of HTTP, if the log has it."""
    body: Any


class LoggedTarget(Target):
    def __init__(self, spec: TargetSpec, settings: Settings, wire: Wire) -> None:
        """`spec.value` is the kind of the config's target, which says what its adapter expects."""
        super().__init__(wire)
        self._translation, self._is_a_service = Translation.of(settings, wire.secrets), spec.value == "url"
        self._mapping = mapping = settings.reply
        self._is_mapped = bool(mapping.fields or mapping.illegal_when or mapping.unsupported_when)
        self._mapper = Mapper(mapping, wire.secrets)
        self._solvers = Mapper(reply_mapping({"preset": "solver"}), wire.secrets)
        #: By the `id` of the case, until it is asked.
        self.due: dict[int, LoggedReply] = {}
        self._remembered: dict[bytes, Answer] = {}

    def remember(self, case: Case, answer: Answer) -> None:
        """Keeps a wrong answer, as triage will ask for it again to see that it repeats."""
        self._remembered[question_key(case.op, case.request)] = answer
        if len(self._remembered) > _MOST_REMEMBERED:
            del self._remembered[next(iter(self._remembered))]

    def answer(self, case: Case, care: Care = PLAINLY) -> Answer:
        if (reply := self.due.pop(id(case), None)) is None:
            return self._remembered.get(question_key(case.op, case.request)) or skip("it is not in the log")
        try:
            return self._translation.read(self._answer_in(reply, case), case, is_wrapped=True)
        except NoVerdict as failure:
            # Without its status, a reply that the mapping does not fit may be any error.
            return failure.answer if reply.status else skip("the mapping does not fit the reply")

    def _answer_in(self, reply: LoggedReply, case: Case) -> Answer:
        (code, body), mapping = reply, self._mapping
        if isinstance(body, str):
            with suppress(ValueError):
                body = json_in(body.encode(errors="replace"))
        said = f"HTTP {code}" if code else ""
        if code in mapping.unsupported_status:
            return skip(said)
        if code and code not in mapping.illegal_status and not 200 <= code < 300:
            if code == 500:
                raise NoVerdict("crash", said)
            if not (self._translation.reads and code in OF_A_REQUEST):
                return skip(f"{said} is no verdict")
        if self._translation.reads:
            whole = {"status": code or 200, "body": body} if code or self._is_a_service else body
            return Answer("ok", {RAW_REPLY: whole})
        fields = body if isinstance(body, dict) else {}
        is_solvers = "solution_information" in fields or (
            isinstance(fields.get("strategy"), dict) and "actions" in fields["strategy"]
        )
        if self._is_mapped or is_solvers:
            mapper = self._mapper if self._is_mapped else self._solvers
            return Answer.of(mapper.verdict_in(code or 200, body, said, case))
        if code in mapping.illegal_status or fields.get("success") is False:
            return Answer.of({"status": "illegal", "reason": said})
        if (answer := Answer.of(fields)).status not in ("malformed", "open"):
            return answer
        if code or ("status" not in fields and not fields.keys().isdisjoint(COMPARED[case.op])):
            return Answer.of({**fields, "status": "ok"})
        return skip("the reply is no verdict: map it with [reply] or an adapter")
