"""A hand as the HTML report's table shows it: one frame for each step, ready to be drawn."""

from collections.abc import Mapping, Sequence

from misdeal.explaining import Story
from misdeal.explaining.chips import hand_name, pot_name
from misdeal.explaining.story import Step, name, positions
from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import STREETS
from misdeal_oracles.pots import Dealer, Pot

Frame = JsonObject
"""Chips are strings, as JavaScript would round a number above 2**53."""

_FIRST_FRAMES, _LAST_FRAMES = 10, 150


def seats_of(story: Story) -> list[JsonObject]:
    table = story.steps[0].hand.table
    return [
        {"name": position, "seat": str(seat), "cards": table.hole_cards.get(seat, ())}
        for seat, position in positions(table).items()
    ]


def frames_of(story: Story, disputed_entry: int | None = None) -> list[Frame]:
    """The hand step by step. The last is in dispute, unless an entry is. A long hand loses its middle."""
    steps = story.steps[:_FIRST_FRAMES] + story.steps[_FIRST_FRAMES:][-_LAST_FRAMES:]
    frames = [_frame(step) for step in steps]
    hand, ruling = story.steps[-1].hand, story.ruling
    if story.unplayed:
        step = Step(len(story.steps) - 1, story.stopping_entry(), hand)
        frames.append(_frame(step))
    elif ruling.op == "settle" and ruling.status == "ok":
        frames.append(_payout(ruling, hand))
    elif hand.waiting:
        frames.append(_frame(Step(None, f"{name(hand, hand.actor)} is to act", hand)))
    named = [frame for frame in frames if disputed_entry is not None and frame["entry"] == disputed_entry]
    (named or frames)[-1]["fault"] = True
    return frames


def _frame(step: Step) -> Frame:
    hand = step.hand
    return {
        "entry": step.entry,
        "text": step.text.replace("\n", "; "),
        "street": STREETS[hand.street],
        "board": hand.board,
        "pot": str(hand.pot),
        "seats": [
            {
                "stack": str(hand.stacks[seat]),
                "bet": str(hand.bets[seat] or ""),
                "state": _state(hand, seat),
                "remark": "",
            }
            for seat in hand.table.seats
        ],
        "layers": _layers(hand, Dealer(hand).pots_so_far(), (), "This street", hand.bets),
    }


def _state(hand: Hand, seat: int) -> str:
    if seat not in hand.live:
        return "folded"
    if hand.waiting and seat == hand.actor:
        return "to act"
    return "" if hand.stacks[seat] else "all-in"


def _payout(ruling: Ruling, hand: Hand) -> Frame:
    settled = ruling.settlement
    frame = _frame(Step(None, "the pots are paid", hand))
    for seat, shown in zip(hand.table.seats, frame["seats"], strict=True):
        wins = any(seat in shares for shares in settled.shares)
        state = (
            "wins" if wins else "out" if seat in settled.knockouts else "" if seat in hand.live else "folded"
        )
        remark = hand_name(hand, settled.strengths[seat]) if seat in settled.strengths else ""
        shown.update(stack=str(settled.stacks[seat]), bet="", state=state, remark=remark)
    layers = _layers(hand, settled.pots, settled.shares, "Returned", settled.returned)
    return frame | {"pot": str(sum(pot.amount for pot in settled.pots)), "layers": layers}


def _layers(
    hand: Hand, pots: Sequence[Pot], shares: Sequence[Mapping[int, int]], label: str, loose: Mapping[int, int]
) -> list[JsonObject]:
    """The pots from the bottom up. The `loose` chips, which are in no pot, lie on top."""

    def layer(title: str, kind: str, paid: Mapping[int, int], won: Mapping[int, int]) -> JsonObject:
        cells = [
            {"paid": str(paid.get(seat) or ""), "dead": seat not in hand.live, "won": str(won.get(seat, ""))}
            for seat in hand.table.seats
        ]
        return {"title": title, "kind": kind, "amount": str(sum(paid.values())), "cells": cells}

    layers = [
        layer(pot_name(index), f"pot{index % 4}", pot.paid, shares[index] if shares else {})
        for index, pot in enumerate(pots)
    ]
    return layers + ([layer(label, "loose", loose, {})] if any(loose.values()) else [])
