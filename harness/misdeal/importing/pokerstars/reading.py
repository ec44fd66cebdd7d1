"""One hand's lines as a `Record`."""

from __future__ import annotations

import re
from collections import Counter
from decimal import Decimal
from reprlib import repr as brief

from misdeal.importing.lines import Block
from misdeal.importing.notation import chips, read_cards, scale_for
from misdeal.importing.pokerstars import syntax
from misdeal.importing.pokerstars.players import Players
from misdeal.importing.records import (
    CUT_OFF,
    OTHER_GAME,
    RUN_TWICE,
    UNREADABLE,
    Action,
    Cards,
    Record,
    Result,
    Skip,
)
from misdeal.importing.seating import DEAD_BLIND, ForcedBets, seat_table


def read(block: Block) -> Record:
    first, *lines = block.lines
    if not (header := syntax.HEADER.match(first)):
        raise Skip(CUT_OFF, "the start of the hand is missing")
    # A home game's header has the club's name in braces.
    about = first[header.end() :].rpartition("}")[2]
    # A header with nothing after it may have been cut before it named its game.
    if lines and (syntax.HOLDEM_VARIANT.search(about) or not syntax.NO_LIMIT_HOLDEM.search(about)):
        raise Skip(OTHER_GAME)
    if "Hand cancelled" in lines:
        raise Skip("cancelled")
    sections = {section[1].upper() for line in lines if (section := syntax.SECTION.match(line))}
    if sections and sections.isdisjoint(("HOLE CARDS", "SUMMARY")):
        raise Skip("not in English")
    end = next((at for at, line in enumerate(lines) if line.upper().startswith("*** SUMMARY")), len(lines))
    if not any(map(syntax.TOTAL.match, lines[end:])):
        raise Skip(CUT_OFF, "the summary is missing")
    return _Reader(about, lines[:end], lines[end:]).record(
        f"{syntax.SITES[header[1].lower()]} hand {header[2]}"
    )


