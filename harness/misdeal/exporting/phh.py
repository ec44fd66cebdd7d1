"""A case as a PHH hand history. It is replayed in pokerkit before it is handed over."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from itertools import product

import pokerkit
import tomlkit

from misdeal.errors import MisdealError
from misdeal.explaining.story import positions
from misdeal.exporting.subject import Subject
from misdeal_oracles.betting import Hand
from misdeal_oracles.trace import Trace

_LARGEST_TOML_INTEGER = 2**63 - 1


class _NotReplayed(Exception):
    pass


def render(subject: Subject) -> str:
    ruling, hand = subject.ruling, subject.ruling.hand
    if ruling.status != "ok" or hand is None:
        pin = f" (try --rule {ruling.reason}=accept)" if ruling.status == "open" else ""
        raise MisdealError(f"PHH holds only legal hands, and this is {ruling.status}: {ruling.message}{pin}")
    if sum(hand.table.stacks.values()) > _LARGEST_TOML_INTEGER:
        raise MisdealError("PHH cannot express this case: its amounts do not fit in 64 bits")

    # PHH has one smallest bet for all streets. Where house rules give two, either may carry this hand.
    troubles = []
    for blinds, min_bet in product(
        _blinds(hand), dict.fromkeys((hand.table.largest_blind, hand.table.big_blind))
    ):
        text = _document(subject, hand, blinds, min_bet)
        try:
            state = _replayed(text)
            if _posters(hand) and hand.waiting and state.actor_index != hand.table.seats.index(hand.actor):
                continue
        except _NotReplayed as trouble:
            troubles.append(str(trouble))
        else:
            return f"{subject.account_as_comment()}\n{_caveat(subject, hand, state)}\n{text}"
    trouble_with_posts = "it has no posts, and as a blind or a call this one would change the hand"
    why = trouble_with_posts if _posters(hand) else troubles[0]
    raise MisdealError(f"PHH cannot express this case: {why}. Export it as a request instead")


def _posters(hand: Hand) -> set[int]:
    table = hand.table
    return set(table.post_seats) - {table.sb_seat, table.bb_seat, table.straddle_seat}


def _blinds(hand: Hand) -> Iterator[list[int]]:
    """PHH has no posts. One may pass for a blind, or be left to the poster's first call or raise."""
    owed, posters = hand.table.blinds(), _posters(hand)
    first_moves = {move.seat: move.kind for move in reversed(hand.moves)}
    played = {seat for seat in posters if first_moves.get(seat, "fold") != "fold"}
    for left_out in (set(), played) if played else (played,):
        blinds = [0 if seat in left_out else owed.get(seat, 0) for seat in hand.table.seats]
        # Heads-up they are listed from the button.
        yield blinds[::-1] if len(blinds) == 2 else blinds


def _document(subject: Subject, hand: Hand, blinds: list[int], min_bet: int) -> str:
    table = hand.table
    assert subject.story.trace
    fields = {
        "variant": "NT",
        "ante_trimming_status": True,
        "antes": list(table.antes().values()),
        "blinds_or_straddles": blinds,
        "min_bet": min_bet,
        "starting_stacks": [table.stacks[seat] for seat in table.seats],
        "actions": tomlkit.item(_actions(subject.story.trace)).multiline(True),
        "players": list(positions(table).values()),
        # PHH numbers seats from 1.
        "seats": [seat + 1 for seat in table.seats],
    }
    if subject.ruling.op == "settle":
        fields["finishing_stacks"] = [subject.ruling.settlement.stacks[seat] for seat in table.seats]
    return tomlkit.dumps(fields)


def _actions(trace: Trace) -> list[str]:
    end = trace.end
    player = {seat: f"p{place}" for place, seat in enumerate(end.table.seats, start=1)}
    cards = {
        seat: "".join(end.table.hole_cards.get(seat, ("??",) * end.table.variant.hole_cards))
        for seat in player
    }
    actions = [f"d dh {player[seat]} {cards[seat]}" for seat in player]
    # The cards are turned up once no more betting is possible, which can be before the board is out.
    shows = [f"{player[seat]} sm {cards[seat]}" for seat in end.live if end.finished and len(end.live) > 1]
    for step in trace.steps:
        if move := step.move:
            word = {"fold": "f", "raise": f"cbr {move.total}"}.get(move.kind, "cc")
            actions.append(f"{player[move.seat]} {word}")
            continue
        if not step.after.waiting:
            actions, shows = actions + shows, []
        actions.append(f"d db {''.join(step.cards)}")
    return actions + shows


def _replayed(text: str) -> pokerkit.State:
    """pokerkit's loader mends a history that it cannot follow by folding players, which is another hand."""
    history = pokerkit.HandHistory.loads(text)
    played, folds = 0, 0
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for state, action in history.state_actions:
                played += action is not None
                folds += action is not None and action.endswith(" f")
                if sum(isinstance(each, pokerkit.Folding) for each in state.operations) > folds:
                    break
            else:
                return state
    except (ValueError, AssertionError):
        pass
    place = repr(history.actions[played]) if played < len(history.actions) else "the end of the hand"
    raise _NotReplayed(f"pokerkit plays by other rules, and does not allow {place}")


def _caveat(subject: Subject, hand: Hand, state: pokerkit.State) -> str:
    """The same moves can end otherwise in pokerkit, which may be the very thing that is being reported."""
    seats = hand.table.seats
    stacks = subject.ruling.field("stacks")
    actor = seats.index(hand.actor) if hand.waiting else None
    if state.stacks == [stacks[str(seat)] for seat in seats] and state.actor_index == actor:
        return ""
    turn = "nobody" if state.actor_index is None else f"p{state.actor_index + 1}"
    return f"#\n# pokerkit ends otherwise: with stacks of {state.stacks}, and {turn} to act.\n"
