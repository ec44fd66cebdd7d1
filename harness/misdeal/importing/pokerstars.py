"""PokerStars text histories, in English: cash games and tournaments."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from reprlib import repr as brief
from typing import NamedTuple

from misdeal.importing.lines import Block, Line, blocks
from misdeal.importing.notation import chips, read_cards, scale_for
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
from misdeal.importing.seating import DEAD_BLIND, ForcedBets, seat_numbers, seat_table

MOST_CHARACTERS = 2**18
_LONGEST_LINE = 1000

# Any few characters pass for a currency sign, since a wrong guess at the encoding garbles it.
_MONEY = r"(?:Rs\. ?|[^\d\s(),./-]{0,3})(\d[\d,]{0,20}(?:\.\d{1,9})?)€?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("MONEY", _MONEY), re.ASCII | re.IGNORECASE)


HEADER = _pattern(r"PokerStars[a-z. ]{0,24}(?:Hand|Game) #(\d{1,20}):")
_GAME = _pattern(r"(6\+ |Split |Swap |Tempest |Deep Water )?Hold\W{0,3}em No Limit")
_STAKES = _pattern(r"\(MONEY/MONEY(?: - MONEY Cap)?")
_BUTTON = _pattern(r"Seat #(\d{1,2}) is the button$")
_SEAT = _pattern(r"Seat (\d{1,2}): (.+) \(MONEY in chips(?:, [^()]*)?\)(.*)")
_SECTION = _pattern(r"\*\*\* ?([A-Z -]+?) ?\*\*\*(?:.*\[([^][]*)\])?")
_POST = _pattern(r"posts (the ante|ante|small blind|big blind|small & big blinds|straddle) MONEY(?: and .*)?")
_MOVE = _pattern(
    r"(fold|check|call|bet|raise)s(?: MONEY)?(?: to MONEY)?( and is all.in| and has reached the .* cap)?"
    r"(?: +\[([^][]*)\])?(?: +\([a-z ]+\))?"
)
_SHOW = _pattern(r"(?:shows|mucks) \[([^][]*)\].*")
_ABOUT_CHIPS = re.compile(r": (?:posts|folds|checks|calls|bets|raises)\b| collected \S+ from ")
_DEALT = _pattern(r"Dealt to (.+) \[([^][]*)\]")
_RETURNED = _pattern(r"Uncalled bet \(MONEY\) returned to (.+)")
_COLLECTED = _pattern(r"(.+) collected MONEY from (?:the )?(main |side )?pot(?:-(\d))?")
_TOTAL = _pattern(r"Total pot MONEY")
_POT = _pattern(r"(?:Main|Side) pot(?:-\d)? MONEY")
_RAKE = _pattern(r"\| Rake MONEY")
_OUTCOME = _pattern(r"Seat (\d{1,2}): (.*)")
_SEEN = _pattern(r"(?:showed|mucked) \[([^][]*)\]")
_CASHED_OUT_WIN = _pattern(r" and won \(MONEY\).*pot not awarded")
_CHAT = ' said, "'


class _Seat(NamedTuple):
    number: int
    stack: Decimal
    away: bool
    """Marked as sitting out or as out of the hand. In a tournament the first is dealt in all the same."""


def split(lines: Iterable[Line]) -> Iterator[Block]:
    dealt = False

    def starts(line: str) -> bool:
        nonlocal dealt
        deals = line.startswith("*** HOLE CARDS")
        # A second deal means that a hand has lost its header.
        fresh = bool(HEADER.match(line)) or (deals and dealt)
        dealt = deals or (dealt and not fresh)
        return fresh

    for block in blocks(_tidied(lines), starts, MOST_CHARACTERS):
        # What comes before the first hand is most often the top of an e-mail.
        if any(HEADER.match(line) or line.startswith("*** SUMMARY") for line in block.lines):
            yield block


def _tidied(lines: Iterable[Line]) -> Iterator[Line]:
    """Without chat, and with each header on its own line: after a crash the client writes on in mid-line."""
    for number, line in lines:
        line = " ".join(line[:_LONGEST_LINE].split())
        if _CHAT in line and line.endswith('"'):
            continue
        if "#" in line and (header := HEADER.search(line)):
            line = line[header.start() :]
        yield number, line


def read(block: Block) -> Record:
    first, *lines = block.lines
    if not (header := HEADER.match(first)):
        raise Skip(CUT_OFF, "the start of the hand is missing")
    if block.too_long:
        raise Skip(UNREADABLE, f"the hand is longer than {MOST_CHARACTERS:,} characters")
    # A home game's header has the club's name in braces.
    about = first[header.end() :].rpartition("}")[2]
    summary = next((at for at, line in enumerate(lines) if line.upper().startswith("*** SUMMARY")), None)
    game = _GAME.search(about)
    if (not game or game[1]) and any(lines):
        raise Skip(OTHER_GAME)
    if "Hand cancelled" in lines:
        raise Skip("cancelled")
    sections = {section[1].upper() for line in lines if (section := _SECTION.match(line))}
    if sections and sections.isdisjoint(("HOLE CARDS", "SUMMARY")):
        raise Skip("not in English")
    if summary is None or not any(_TOTAL.match(line) for line in lines[summary:]):
        raise Skip(CUT_OFF, "the summary is missing")
    reader = _Reader(about, lines[:summary], lines[summary:])
    return reader.record(f"PokerStars hand {header[1]}")


def _decimal(text: str) -> Decimal:
    """A comma before the last one or two digits is a decimal comma. Any other groups thousands."""
    text = text.rstrip(",")
    if "," in text[-3:] and "." not in text:
        whole, _, cents = text.rpartition(",")
        text = f"{whole}.{cents}"
    return Decimal(text.replace(",", ""))


class _Reader:
    """One hand's lines. A name may hold anything, so lines are matched against the names that are seated."""

    def __init__(self, about: str, play: list[str], summary: list[str]) -> None:
        self._play = [line for line in play if line and not _SEAT.fullmatch(line)]
        self._summary = summary
        listed = [match for line in play if (match := _SEAT.fullmatch(line))]
        seats = {match[2]: _Seat(int(match[1]), _decimal(match[3]), "out" in match[4]) for match in listed}
        if not listed:
            raise Skip(UNREADABLE, "no line gives a seat and its stack")
        if len({seat.number for seat in seats.values()}) < len(listed):
            raise Skip(UNREADABLE, "two players have the same name or seat")
        self._names = sorted(seats, key=len, reverse=True)
        self._outcomes = self._outcomes_by_name(seats)

        active = {name for name, rest in map(self._speaker, self._play) if _ABOUT_CHIPS.match(": " + rest)}
        dealt_in = {
            name: seat
            for name, seat in seats.items()
            if name in active or (not seat.away and "folded" in self._outcomes.get(name, ""))
        }
        numbers = seat_numbers([seat.number for seat in dealt_in.values()])
        self._seats = {name: numbers[seat.number] for name, seat in dealt_in.items()}
        button = next((match for line in self._play if (match := _BUTTON.search(line))), None)
        self._button = numbers.get(int(button[1])) if button else None

        stakes = _STAKES.search(about)
        small, big, cap = (_decimal(text or "0") for text in (stakes.groups() if stakes else "000"))
        self._cash = stakes is not None and not stakes[0][1].isdigit()
        amounts = [small, big, *(seat.stack for seat in dealt_in.values())]
        self._scale = scale_for(amounts, in_cents=self._cash)
        self._forced = ForcedBets(stakes=(chips(small, self._scale), chips(big, self._scale)))
        # Nobody can put in more than the cap, so a larger stack plays exactly like a stack of that size.
        self._stacks = {
            self._seats[name]: chips(min(seat.stack, cap or seat.stack), self._scale)
            for name, seat in dealt_in.items()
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
        table = seat_table(self._stacks, self._button, self._forced, self._cards)
        return Record(origin=origin, table=table, events=self._events, result=result, cash=self._cash)

    def _outcomes_by_name(self, seats: dict[str, _Seat]) -> dict[str, str]:
        names = {seat.number: name for name, seat in seats.items()}
        return {
            name: match[2].removeprefix(name)
            for line in self._summary
            if (match := _OUTCOME.fullmatch(line)) and (name := names.get(int(match[1])))
        }

    def _speaker(self, line: str) -> tuple[str, str]:
        """The name that starts `name: does this`, and the rest."""
        for name in self._names:
            if line.startswith(name) and (rest := line[len(name) :].lstrip()).startswith(": "):
                return name, rest[2:]
        return "", ""

    def _read_line(self, line: str) -> None:
        name, rest = self._speaker(line)
        if move := _MOVE.fullmatch(rest):
            self._read_move(self._seat(name), move)
        elif post := _POST.fullmatch(rest):
            self._read_post(self._seat(name), post[1].lower(), self._chips(post[2]))
        elif shown := _SHOW.fullmatch(rest):
            self._see(self._seat(name), shown[1])
        elif collected := _COLLECTED.fullmatch(line):
            seat = self._seat(collected[1])
            self._won[seat] += self._chips(collected[2])
            index = int(collected[4] or 1) if (collected[3] or "").lower() == "side " else 0
            self._winners.setdefault(index, set()).add(seat)
        elif not name and (section := _SECTION.match(line)):
            self._read_section(section[1].upper(), section[2] or "")
        elif returned := _RETURNED.fullmatch(line):
            self._returned[self._seat(returned[2])] += self._chips(returned[1])
        elif dealt := _DEALT.fullmatch(line):
            if dealt[1] in self._seats:
                self._see(self._seats[dealt[1]], dealt[2])
        elif _ABOUT_CHIPS.search(line):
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
        posts = {"small blind": forced.small, "big blind": forced.big, "straddle": forced.straddles}
        posts.get(kind, forced.antes)[seat] = amount

    def _read_section(self, name: str, cards: str) -> None:
        if name.startswith(("FIRST", "SECOND")):
            raise Skip(RUN_TWICE)
        if name in ("FLOP", "TURN", "RIVER"):
            if not (board := read_cards(cards)):
                raise Skip(UNREADABLE, f"the {name.lower()} has no cards")
            # Some converters print the whole board so far in one pair of brackets.
            self._events.append(board if name == "FLOP" else board[-1:])

    def _read_summary(self) -> Result:
        for name, seat in self._seats.items():
            outcome = self._outcomes.get(name, "")
            if seen := _SEEN.search(outcome):
                self._see(seat, seen[1])
            # The house keeps the pot of a player who cashed out, so only the summary tells who won it.
            if won := _CASHED_OUT_WIN.search(outcome):
                self._won[seat] = self._chips(won[1])
                self._winners = {}
        total = next(match for line in self._summary if (match := _TOTAL.match(line)))
        rake = _RAKE.search(total.string)
        cashed_out = any(" cashed out the hand" in line for line in self._play)
        if (cashed_out or not rake) and len(self._outcomes) < len(self._seats):
            raise Skip(CUT_OFF, "the summary is incomplete")
        return Result(
            won=self._won,
            returned=self._returned,
            total=self._chips(total[1]),
            rake=self._chips(rake[1]) if rake else None,
            pots=[self._chips(amount) for amount in _POT.findall(total.string)],
            winners=self._winners,
        )

    def _seat(self, name: str) -> int:
        if name not in self._seats:
            raise Skip(UNREADABLE, f"{brief(name)} was not dealt in")
        return self._seats[name]

    def _chips(self, text: str) -> int:
        return chips(_decimal(text), self._scale)

    def _see(self, seat: int, text: str) -> None:
        # A player may show one card of the two.
        if (cards := read_cards(text)) and len(cards) > 1:
            self._cards[seat] = cards
