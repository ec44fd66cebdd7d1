"""Asking about real traffic, and saying what came of each line."""

import pickle
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import IO, Any, Literal

from misdeal.checking.examiner import Examiner
from misdeal.config.settings import STREET_TOTAL, Notation
from misdeal.errors import own_error
from misdeal.importing.traffic import Sighting
from misdeal.model.judgement import Judgement
from misdeal.runner.batches import BatchRunner
from misdeal.runner.tally import Tally
from misdeal.targets.logged import LoggedTarget
from misdeal.targets.notation import read_from
from misdeal_oracles.variants import GAMES
from misdeal_strategies import Case
from misdeal_strategies.fitting import written_out
from misdeal_strategies.games import OPTIONS, choices_needed, is_unsettled
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import Cells
from misdeal_strategies.writing import Draft, write_request

Result = Literal["agrees", "disagrees", "open", "skipped"]

_ROWS_IN_A_BATCH = 250
_MOST_REASONS = 50
_EVIDENCE = 2500


@dataclass(slots=True)
class Row:
    file: str
    line: int
    request_id: Any
    result: Result = "skipped"
    reason: str = "the audit stopped first"
    """Why it is skipped or open."""
    finding: str | None = None


class Audit:
    """Asks about each line of a log. The rows wait in `spool` until their findings are known."""

    def __init__(
        self,
        traffic: Iterator[Sighting],
        notation: Notation,
        spool: IO[bytes],
        tell: Callable[[Row], None],
    ) -> None:
        """`notation` is that of the log. `tell` gets each row, in order, once the run has concluded."""
        self._traffic, self._notation, self._spool, self._tell = traffic, notation, spool, tell
        self.is_read = False
        self.results, self.skips, self.by_finding = Counter[Result](), Counter[str](), Counter[str]()
        #: By finding, and by the kind of reason for a skip.
        self.first_of: dict[str, Row] = {}
        self.illegal = self.beyond_the_cap = 0
        self.games: set[str] = set()
        self._asked = 0

    def ask_some(
        self, runner: BatchRunner, examiner: Examiner, tally: Tally, most: int, tick: Callable[[], None]
    ) -> None:
        """One batch, with up to `most` requests. With 0 its lines are skipped."""
        rows: list[Row] = []
        waiting: dict[int, int] = {}
        wrong: dict[int, Judgement] = {}
        history: list[Draft] = []
        log = examiner.target if isinstance(examiner.target, LoggedTarget) else None

        def cases() -> Iterator[Case]:
            sent = 0
            for seen in self._traffic:
                rows.append(row := Row(*seen[:3]))
                case = self._case_for(seen, row, examiner)
                if case and not most:
                    row.reason, self.beyond_the_cap = "--max-requests ran out", self.beyond_the_cap + 1
                elif case:
                    if log and seen.reply:
                        log.due[id(case)] = seen.reply
                    waiting[id(case)], sent = len(rows) - 1, sent + 1
                    yield case
                if len(rows) == _ROWS_IN_A_BATCH or 0 < most == sent:
                    return
            self.is_read = True

        try:
            with closing(runner.outcomes(cases())) as outcomes:
                for outcome in outcomes:
                    case, place = outcome.case, waiting.pop(id(outcome.case))
                    if log and outcome.differences:
                        outcome = replace(outcome, case=_plain(case))
                        log.remember(outcome.case, outcome.answer)
                    judged = runner.judged(outcome, tally, () if log else history)
                    runner.count(judged, Cells(), tally, is_a_case=True)
                    runner.keep(judged, tally, is_evidence=self._asked < _EVIDENCE)
                    history.append(Draft(case.op, case.request))
                    rows[place].result, rows[place].reason = _result_of(judged)
                    if judged.faults:
                        wrong[place] = judged._replace(earlier=())
                    self._asked += 1
                    self.illegal += case.ruling.status == "illegal"
                    if examiner.target.remote:
                        tick()
        finally:
            pickle.dump((rows, wrong), self._spool)

    def conclude(self, finding_for: Callable[[Judgement], str | None]) -> None:
        end = self._spool.tell()
        self._spool.seek(0)
        while self._spool.tell() < end:
            rows, wrong = pickle.load(self._spool)
            for place, row in enumerate(rows):
                self.results[row.result] += 1
                if place in wrong and (finding := finding_for(wrong[place])):
                    row.finding = finding
                    self.by_finding[finding] += 1
                    self.first_of.setdefault(finding, row)
                elif row.result == "skipped":
                    self._count_skip(row)
                self._tell(row)

    def _count_skip(self, row: Row) -> None:
        """Reasons that start alike but for their numbers are counted under the first."""
        pattern = re.sub(r"\d", "", row.reason)[:30]
        if pattern in self.first_of or len(self.skips) < _MOST_REASONS:
            first = self.first_of.setdefault(pattern, row)
            self.skips[f"{first.reason[:200]} (first at {first.file}:{first.line})"] += 1

    def _case_for(self, seen: Sighting, row: Row, examiner: Examiner) -> Case | None:
        """The case to ask for a line. None if it is not to be asked, and then `row` says why."""
        scope = examiner.scope
        if seen.problem or (seen.reply is None and isinstance(examiner.target, LoggedTarget)):
            row.reason = seen.problem or "no reply is logged beside it"
            return None
        try:
            case = self._ruled(seen, examiner)
            _, request, ruling = case
            if ruling.status == "unsupported":
                row.reason = f"another game: {ruling.message}"
            elif limit := scope.limits.breach(request):
                row.reason = f"outside the limit {limit}"
            elif lacking := scope.lacks(request, ruling) - {"open"}:
                row.reason = f"the run is without {min(lacking)}"
            elif is_unsettled(request, ruling) or (ruling.status == "open" and "open" in scope.without):
                row.result, row.reason = "open", ruling.reason or "rooms differ on such a hand"
            else:
                if not self.games.issuperset(needed := choices_needed(request, ruling)):
                    self.games.update(needed)
                    examiner.scope = _with_games(scope, self.games)
                return case
        except Exception as error:
            row.reason = own_error(error)
        return None

    def _ruled(self, seen: Sighting, examiner: Examiner) -> Case:
        rules, is_logged = examiner.rules, isinstance(examiner.target, LoggedTarget)
        request = read_from(STREET_TOTAL if seen.is_ours else self._notation, seen.request, rules)
        # To leave `ante` out is an open matter, and would make a whole log open.
        whole = written_out(request, rules) if rules.omitted_fields == "open" else request
        if is_logged and whole is not request and not _seems_accepted(seen):
            whole = request
        case = ruled(Draft(seen.op or "decide", whole), rules)
        if seen.op or case.ruling.reason != "nobody_to_act" or examiner.target.remote:
            return case
        # A client that asks for a decision shows one player's cards, even if it asks too late.
        settled, body = ruled(Draft("settle", whole), rules), seen.reply and seen.reply.body
        is_paid = isinstance(body, dict) and "stacks" in body and "actor" not in body
        hand = settled.ruling.hand if settled.ruling.status == "ok" else None
        return settled if hand and (is_paid or len(hand.table.hole_cards) != 1) else case


