"""The exhaustive sweep as a source of batches, and the statement that a clean one earns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from misdeal.explaining.layout import counted
from misdeal.model.report import Report
from misdeal.runner.plan import BATCH_SIZE
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.games import DEFAULT_GAMES
from misdeal_strategies.stream import Cells, Mix, cells_of
from misdeal_strategies.sweep import Bounds, Visit, case_of, visits


class Swept:
    """The sweep's cases. Each worker walks the whole space, which is cheap, and writes only its own."""

    def __init__(self, bounds: Bounds, mix: Mix) -> None:
        self._bounds, self._mix = bounds, mix
        self._visits: Iterator[Visit] | None = None
        self._place = 0

    def __reduce__(self) -> tuple[type[Swept], tuple[Bounds, Mix]]:
        return Swept, (self._bounds, self._mix)

    def batch(self, number: int) -> Iterable[tuple[Case, Cells]]:
        """Batches must be asked for in rising order."""
        if self._visits is None:
            self._visits = visits(self._bounds, self._mix)
        start = number * BATCH_SIZE - self._place
        taken = list(islice(self._visits, start, start + BATCH_SIZE))
        self._place = (number + 1) * BATCH_SIZE
        choices = RandomChoices(f"sweep/{number}")
        cases = (case_of(choices, visit, self._mix.rules) for visit in taken)
        return ((case, cells_of(case)) for case in cases)


def statement(bounds: Bounds, report: Report, *, complete: bool) -> str:
    """What the sweep has shown, and no more."""
    space = f"up to {bounds.players} players and {bounds.chips} chips each, at blinds of 1 and 2"
    if bounds.ante:
        space += f" with an ante of {bounds.ante}"
    if bounds.straddle:
        space += ", with a straddle where there are four"
    if tuple(report.games) != DEFAULT_GAMES:
        space += f", in {' and '.join(report.games)}"
    if not complete:
        return f"The sweep stopped early, so it shows nothing about every state with {space}."
    left_out = sorted(set(report.without) & {"heads_up", "short_blind", "settle", "illegal"})
    limits = [f"without {', '.join(left_out)}"] if left_out else []
    limits += [f"within {report.limits}"] if report.limits else []
    if report.skipped:
        limits.append(f"{report.skipped:,} cases were skipped as unsupported")
    found = len(report.findings) + len(report.disputes)
    result = f"{counted(found, 'cause')} of mismatch" if found else "no mismatch"
    if report.departures:
        result += " beyond pokerkit's known departures"
    whose = "Every" if report.shard == "1/1" else f"Shard {report.shard} of this claim is done: every"
    tried = "each legal move" + ("" if "illegal" in report.without else " and its illegal neighbours")
    said = f"{whose} betting state with {space}, was reached by one path, and {tried} tried, with {result}"
    return said + (f" ({'; '.join(limits)})." if limits else ".")
