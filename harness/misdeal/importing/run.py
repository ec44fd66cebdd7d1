"""One import: every hand of every file is checked, counted and perhaps saved, and then forgotten."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from misdeal.importing.formats import hands_in
from misdeal.importing.house_rules import house_rules_of
from misdeal.importing.keeping import Keeper
from misdeal.importing.lines import read_lines
from misdeal.importing.records import Disagreement, Skip
from misdeal_oracles import Rules


@dataclass(kw_only=True)
class Tally:
    agreed: int = 0
    without_result: int = 0
    """Legal hands whose record has no outcome to compare."""
    implied: Counter[str] = field(default_factory=Counter)
    """By house rule, the hands that needed it although the user did not give it."""
    disagreed: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    first_skipped: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By reason: where, and the reason in full."""
    hands_kept: int = 0
    cases_saved: int = 0

    @property
    def hands(self) -> int:
        return self.agreed + self.without_result + self.disagreed + self.skipped.total()


def import_file(
    name: str, rules: Rules, keeper: Keeper, tally: Tally, advance: Callable[[int], None]
) -> Iterator[tuple[str, Skip | Disagreement]]:
    """Yields each hand that is not imported, with its place. `advance` is told of the characters read."""
    rules = house_rules_of(rules)
    with closing(read_lines(name, advance)) as lines:
        for found in hands_in(lines, name):
            place = f"{name}:{found.line}"
            try:
                checked = found.check(rules)
                saved = keeper.keep(checked.questions)
            except Skip as skip:
                tally.skipped[skip.reason] += 1
                tally.first_skipped.setdefault(skip.reason, (place, str(skip)))
                yield place, skip
            except Disagreement as disagreement:
                tally.disagreed += 1
                yield place, disagreement
            else:
                tally.agreed += checked.with_result
                tally.without_result += not checked.with_result
                tally.implied.update(checked.implied)
                tally.hands_kept += saved > 0
                tally.cases_saved += saved
