"""The confirmed faults of poker-ts."""

from __future__ import annotations

from conformance import situations
from conformance.fault import Fault
from conformance.faults import common
from conformance.finding import Finding
from misdeal_oracles.cards import QUADS


def _forced_all_in_is_asked(finding: Finding) -> bool:
    # The entries may also happen to stay legal, but each is then made by the wrong player.
    astray = situations.loses_the_turn(finding) or finding.shows("stacks")
    return astray and situations.all_in_from_forced_bets(finding)


def _odd_chip_hangs(finding: Finding) -> bool:
    return finding.topic == "hang" and situations.all_in_before_later_betting(finding)


def _all_in_winner_is_unpaid(finding: Finding) -> bool:
    return finding.shows("payout:total") and situations.all_in_before_later_betting(finding)


def _folded_player_stays_eligible(finding: Finding) -> bool:
    return finding.shows("pots:folded")


def _all_in_player_is_dropped(finding: Finding) -> bool:
    # If that leaves one player in the pot, the rest of the board is never dealt and its entries are refused.
    return finding.shows("pots:seats", "payout", "refused", "accepted:hand_unfinished") and (
        situations.all_in_before_later_betting(finding)
    )


def _quads_get_the_wrong_kicker(finding: Finding) -> bool:
    return sum(strength[0] == QUADS for strength in situations.showdown_strengths(finding)) > 1


def _dead_money_in_wrong_pot(finding: Finding) -> bool:
    hand = finding.hand
    dead_money = any(chips for seat, chips in hand.contributions().items() if seat not in hand.live)
    someone_all_in = not all(hand.stacks[seat] for seat in hand.live)
    return finding.shows("pots:layers", "payout:shares") and dead_money and someone_all_in


def _ante_all_in_gets_no_pot(finding: Finding) -> bool:
    table = finding.hand.table
    return finding.shows("pots", "payout") and min(table.stacks.values()) <= table.ante


FAULTS = (
    common.SHORT_ALL_IN_REOPENS,
    common.SHORT_ALL_IN_SHRINKS_INCREMENT,
    common.RAISE_AGAINST_NOBODY,
    Fault(
        "check_is_taken_as_call",
        "order",
        6,
        "A check facing a bet is not refused, but played as a call.",
        ("check_played_as_call",),
    ),
    Fault(
        "forced_all_in_is_asked",
        "order",
        2,
        "A player who is all-in from the ante or a blind is asked to act.",
        _forced_all_in_is_asked,
        names=("all_in_seat_opens_preflop",),
    ),
    common.LAST_PLAYER_IS_ASKED,
    Fault(
        "odd_chip_hangs",
        "hang",
        8,
        "The showdown can loop for ever on the odd chip of a pot won by earlier all-ins.",
        _odd_chip_hangs,
    ),
    Fault(
        "all_in_winner_is_unpaid",
        "side_pots",
        8,
        "A player who went all-in before others' later betting is never paid, and the chips vanish.",
        _all_in_winner_is_unpaid,
    ),
    Fault(
        "folded_player_stays_eligible",
        "side_pots",
        7,
        "A player who folds after a side pot has been opened stays eligible for the pots before it.",
        _folded_player_stays_eligible,
    ),
    Fault(
        "two_sets_are_no_full_house",
        "showdown",
        8,
        "Seven cards with two sets of three rank as three of a kind, not as a full house.",
        ("two_sets_are_no_full_house",),
    ),
    Fault(
        "quads_get_the_wrong_kicker",
        "showdown",
        8,
        "Four of a kind can be given a kicker below the best.",
        _quads_get_the_wrong_kicker,
    ),
    Fault(
        "ante_all_in_gets_no_pot",
        "side_pots",
        7,
        "No pot is cut for a player who is all-in on the ante.",
        _ante_all_in_gets_no_pot,
    ),
    Fault(
        "all_in_player_is_dropped",
        "side_pots",
        7,
        "A player whose all-in was called exactly is dropped from the pot when the others play on.",
        _all_in_player_is_dropped,
    ),
    Fault(
        "dead_money_in_wrong_pot",
        "side_pots",
        7,
        "Folded chips go into the main pot even where they reach above it.",
        _dead_money_in_wrong_pot,
        names=("dead_money_in_main_pot",),
    ),
)
