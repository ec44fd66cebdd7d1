"""Who was paid what, from a hand's payout lines and its summary."""

import re
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from misdeal.importing.notation import chips
from misdeal.importing.pokerstars import syntax
from misdeal.importing.records import Result, contradiction


class Payouts:
    def __init__(self, scale: int) -> None:
        self._scale = scale
        self._won: Counter[int] = Counter()
        self._returned: Counter[int] = Counter()
        self._winners: dict[int, set[int]] = {}
        self.cashed_out = False

    def collect(self, seat: int, line: re.Match[str]) -> None:
        self._won[seat] += self._chips(line[2])
        # GGPoker calls every pot "pot", so such a line does not tell which was won.
        if kind := (line[3] or "").lower():
            self._winners.setdefault(int(line[4] or 1) if kind == "side " else 0, set()).add(seat)

    def hand_back(self, seat: int, amount: str) -> None:
        self._returned[seat] += self._chips(amount)

    def result(self, summary: list[str], outcomes: Mapping[int, str], *, lists_everyone: bool) -> Result:
        """How the hand ended. `outcomes` is what the summary says of each seat."""
        total = next(filter(None, map(syntax.TOTAL.match, summary)))
        fees = syntax.FEE.findall(total.string)
        # Only the summary tells who won a pot that the house kept after a cash-out. Some converters
        # write no other payout at all.
        paid_in_summary = not self._won or self.cashed_out
        contradicts = None
        for seat, outcome in outcomes.items():
            won = [self._chips(amount) for amount in syntax.WON.findall(outcome)]
            if paid_in_summary and won:
                self._won[seat] = won[0]
            elif not paid_in_summary and (won or " and lost" in outcome):
                # A summary may count in the rake, or an uncalled bet.
                most = (
                    self._won[seat]
                    + self._returned[seat]
                    + sum(map(self._chips, fees)) * bool(self._won[seat])
                )
                if not self._won[seat] <= sum(won) <= most:
                    contradicts = contradiction(f"seat {seat}'s winnings", self._won[seat], sum(won))

        ends_the_text = total.string == summary[-1]
        unpaid = syntax.amount(total[1]) - Decimal(self._won.total()) / self._scale
        unexplained = unpaid - sum(map(syntax.amount, fees))
        # Converters leave the seats out, so their absence alone does not show that the text broke off.
        lacks_figures = not lists_everyone and (
            not fees or (unexplained > 0 and (paid_in_summary or ends_the_text))
        )
        return Result(
            won=self._won,
            returned=self._returned,
            total=self._chips(total[1]),
            rake=sum(map(self._chips, fees)) if fees else None,
            pots=[self._chips(amount) for amount in syntax.POT.findall(total.string)],
            winners={} if paid_in_summary else self._winners,
            contradicts=contradicts,
            lacks_figures=lacks_figures,
            ends_in_total=ends_the_text and not total.string[total.end() :].strip("."),
        )

    def _chips(self, text: str) -> int:
        return chips(syntax.amount(text), self._scale)
