"""Misreadings of how pots are cut and paid."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import Strength
from misdeal_oracles.misreadings import rulebook
from misdeal_oracles.misreadings.catalogue import misreading
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.pots import Chips, Dealer, Pot

Winners = list[Sequence[int]]


def _cutting(name: str, does: str, wrong: Callable[[Dealer, Chips, list[Pot]], list[Pot]]) -> None:
    """Adds a wrong way to cut the pots. `wrong` is given the right ones."""

    @misreading(name, does, rulebook.POTS)
    class Cutting(Dealer):
        def cut(self, contributions: Chips) -> list[Pot]:
            return [pot for pot in wrong(self, contributions, super().cut(contributions)) if pot.amount]


def _winning(
    name: str, does: str, wrong: Callable[[Sequence[Pot], Winners], Winners], rule: Rule = rulebook.SPLITTING
) -> None:
    @misreading(name, does, rule)
    class Winning(Dealer):
        def winners(self, pots: Sequence[Pot], strengths: Mapping[int, Strength]) -> Winners:
            return wrong(pots, super().winners(pots, strengths))


def _odd_chips_from(name: str, does: str, order: Callable[[Hand, Sequence[int]], Sequence[int]]) -> None:
    @misreading(name, does, rulebook.ODD_CHIPS)
    class OddChips(Dealer):
        def split(self, amount: int, winners: Sequence[int]) -> dict[int, int]:
            return super().split(amount, order(self.hand, winners))


def _even_shares(name: str, does: str, share: Callable[[int, int], Any]) -> None:
    @misreading(name, does, rulebook.ODD_CHIPS)
    class Even(Dealer):
        def split(self, amount: int, winners: Sequence[int]) -> dict[int, int]:
            return dict.fromkeys(winners, share(amount, len(winners)))


def _moved_to_main_pot(pots: list[Pot], chips: Chips) -> list[Pot]:
    """Whatever part of the first `chips` of each seat lies in a side pot."""
    if not pots:
        return pots
    left, moved = {seat: each - pots[0].paid.get(seat, 0) for seat, each in chips.items()}, []
    for pot in pots[1:]:
        taken = {seat: max(0, min(each, pot.paid.get(seat, 0))) for seat, each in left.items()}
        left = {seat: left[seat] - taken[seat] for seat in left}
        moved.append(sum(taken.values()))
    return [
        pot._replace(amount=pot.amount - each) for pot, each in zip(pots, [-sum(moved), *moved], strict=True)
    ]


def _antes(hand: Hand) -> Chips:
    return hand.to_be_matched(Hand(hand.table, hand.rules).paid)


def _folded(dealer: Dealer, contributions: Chips) -> Chips:
    return {seat: chips for seat, chips in contributions.items() if seat not in dealer.hand.live}


def _layers_of(pot: Pot) -> Iterator[Pot]:
    for floor, level in pairwise(sorted({0, *pot.paid.values()})):
        paid = {seat: level - floor for seat, chips in pot.paid.items() if chips >= level}
        yield Pot(sum(paid.values()), pot.seats, paid)


_cutting(
    "pots_split_layer_by_layer",
    "also cuts pots at folded totals, which skews an even split",
    lambda dealer, chips, pots: [layer for pot in pots for layer in _layers_of(pot)],
)
_cutting(
    "no_side_pots",
    "cuts no side pot",
    lambda dealer, chips, _: [Pot(sum(chips.values()), tuple(dealer.contenders(chips)), chips)],
)
_cutting(
    "dead_money_in_main_pot",
    "puts all folded chips in the main pot",
    lambda dealer, chips, pots: _moved_to_main_pot(pots, _folded(dealer, chips)),
)
_cutting(
    "dead_money_lost",
    "leaves folded chips out of the pots",
    lambda dealer, chips, pots: [
        pot._replace(amount=pot.amount - sum(_folded(dealer, pot.paid).values())) for pot in pots
    ],
)
_cutting(
    "ante_all_in_wins_whole_antes",
    "lets a player who is all-in for part of the ante win whole antes",
    lambda dealer, _, pots: _moved_to_main_pot(pots, _antes(dealer.hand)),
)

_winning(
    "side_pot_refunded",
    "shares a side pot out among all its players",
    lambda pots, winners: [*winners[:1], *(pot.seats for pot in pots[1:])],
)
_winning(
    "side_pot_to_main_pot_winner",
    "gives the side pots to the main pot's winners",
    lambda pots, winners: winners[:1] * len(pots),
)
_winning(
    "tie_split_flat",
    "splits all the chips evenly in a tie across unequal all-ins",
    lambda pots, winners: winners[:1] * len(pots) if winners and len(winners[0]) > 1 else winners,
)
_winning(
    "first_tied_hand_wins",
    "gives a tied pot to the first of the tied hands",
    lambda _, winners: [seats[:1] for seats in winners],
    rulebook.RANKING,
)
_winning(
    "last_tied_hand_wins",
    "gives a tied pot to the last of the tied hands",
    lambda _, winners: [seats[-1:] for seats in winners],
    rulebook.RANKING,
)
_winning(
    "lowest_tied_seat_wins",
    "gives a tied pot to the lowest seat",
    lambda _, winners: [[min(seats)] for seats in winners],
    rulebook.RANKING,
)
_winning(
    "third_tied_hand_missed",
    "lets at most two hands share a pot",
    lambda _, winners: [seats[:2] for seats in winners],
    rulebook.RANKING,
)

_odd_chips_from(
    "odd_chips_by_seat_number", "gives odd chips to the lowest seats", lambda _, winners: sorted(winners)
)
_odd_chips_from(
    "odd_chips_by_listing",
    "gives odd chips in the order in which players are listed",
    lambda hand, winners: [seat for seat in hand.table.stacks if seat in winners],
)
_odd_chips_from(
    "odd_chip_starts_at_button",
    "gives the button the first odd chip",
    lambda hand, winners: sorted(winners, key=lambda seat: seat != hand.table.button),
)
_odd_chips_from(
    "odd_chips_from_the_last", "gives odd chips from the button backwards", lambda _, winners: winners[::-1]
)

_even_shares("odd_chip_lost", "gives the odd chip to nobody", lambda amount, count: amount // count)
_even_shares(
    "odd_chip_created", "rounds every share of a split pot up", lambda amount, count: -(-amount // count)
)
_even_shares(
    "shares_rounded",
    "rounds each share of a split pot by itself",
    lambda amount, count: round(amount / count),
)
_even_shares(
    "chips_split_into_fractions",
    "splits a pot into fractions of a chip",
    lambda amount, count: amount / count,
)


@misreading("all_odd_chips_to_lowest_seat", "gives all the odd chips to the lowest seat", rulebook.ODD_CHIPS)
class _AllToLowestSeat(Dealer):
    def split(self, amount: int, winners: Sequence[int]) -> dict[int, int]:
        share, odd = divmod(amount, len(winners))
        return {seat: share + odd * (seat == min(winners)) for seat in winners}


@misreading("uncalled_bet_kept", "leaves an uncalled bet in the last pot", rulebook.UNCALLED)
class _UncalledKept(Dealer):
    def uncalled(self, contributions: Chips) -> dict[int, int]:
        return {}

    def cut(self, contributions: Chips) -> list[Pot]:
        return _with_uncalled_in_last_pot(super().cut, contributions)


@misreading("best_hand_takes_every_chip", "gives the best hand every chip, uncalled ones too", rulebook.POTS)
class _TakesEveryChip(Dealer):
    def uncalled(self, contributions: Chips) -> dict[int, int]:
        return {}

    def cut(self, contributions: Chips) -> list[Pot]:
        return [Pot(sum(contributions.values()), tuple(self.contenders(contributions)), contributions)]


@misreading("uncalled_bet_is_a_pot", "makes an uncalled bet a pot of its own", rulebook.UNCALLED)
class _UncalledIsAPot(Dealer):
    def uncalled(self, contributions: Chips) -> dict[int, int]:
        return {}


@misreading(
    "refund_ignores_folded_chips", "returns chips that only folded players matched", rulebook.UNCALLED
)
class _RefundIgnoresFolded(Dealer):
    def uncalled(self, contributions: Chips) -> dict[int, int]:
        live = {seat: contributions[seat] for seat in self.hand.live}
        return super().uncalled(live if len(live) > 1 else contributions)


def _with_uncalled_in_last_pot(cut: Callable[[Chips], list[Pot]], contributions: Chips) -> list[Pot]:
    second, largest = sorted(contributions.values())[-2:]
    pots = cut({seat: min(chips, second) for seat, chips in contributions.items()})
    return [*pots[:-1], *(pot._replace(amount=pot.amount + largest - second) for pot in pots[-1:])]


@misreading(
    "pots_include_open_street", "counts this street's bets into the pots that it lists", rulebook.POTS
)
class _OpenStreet(Dealer):
    def pots_so_far(self) -> list[Pot]:
        chips = self.hand.to_be_matched(self.hand.contributions())
        return self.with_bb_ante(_with_uncalled_in_last_pot(self.cut, chips), chips)


@misreading("pots_cut_at_open_bets", "cuts the pots that it lists at this street's bets too", rulebook.POTS)
class _OpenBets(Dealer):
    def pots_so_far(self) -> list[Pot]:
        chips = self.hand.to_be_matched(self.hand.contributions())
        return self.with_bb_ante(self.cut(chips), chips)


@misreading("folded_hand_eligible", "keeps folded players in the pots", rulebook.POTS)
class _FoldedEligible(Dealer):
    def contenders(self, contributions: Chips) -> Sequence[int]:
        return self.hand.table.seats

    def winners(self, pots: Sequence[Pot], strengths: Mapping[int, Strength]) -> Winners:
        shown = self.hand.table.hole_cards if strengths else {}
        every = dict.fromkeys(self.hand.live, (0,)) | {
            seat: self.strength(cards) for seat, cards in shown.items()
        }
        return super().winners(pots, every)


@misreading("all_in_player_dropped", "leaves a player who is all-in for less out of every pot", rulebook.POTS)
class _AllInDropped(Dealer):
    def contenders(self, contributions: Chips) -> Sequence[int]:
        top = max(contributions[seat] for seat in self.hand.live)
        return [seat for seat in self.hand.live if contributions[seat] == top]


@misreading(
    "pots_merged_before_split",
    "merges pots that the same players win before it splits them",
    rulebook.SPLITTING,
)
class _Merged(Dealer):
    def shares(self, pots: Sequence[Pot], winners: Sequence[Sequence[int]]) -> list[dict[int, int]]:
        amounts = [pot.amount for pot in pots]
        for place in range(1, len(pots)):
            if winners[place] == winners[place - 1]:
                amounts[place - 1 : place + 1] = 0, amounts[place - 1] + amounts[place]
        return [self.split(amount, seats) for amount, seats in zip(amounts, winners, strict=True)]


@misreading(
    "knockout_by_main_pot_winner", "credits every knockout to the main pot's winners", rulebook.KNOCKOUTS
)
class _MainPotKnocksOut(Dealer):
    def knocked_out_by(self, winners_of_own_pots: Sequence[Sequence[int]]) -> Sequence[int]:
        return super().knocked_out_by(winners_of_own_pots[:1])


@misreading("shared_knockout_to_one_winner", "credits a shared knockout to one winner", rulebook.KNOCKOUTS)
class _OneKnocksOut(Dealer):
    def knocked_out_by(self, winners_of_own_pots: Sequence[Sequence[int]]) -> Sequence[int]:
        return super().knocked_out_by(winners_of_own_pots)[:1]
