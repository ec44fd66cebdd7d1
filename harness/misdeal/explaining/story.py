"""A request told step by step: who sits where, and what each entry did."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from misdeal.explaining.layout import as_json, columns, counted, listed
from misdeal_oracles import Rules, trace
from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.entries import WAGERS, WORDS
from misdeal_oracles.names import PREFLOP, STREETS, Op
from misdeal_oracles.objections import REASONS
from misdeal_oracles.reference import REFERENCE
from misdeal_oracles.table import NO_SEAT, Table
from misdeal_oracles.variants import HOLDEM

_LATE_POSITIONS = ("LJ", "HJ", "CO")
_VERBS = {word: f"{word}s" for word in WORDS} | {"raise": "raises to", "allin": "goes all-in for"}
_FIRST_STEPS, _LAST_STEPS = 10, 50


class Step(NamedTuple):
    entry: int | None
    """The index in `entries`. None for the antes and blinds."""
    text: str
    hand: Hand
    """The hand afterwards."""
    seat: int | None = None
    """Who acted."""


def positions(table: Table) -> dict[int, str]:
    """Each seat's name, from the button's left. Heads-up the button is also the small blind."""
    named = {table.sb_seat: "SB", table.bb_seat: "BB", table.dealer_seat: "BTN"}
    others = [seat for seat in table.seats if seat not in named]
    named |= {seat: f"UTG+{place}" if place else "UTG" for place, seat in enumerate(others)}
    named |= dict(zip(reversed(others[1:]), reversed(_LATE_POSITIONS), strict=False))
    return {seat: named[seat] for seat in table.seats}


def name(hand: Hand, seat: int) -> str:
    return positions(hand.table)[seat]


def names(hand: Hand, seats: Iterable[int]) -> str:
    return listed(name(hand, seat) for seat in seats)


def name_and_seat(hand: Hand, seat: int) -> str:
    return f"{name(hand, seat)} (seat {seat})"


def wager_word(move: Move) -> str:
    return "bet" if move.street != PREFLOP and not move.bet_faced else "raise"


class Story:
    """One request, its ruling, and the hand as far as it can be followed."""

    def __init__(self, op: Op, request: Any, rules: Rules, *, for_target: bool = False) -> None:
        self.request = request
        self.rules = rules
        self.ruling = REFERENCE.judge(op, request, rules, for_target=for_target)
        self.trace = trace.trace_of(request, rules.permissive() if self.ruling.status == "open" else rules)
        #: Empty if the table itself cannot be read.
        self.steps: list[Step] = []
        #: The entry that stopped the hand, and those after it.
        self.unplayed = self.trace.unplayed if self.trace else ()
        if self.trace:
            self.steps = [Step(None, _forced_bets(self.trace.start), self.trace.start)]
            self.steps += [_told(index, step) for index, step in enumerate(self.trace.steps)]

    def stakes(self) -> str:
        table = self.steps[0].hand.table
        blinds = f"blinds {table.small_blind}/{table.big_blind}"
        if table.has_button_blind or not table.variant.has_blinds:
            blinds = f"{'button' if table.has_button_blind else 'big'} blind {table.big_blind}"
        parts = [blinds] if table.variant is HOLDEM else [table.variant.title, blinds]
        parts[0] = parts[0][0].upper() + parts[0][1:]
        parts += [f"straddle {table.largest_blind}"] if table.straddled else []
        parts += [f"ante {table.ante}"] if table.ante else []
        parts += [f"big-blind ante {table.bb_ante}"] if table.bb_ante else []
        parts += [f"button on empty seat {table.dead_button}"] if table.dead_button != NO_SEAT else []
        parts += [f"{rule}={value}" for rule, value in self.rules.changes().items()]
        return ", ".join(parts)

    def stopping_entry(self) -> str:
        """The first unplayed entry, after whose turn it was. It is as it was written if that is at fault."""
        hand, entry = self.steps[-1].hand, self.unplayed[0]
        if REASONS.get(self.ruling.reason, "format") == "format":
            written = as_json(entry, 50)
            return f"{name(hand, hand.actor)}: {written}" if hand.waiting else written
        word = entry["action"].lower()
        if word not in _VERBS:
            return f"{entry['action']} is dealt"
        amount = f" {as_json(entry['amount'], 30)}" if word in WAGERS else ""
        return f"{name(hand, hand.actor) if hand.waiting else 'somebody'} {_VERBS[word]}{amount}"

    def seating(self) -> list[str]:
        table = self.steps[0].hand.table
        rows = [
            ("", position, f"seat {seat}", str(table.stacks[seat]), "".join(table.hole_cards.get(seat, ())))
            for seat, position in positions(table).items()
        ]
        return [self.stakes(), *columns(rows, right=(3,))]

    def action(self, disputed: int | None = None) -> list[str]:
        """A line for each entry, with its index and the pot. `>` marks the point of dispute."""
        disputed = self.ruling.entry if disputed is None else disputed
        rows = [
            (
                ">" if step.entry is not None and step.entry == disputed else "",
                "" if step.entry is None else str(step.entry),
                text,
                f"pot {step.hand.pot}" if place == step.text.count("\n") else "",
            )
            for step in self.steps
            for place, text in enumerate(step.text.split("\n"))
        ]
        if (left_out := len(rows) - _FIRST_STEPS - _LAST_STEPS) > 1:
            rows[_FIRST_STEPS:-_LAST_STEPS] = [("", "", f"({left_out:,} entries left out)", "")]
        hand = self.steps[-1].hand
        if self.unplayed:
            rows.append((">", str(len(self.steps) - 1), self.stopping_entry(), ""))
            if more := len(self.unplayed) - 1:
                rows.append(("", "", f"(and {counted(more, 'more entry', 'more entries')})", ""))
        elif hand.waiting:
            rows.append((">" if disputed is None else "", "", f"{name(hand, hand.actor)} is to act", ""))
        return [line[:1] + line[2:] for line in columns([(row[0] or " ", *row[1:]) for row in rows], (1,))]


def _forced_bets(hand: Hand) -> str:
    """A line for the antes, and one for each blind."""
    table = hand.table
    lines = [f"everyone antes {table.ante}"] if table.ante else []
    owed = table.blinds()
    if table.bb_ante:
        short = f" of {table.bb_ante}" if hand.bb_ante < table.bb_ante else ""
        lines.append(f"{name(hand, table.bb_seat)} antes {hand.bb_ante}{short} for the table")
    for seat in sorted(table.seats, key=lambda seat: owed.get(seat, 0)):
        if not hand.stacks[seat] and not hand.bets[seat]:
            lines.append(f"{name(hand, seat)} is all-in on an ante of {hand.paid[seat]}")
        elif seat in owed:
            verb = "straddles" if seat == table.straddle_seat else "posts"
            short = f" of {owed[seat]}" if hand.bets[seat] < owed[seat] else ""
            all_in = "" if hand.stacks[seat] else ", all-in"
            lines.append(f"{name(hand, seat)} {verb} {hand.bets[seat]}{short}{all_in}")
    return "\n".join(lines)


def _told(index: int, step: trace.Step) -> Step:
    _, before, after = step
    if (move := step.move) is None:
        return Step(index, f"{STREETS[after.street]}: {' '.join(step.cards)}", after)
    if move.kind == "raise":
        did = f"bets {move.total}" if wager_word(move) == "bet" else f"raises to {move.total}"
    elif move.kind == "call":
        added = move.total - before.bets[move.seat]
        did = f"calls {added}" if added == move.total else f"calls {added} more"
    else:
        did = f"{move.kind}s"
    if move.all_in:
        # A parser may well treat the two ways to write an all-in differently.
        word = step.entry["action"].lower()
        did += ", all-in" if (word == "allin") == (move.kind == "raise") else f", all-in (written as {word})"
    return Step(index, f"{name(after, move.seat)} {did}", after, move.seat)
