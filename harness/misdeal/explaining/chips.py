"""Where the chips are, in words: each stack, each layer of the pot, and who is paid."""

from collections.abc import Iterable, Mapping
from itertools import combinations, zip_longest

from misdeal.explaining.layout import counted, listed
from misdeal.explaining.story import name, name_and_seat, names
from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import CATEGORIES, FULL_HOUSE, PAIR, QUADS, RANKS, TRIPS, TWO_PAIR, Strength
from misdeal_oracles.pots import Dealer, Settlement

_SETS = {PAIR: (2,), TWO_PAIR: (2, 2), TRIPS: (3,), FULL_HOUSE: (3, 2), QUADS: (4,)}


def pot_name(index: int) -> str:
    return f"Side pot {index}" if index else "Main pot"


def hand_name(hand: Hand, strength: Strength) -> str:
    category, *values = hand.table.variant.as_made(strength, hand.rules)
    sets = zip_longest(values, _SETS.get(category, ()), fillvalue=1)
    ranks = " ".join(RANKS[value - 2] * count for value, count in sets)
    return f"{CATEGORIES[category]} ({ranks}{' high' * (len(values) == 1)})"


def _shown(hand: Hand, seat: int, strength: Strength) -> str:
    """A player's cards. In Omaha, with the two that play."""
    cards, dealer = hand.table.hole_cards[seat], Dealer(hand)
    playing = (
        f", playing {''.join(two)}" for two in combinations(cards, 2) if dealer.strength(two) == strength
    )
    return f"{''.join(cards)}{next(playing) if len(cards) > 2 else ''}: {hand_name(hand, strength)}"


def payers(hand: Hand, paid: Mapping[int, int]) -> str:
    return " + ".join(
        f"{name(hand, seat)} {chips}{'' if seat in hand.live else ' (folded)'}"
        for seat, chips in paid.items()
        if chips
    )


def winners(hand: Hand, shares: Mapping[int, int]) -> str:
    if len(shares) == 1:
        return f"won by {names(hand, shares)}"
    split = "split: " + ", ".join(f"{name(hand, seat)} {chips}" for seat, chips in shares.items())
    least = min(shares.values())
    if not (odd := sum(shares.values()) - least * len(shares)):
        return split
    lucky = names(hand, (seat for seat, chips in shares.items() if chips > least))
    return f"{split}; {counted(odd, 'odd chip')} to {lucky}, first from the button's left"


def layers(hand: Hand, ruling: Ruling) -> list[str]:
    """Each pot: who paid, who is eligible and, once it is settled, who won."""
    settled = ruling.settlement if ruling.op == "settle" else None
    lines = _before_the_pots(hand, settled) if settled else []
    for index, pot in enumerate(settled.pots if settled else Dealer(hand).pots_so_far()):
        lines.append(f"{pot_name(index)}: {pot.amount} = {payers(hand, pot.paid)}")
        lines.append(f"  eligible: {', '.join(name_and_seat(hand, seat) for seat in pot.seats)}")
        if hand.bb_ante and not index:
            lines.append(f"  the big-blind ante of {hand.bb_ante} is in it, as dead money")
        if settled:
            lines.append(f"  {winners(hand, settled.shares[index])}")
    if not settled and any(hand.bets.values()):
        lines.append(f"This street's bets, {sum(hand.bets.values())} in all, are in no pot yet.")
    return lines or ["Nobody has paid into a pot yet."]


def _before_the_pots(hand: Hand, settled: Settlement) -> list[str]:
    shown = [
        f"{name(hand, seat)} shows {_shown(hand, seat, strength)}"
        for seat, strength in settled.strengths.items()
    ]
    return shown + [
        f"{name(hand, seat)} takes back {chips} that nobody called."
        for seat, chips in settled.returned.items()
    ]


def whole_pot(hand: Hand) -> str:
    return f"The pot is every chip put in so far: {payers(hand, hand.contributions())} = {hand.pot}."


def stack_sums(hand: Hand, ruling: Ruling, seats: Iterable[int]) -> list[str]:
    """How each of `seats` gets from its starting stack to what the ruling gives it."""
    lines = []
    for seat in seats:
        if ruling.op == "settle":
            settled = ruling.settlement
            won = sum(shares.get(seat, 0) for shares in settled.shares)
            terms = [
                ("-", hand.contributions()[seat], "put in"),
                ("+", settled.returned.get(seat, 0), "returned"),
                ("+", won, "won"),
            ]
        else:
            terms = [("-", hand.paid[seat], "already in the pots"), ("-", hand.bets[seat], "on this street")]
        changes = "".join(f" {sign} {chips} {why}" for sign, chips, why in terms if chips)
        result = f" = {ruling.field('stacks')[str(seat)]}" if changes else ", untouched"
        lines.append(f"{name_and_seat(hand, seat)} has {hand.table.stacks[seat]}{changes}{result}.")
    return lines


def knockouts(hand: Hand, ruling: Ruling) -> str:
    busted = [
        f"{name_and_seat(hand, seat)} is knocked out by {listed(name_and_seat(hand, each) for each in by)}."
        for seat, by in ruling.settlement.knockouts.items()
    ]
    return " ".join(busted) or "Everyone has chips left, so nobody is knocked out."
