"""Requests that break one rule of play.

After the wrong move the hand goes on as it would for a parser that allowed it, so that such a parser has no
other reason to refuse. These functions only propose: the reference says what is illegal.
"""

from collections.abc import Iterator
from dataclasses import replace

from misdeal_oracles.betting import Hand
from misdeal_oracles.names import PREFLOP, RIVER
from misdeal_oracles.variants import HOLDEM
from misdeal_strategies.choices import Choices, weighted
from misdeal_strategies.dealing import Deck, draw_showdown
from misdeal_strategies.facts import deepest_opponent, with_chips
from misdeal_strategies.playing import Spot
from misdeal_strategies.writing import Draft, shown_by, write_request

_KINDS = weighted(
    {
        "below_minimum": 10,
        "check_facing_bet": 3,
        "over_stack": 2,
        "wrong_allin_amount": 3,
        "not_above_bet": 1,
        "board_too_early": 2,
        "wrong_player_shown": 3,
        "hand_unfinished": 1,
    }
)
_KINDS_OF_PUSHING = weighted(
    {"not_all_in": 12, "wrong_allin_amount": 3, "wrong_player_shown": 3, "hand_unfinished": 1}
)


def illegal_neighbours(spot: Spot) -> Iterator[tuple[str, Spot]]:
    """The wrong moves just beyond each edge of what the actor may do, the sharpest of each kind first."""
    hand = spot.hand
    bet, reach, least, most = hand.current_bet, hand.all_in, hand.minimum, hand.maximum
    answerable = reach > bet and hand.raise_is_answerable

    if hand.table.variant.all_in_only:
        yield from (("not_all_in", after) for after in _short_of_a_push(spot))
        yield from _wrong_all_ins(spot) if answerable or reach <= bet else ()
        return
    if answerable and not hand.open_to_actor:
        if least < reach:
            yield "not_reopened", spot.raised_to(least)
        yield "not_reopened", spot.raised_most()
    if reach > bet and not hand.opponent_has_chips and hand.rules.unanswerable_raise != "open":
        yield "no_opponent", spot.raised_most()
    may_raise = answerable and hand.open_to_actor
    if may_raise and most < reach:
        yield "over_pot_limit", spot.raised_to(most + 1)
        yield "over_pot_limit", spot.pushed()
    if may_raise and hand.rules.underraise == "reject":
        # A parser that takes only round amounts would refuse the two edges whatever its minimum.
        most_short, unit = min(least, reach) - 1, max(1, hand.table.small_blind)
        for total in dict.fromkeys((most_short, bet + 1, most_short // unit * unit)):
            if bet < total <= most_short:
                yield "below_minimum", spot.raised_to(total)
    if hand.to_call:
        yield "check_facing_bet", spot.after({"action": "check"}, 0)
    if may_raise and hand.is_within_limit(reach + 1):
        yield "over_stack", spot.after({"action": hand.opening_word, "amount": reach + 1}, reach)
    if (may_raise and most == reach) or reach <= bet:
        yield from _wrong_all_ins(spot)
    if hand.open_to_actor:
        yield "not_above_bet", spot.raised_to(min(bet, reach))
        if 1 < bet < reach:
            yield "not_above_bet", spot.raised_to(bet - 1)
    if hand.street < RIVER:
        yield "board_too_early", spot.dealt()


def _wrong_all_ins(spot: Spot) -> Iterator[tuple[str, Spot]]:
    hand, right = spot.hand, spot.hand.allin_amount()
    effective = min(right, deepest_opponent(hand))
    confusions = (hand.all_in, hand.stacks[hand.actor], hand.table.stacks[hand.actor], effective)
    for amount in dict.fromkeys((right - 1, right + 1, *confusions)):
        if amount not in (right, 0):
            yield "wrong_allin_amount", spot.after({"action": "allin", "amount": amount}, hand.all_in)


def _short_of_a_push(spot: Spot) -> Iterator[Spot]:
    """The moves that hold'em allows and all-in-or-fold does not."""
    hand = spot.hand
    if hand.can_exceed_bet and not (hand.to_call and hand.faces_an_all_in):
        yield spot.after({"action": "call" if hand.to_call else "check"}, 0)
    elif hand.to_call and len(hand.waiting) > 1:
        # The hand goes on as it would for a parser that takes this for a fold.
        yield spot.after({"action": "check"}, None)
    if hand.raise_is_answerable and hand.minimum < hand.all_in:
        yield from map(spot.raised_to, dict.fromkeys((hand.all_in - 1, hand.minimum)))


def legal_edge(choices: Choices, spot: Spot) -> Spot:
    """The legal half of a boundary pair: the exact minimum, limit or all-in, or else a call."""
    hand = spot.hand
    may_raise = hand.may_raise and hand.raise_is_answerable
    if may_raise and not hand.table.variant.all_in_only:
        if hand.minimum <= hand.all_in and choices.chance(0.35 if hand.limit == hand.maximum else 0.8):
            return spot.raised_to(hand.minimum).run_out()
        return spot.raised_most().run_out()
    return (spot.pushed() if may_raise or not hand.can_exceed_bet else spot.called()).run_out()


def wrong_decision(choices: Choices, spot: Spot) -> Draft:
    """One wrong move at a decision, or one wrong question about it."""
    hand = spot.hand
    for _ in range(3):
        kind = _draw_kind(choices, hand)
        if kind == "hand_unfinished":
            return Draft("settle", shown_by(choices, spot, *hand.live))
        if kind == "wrong_player_shown":
            break
        options = []
        for name, after in illegal_neighbours(spot):
            if name == kind:
                options.append(after)
            elif options:
                break
        if options:
            is_any = kind == "not_all_in" or choices.chance(0.4)
            return conclude(choices, choices.pick(options) if is_any else options[0])
    return Draft("decide", shown_by(choices, spot, _plausible_actor(choices, hand, hand.actor)))


def _draw_kind(choices: Choices, hand: Hand) -> str:
    if hand.table.variant.all_in_only:
        return choices.vary(_KINDS_OF_PUSHING)
    # Closed betting is rare and is what parsers get wrong, so it is nearly always tried.
    if not hand.open_to_actor and choices.chance(0.8):
        return "not_reopened"
    if hand.maximum < hand.all_in and choices.chance(0.45):
        return "over_pot_limit"
    if len(hand.waiting) == 1 and not hand.to_call and choices.chance(0.3):
        return "board_too_early"
    if not hand.opponent_has_chips and choices.chance(0.5):
        return "no_opponent"
    if 0 < hand.current_bet < hand.increment and choices.chance(0.3):
        # Less than a full bet is easily taken for no bet at all.
        return "check_facing_bet"
    if not hand.can_exceed_bet and choices.chance(0.25):
        # Engines that excuse an all-in from the minimum often forget that it must still exceed the bet.
        return "not_above_bet"
    return choices.vary(_KINDS)


def wrong_pause(choices: Choices, spot: Spot) -> Draft:
    """Something other than the board entry that is due."""
    if spot.hand.street == PREFLOP and not spot.hand.table.variant.has_blinds and choices.chance(0.6):
        return _with_a_preflop_round(choices, spot)
    hand, kind = spot.hand, choices.pick((0, 0, 0, 1, 2, 3))
    if kind == 0:
        return Draft("decide", shown_by(choices, spot, _plausible_actor(choices, hand, None)))
    if kind == 1:
        return Draft("settle", shown_by(choices, spot, *hand.live))
    dealt = spot.dealt()
    if kind == 2 and dealt.hand.waiting:
        # The street is played without its cards.
        return conclude(choices, dealt._replace(entries=spot.entries).called(), go_on=False)
    check = {"action": "check", **({"seat_no": hand.live[0]} if choices.chance(0.3) else {})}
    return conclude(choices, spot._replace(entries=(*spot.entries, check)))


def _with_a_preflop_round(choices: Choices, spot: Spot) -> Draft:
    """A bomb pot as a parser would play it that took it for hold'em, with the blinds or without."""
    table = spot.hand.table
    usual = replace(table, variant=HOLDEM)
    if choices.chance(0.5):
        usual = replace(usual, small_blind=0, big_blind=0)
    played = Spot(Hand(usual, spot.hand.rules), (), spot.board)
    while played.hand.waiting and choices.chance(0.8):
        played = played.called()
    played = played.run_out()
    played.hand.table = table
    return conclude(choices, played, go_on=False)


def wrong_run_out(choices: Choices, spot: Spot) -> Draft:
    """Betting has closed with one stack left at most, which is where parsers go on asking."""
    if (last := with_chips(spot.hand)) and choices.chance(0.7):
        return Draft("decide", shown_by(choices, spot, *last))
    return wrong_pause(choices, spot)


def wrong_ending(choices: Choices, spot: Spot) -> Draft:
    """Something more after the hand is over."""
    hand = spot.hand
    if choices.chance(0.6):
        seats = with_chips(hand)
        seat = seats[0] if seats and choices.chance(0.8) else _plausible_actor(choices, hand, None)
        if choices.chance(0.5):
            # The hand goes on as if it had another street, which after the river is a fourth board entry.
            deck, dealt = Deck(spot.board, hand.table.variant), len(hand.board)
            cards_due = spot.next_cards() or (deck.any(choices),)
            entries = (*spot.entries, {"action": "".join(cards_due)})
            spot = Spot(hand, entries, (*spot.board, *cards_due[: dealt // 5]))
        return Draft("decide", shown_by(choices, spot, seat))
    cards = draw_showdown(choices, hand)
    deck = Deck([*hand.board, *(card for held in cards.values() for card in held)], hand.table.variant)
    board = "".join(deck.any(choices) for _ in range(1 if hand.board else 3))
    extra = {"action": choices.pick(("check", "fold", board))}
    return Draft("settle", write_request(hand.table, (*spot.entries, extra), cards))


def conclude(choices: Choices, spot: Spot, *, go_on: bool = True) -> Draft:
    """Go on to a decision, or to the end if none is left, and show the cards that belong there."""
    spot = spot.run_out()
    if go_on and choices.chance(0.2):
        # A wrong move may lie anywhere in a request, not just last.
        for _ in range(choices.pick((1, 2, 3, 40))):
            if spot.hand.waiting:
                spot = spot.called().run_out()
    if spot.hand.waiting:
        return Draft("decide", shown_by(choices, spot, spot.hand.actor))
    return Draft("settle", write_request(spot.hand.table, spot.entries, draw_showdown(choices, spot.hand)))


def _plausible_actor(choices: Choices, hand: Hand, but: int | None) -> int:
    """A seat that a parser with the order wrong might ask."""
    onward = hand.table.after(hand.last_move.seat if hand.moves else hand.table.bb_seat)
    from_button = with_chips(hand)
    in_turn = [seat for seat in onward if seat in from_button]
    likely = [*in_turn[:2], *in_turn[:1], *onward[:1], *from_button[:1], choices.pick(onward)]
    return choices.pick([seat for seat in likely if seat != but] or [seat for seat in onward if seat != but])
