"""Who a hand's lines are about. A name may hold anything, so lines are matched against the seated names."""

from collections.abc import Sequence
from reprlib import repr as brief

from misdeal.importing.pokerstars import syntax
from misdeal.importing.records import UNREADABLE, Skip
from misdeal.importing.seating import seat_numbers


class Players:
    """Those who were dealt in, by the seat numbers of a request."""

    def __init__(self, play: Sequence[str], summary: Sequence[str]) -> None:
        listed = [match for line in play if (match := syntax.SEAT.fullmatch(line))]
        if not listed:
            raise Skip(UNREADABLE, "no line gives a seat and its stack")
        names = {int(match[1]): match[2] for match in listed}
        if len(set(names.values())) < len(listed):
            raise Skip(UNREADABLE, "two players have the same name or seat")
        self._longest_first = sorted(names.values(), key=len, reverse=True)
        outcomes = {
            place: match[2].removeprefix(names[place])
            for line in summary
            if (match := syntax.OUTCOME.fullmatch(line)) and (place := int(match[1])) in names
        }

        # A tournament deals in those who sit out, and its summary may list one who is out of the hand.
        active = {name for name, rest in map(self.speaker, play) if syntax.ABOUT_CHIPS.match(f": {rest}")}
        dealt_in = {
            int(place): syntax.amount(stack)
            for place, name, _, stack, status in (match.groups() for match in listed)
            if name in active or ("out" not in status and "folded" in outcomes.get(int(place), ""))
        }
        button = next((int(match[1]) for match in map(syntax.BUTTON.search, play) if match), 0)
        numbers = seat_numbers(dealt_in, button)
        self.button = numbers.get(button)
        numbers = {place: numbers[place] for place in dealt_in}

        self.seats = {names[place]: seat for place, seat in numbers.items()}
        self.stacks = {seat: dealt_in[place] for place, seat in numbers.items()}
        #: What the summary says of each, after the name.
        self.outcomes = {seat: outcomes[place] for place, seat in numbers.items() if place in outcomes}
        #: Whether the stacks have a currency sign.
        self.in_money = any(match[3] != match[4] for match in listed)

    def speaker(self, line: str) -> tuple[str, str]:
        """The name that starts `name: does this`, and the rest. Both are empty for any other line."""
        for name in self._longest_first:
            if line.startswith(name) and (rest := line[len(name) :].lstrip()).startswith(": "):
                return name, rest[2:]
        return "", ""

    def seat(self, name: str) -> int:
        if name not in self.seats:
            raise Skip(UNREADABLE, f"{brief(name)} was not dealt in")
        return self.seats[name]