class _Reader:
    def __init__(self, about: str, play: list[str], summary: list[str]) -> None:
        self._play = [line for line in play if not syntax.SEAT.fullmatch(line)]
        self._summary = summary
        self._players = players = Players(play, summary)

        stakes = syntax.STAKES.search(about)
        small, big, cap = map(syntax.amount, stakes.groups("0") if stakes else ("0", "0", "0"))
        self._scale = scale = scale_for([small, big, *players.stacks.values()], in_cents=players.in_money)
        self._forced = ForcedBets(stakes=(chips(small, scale), chips(big, scale)))
        # Nobody can put in more than the cap, so a larger stack plays exactly like a stack of that size.
        self._stacks = {
            seat: chips(min(stack, cap or stack), scale) for seat, stack in players.stacks.items()
        }
        self._cards: dict[int, Cards] = {}
        self._events: list[Action | Cards] = []
        self._won: Counter[int] = Counter()
        self._returned: Counter[int] = Counter()
        self._winners: dict[int, set[int]] = {}

    def record(self, origin: str) -> Record:
        for line in self._play:
            self._read_line(line)
        result = self._read_summary()
        table = seat_table(self._stacks, self._players.button, self._forced, self._cards)
        return Record(
            origin=origin, table=table, events=self._events, result=result, cash=self._players.in_money
        )

    def _read_line(self, line: str) -> None:
        players = self._players
        name, rest = players.speaker(line)
        if move := syntax.MOVE.fullmatch(rest):
            self._read_move(players.seat(name), move)
        elif post := syntax.POST.fullmatch(rest):
            self._read_post(players.seat(name), post[1].lower(), self._chips(post[2]))
        elif shown := syntax.SHOW.fullmatch(rest):
            self._see(players.seat(name), shown[1])
        elif collected := syntax.COLLECTED.fullmatch(line):
            seat = players.seat(collected[1])
            self._won[seat] += self._chips(collected[2])
            index = int(collected[4] or 1) if (collected[3] or "").lower() == "side " else 0
            self._winners.setdefault(index, set()).add(seat)
        elif not name and (section := syntax.SECTION.match(line)):
            self._read_section(section[1].upper(), section[2] or "")
        elif returned := syntax.RETURNED.fullmatch(line):
            self._returned[players.seat(returned[2])] += self._chips(returned[1])
        elif dealt := syntax.DEALT.fullmatch(line):
            if dealt[1] in players.seats:
                self._see(players.seats[dealt[1]], dealt[2])
        elif line.endswith(" is being treated as all-in"):
            raise Skip("a disconnected player treated as all-in")
        elif syntax.ABOUT_CHIPS.search(line):
            raise Skip(UNREADABLE, f"no such player or move: {brief(line)}")

    def _read_move(self, seat: int, move: re.Match[str]) -> None:
        word = move[1].lower()
        text = move[3] if word == "raise" else move[2]
        if (text is None) != (word in ("fold", "check")):
            raise Skip(UNREADABLE, f"the amount is missing or misplaced in {brief(move[0])}")
        self._events.append(Action(seat, word, self._chips(text) if text else None, bool(move[4])))
        if move[5]:
            self._see(seat, move[5])

    def _read_post(self, seat: int, kind: str, amount: int) -> None:
        forced = self._forced
        if kind == "small & big blinds":
            raise Skip(DEAD_BLIND)
        # Some sites write a straddle as a further, larger big blind.
        if kind == "big blind" and forced.big and amount > max(forced.stakes[1], *forced.big.values()):
            kind = "straddle"
        posts = {"small blind": forced.small, "big blind": forced.big, "straddle": forced.straddles}
        posts.get(kind, forced.antes)[seat] = amount

    def _read_section(self, name: str, cards: str) -> None:
        if name.startswith(("FIRST", "SECOND")):
            raise Skip(RUN_TWICE)
        if name in ("FLOP", "TURN", "RIVER"):
            if not (board := read_cards(cards)):
                raise Skip("unknown board cards")
            # Some converters print the whole board so far in one pair of brackets.
            self._events.append(board if name == "FLOP" else board[-1:])

    def _read_summary(self) -> Result:
        outcomes = self._players.outcomes
        total = next(filter(None, map(syntax.TOTAL.match, self._summary)))
        rake = syntax.RAKE.search(total.string)
        # Only the summary tells who won a pot that the house kept after a cash-out. Some converters
        # write no other payout at all.
        paid_in_summary = not self._won or any(" cashed out the hand" in line for line in self._play)
        for seat, outcome in outcomes.items():
            if seen := syntax.SEEN.search(outcome):
                self._see(seat, seen[1])
            if paid_in_summary and (won := syntax.WON.search(outcome)):
                self._won[seat] = self._chips(won[1])
        # Converters leave the seats out, so their absence alone does not show that the text broke off.
        if len(outcomes) < len(self._stacks) and self._lacks_figures(total, rake, paid_in_summary):
            raise Skip(CUT_OFF, "the summary is incomplete")
        return Result(
            won=self._won,
            returned=self._returned,
            total=self._chips(total[1]),
            rake=self._chips(rake[1]) if rake else None,
            pots=[self._chips(amount) for amount in syntax.POT.findall(total.string)],
            winners={} if paid_in_summary else self._winners,
        )

    def _lacks_figures(self, total: re.Match[str], rake: re.Match[str] | None, paid_in_summary: bool) -> bool:
        """Whether the rake, its last digits or a winner is missing."""
        if rake is None:
            return True
        unpaid = syntax.amount(total[1]) - Decimal(self._won.total()) / self._scale
        ends_in_rake = total.string == self._summary[-1] and str(unpaid).startswith(rake[1])
        return unpaid > syntax.amount(rake[1]) and (paid_in_summary or ends_in_rake)

    def _chips(self, text: str) -> int:
        return chips(syntax.amount(text), self._scale)

    def _see(self, seat: int, text: str) -> None:
        # A player may show one card of the two.
        if (cards := read_cards(text)) and len(cards) > 1:
            self._cards[seat] = cards
