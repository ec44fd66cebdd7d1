"""Which situations a finished hand is in."""

from collections.abc import Iterator

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import CATEGORIES, WHEELS
from misdeal_oracles.names import RIVER
from misdeal_oracles.pots import Settlement
from misdeal_strategies.facts import layer_facts, made_hands, odd_chips, widest_tie, with_chips
from misdeal_strategies.situations import games
from misdeal_strategies.situations.names import NEIGHBOURS, PAID_POTS, TIES


def ending_situations(hand: Hand, settled: Settlement) -> Iterator[str]:
    pots = settled.pots
    yield from games.of_an_ending(hand, settled)
    if settled.returned:
        yield "uncalled chips returned"
    if len(hand.live) == 1:
        yield "won without a showdown"
        return
    yield PAID_POTS[min(len(pots), 5) - 1]
    if not hand.moves:
        yield "no decision at all"
    elif not {move.seat for move in hand.moves}.issuperset(with_chips(hand)):
        yield "last player with chips not asked"
    if not hand.moves or hand.last_move.street < RIVER:
        yield "board run out with no betting"
    if "dead money" in layer_facts(hand, pots[1:]):
        yield "dead money in a side pot"
    if len(pots) > 1 and any(len(set(pot.paid.values())) > 1 for pot in pots):
        yield "dead money part-way up a layer"

    winners = [tuple(shares) for shares in settled.shares]
    if len(set(winners)) > 1:
        yield "pots with different winners"
    if ties := [tied for tied in winners if len(tied) > 1]:
        yield TIES[min(widest_tie(settled), 4)]
        if any(len(tied) > 1 for tied in winners[1:]):
            yield "tie in a side pot"
        if len(set(ties)) < len(ties):
            yield "same players tie for two pots"
        if any(len({hand.paid[seat] + hand.bets[seat] for seat in tied}) > 1 for tied in ties):
            yield "tie across unequal all-ins"
        if odd := max(odd_chips(settled)):
            yield "one odd chip" if odd == 1 else "several odd chips"
    if settled.knockouts:
        yield "knockout"
        if any(len(by) > 1 for by in settled.knockouts.values()):
            yield "knockout by several winners"
        if len(set(settled.knockouts.values())) > 1:
            yield "knockouts in different pots"
    yield from _showdown(hand, settled)


def _showdown(hand: Hand, settled: Settlement) -> Iterator[str]:
    variant, (best, *beaten) = hand.table.variant, made_hands(hand, settled)
    board = variant.made_hand(hand.board) if variant.hole_cards == 2 else None
    yield f"won with {CATEGORIES[best[0]]}"
    if best in WHEELS:
        yield "won with the wheel"
    if beaten and beaten[0][0] == best[0]:
        yield "decided within a category"
        if len(best) > 2 and beaten[0][:-1] == best[:-1]:
            yield "decided by the last card"
    if beaten and beaten[0][0] == best[0] - 1:
        yield NEIGHBOURS[beaten[0][0]]
    if beaten and beaten[-1] == board:
        yield "a board that plays is beaten"
    if not beaten and best == board:
        yield "the board plays"