def _plain(case: Case) -> Case:
    """The case without ids and unknown fields, which may hold names, and which no shrink will remove."""
    op, request, ruling = case
    if ruling.hand is None:
        return case
    entries = [
        {key: each[key] for key in ("action", "amount") if key in each} if isinstance(each, dict) else each
        for each in request["hand"]["actions"]["entries"]
    ]
    table = ruling.hand.table
    plain = ruled(Draft(op, write_request(table, entries, table.hole_cards)), ruling.rules)
    return plain if (plain.ruling.status, plain.ruling.reason) == (ruling.status, ruling.reason) else case


def _seems_accepted(seen: Sighting) -> bool:
    code, body = seen.reply or (None, None)
    fields = body if isinstance(body, dict) else {}
    has_error = any(fields.get(key) for key in ("error", "errors", "error_code", "detail"))
    is_refused = fields.get("status") == "illegal" or fields.get("success") is False
    return (code or 200) < 400 and not (has_error or is_refused)


def _result_of(judged: Judgement) -> tuple[Result, str]:
    outcome, ruling = judged.outcome, judged.case.ruling
    if judged.faults:
        return "disagrees", ""
    if outcome.skipped:
        return "skipped", outcome.answer.reason or "the target answered unsupported"
    if outcome.differences:
        return "open", "the two oracles differ"
    return ("open", ruling.reason) if ruling.status == "open" else ("agrees", "")


def _with_games(scope: Scope, names: set[str]) -> Scope:
    """The scope with the traffic's games too, as shrinking keeps within it."""
    names = names | scope.chosen
    games, options = (tuple(name for name in every if name in names) for every in (GAMES, OPTIONS))
    return replace(scope, games=games, options=options)
