"""Edits that keep a hand's pots and who wins them, and find a shorter way there."""

from dataclasses import replace
from itertools import islice, product

from misdeal.shrinking.editing import (
    BIG_BLINDS,
    Edits,
    renumbered,
    with_players,
)
from misdeal.shrinking.replaying import AS_IS
from misdeal.shrinking.sketch import Player, Size, Sketch, Step
from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import Strength
from misdeal_oracles.names import FLOP, PREFLOP, Op
from misdeal_strategies.plain_cards import actor_cards, plain_board, showdown_cards


def all_in_at_once(sketch: Sketch, hand: Hand) -> Edits:
    """The same pots from the fewest entries: everyone puts in their whole share at their first turn."""
    paid, antes = hand.contributions(), hand.table.antes()
    players = [p._replace(stack=paid[p.name]) if p.name in hand.live else p for p in sketch.players]
    live = [player for player in players if player.name in hand.live]
    street = PREFLOP if sketch.variant.has_blinds else FLOP
    shove = Step(0, street, "raise", 0, Size("minimum"), all_in=True, says_allin=True)
    fold = Step(0, street, "fold", 0, Size("call"))
    steps = [(shove if p.name in hand.live else fold)._replace(player=p.name) for p in players]
    at_once = replace(sketch, players=tuple(players), steps=tuple(steps))
    yield with_players(at_once, live), AS_IS
    yield at_once, AS_IS
    # Those who fold first raise to what they lost, so that the dead money stays where it was.
    raises = [
        Step(p.name, street, "raise", paid[p.name] - antes[p.name], fold.size)
        for p in players
        if p.name not in hand.live and paid[p.name] > antes[p.name]
    ]
    for turn in range(len(players) if raises else 0):
        yield with_players(replace(at_once, steps=(*raises, *steps)), players[turn:] + players[:turn]), AS_IS

    bare = replace(at_once, big_blind=BIG_BLINDS[0], small_blind=None, ante=0, straddled=False)
    if not sketch.variant.has_blinds or sketch.bb_ante:
        bare = replace(
            bare, ante=BIG_BLINDS[0] * (not sketch.bb_ante), bb_ante=BIG_BLINDS[0] * bool(sketch.bb_ante)
        )
    fewer = [[each for each in live if each is not gone] for gone in live] if len(live) <= 5 else []
    for kept in (live, *fewer, players):
        yield from _small_stacks(with_players(bare, kept))
    yield from _small_showdowns(bare, hand)


def _small_showdowns(shoved: Sketch, hand: Hand) -> Edits:
    """The best few hands and one more player, in each position. To drop just one changes the odd chips."""

    def strength(player: Player) -> Strength:
        is_shown = player.name in hand.live and player.cards
        return shoved.variant.strength(player.cards, shoved.board, hand.rules) if is_shown else ()

    ranked = sorted(shoved.players, key=strength, reverse=True)
    for size in range(3, min(len(ranked), 4) + 1):
        kept = [each for each in shoved.players if each in (*ranked[: size - 1], ranked[-1])]
        folded = tuple(
            step._replace(kind="fold", all_in=False) if step.player == ranked[-1].name else step
            for step in shoved.steps
        )
        for turn, steps in product(range(size), (shoved.steps, folded)):
            seated = with_players(replace(shoved, steps=steps), kept[turn:] + kept[:turn])
            yield from islice(_small_stacks(seated), 0, None, 3)


def as_short_calls(sketch: Sketch, hand: Hand) -> Edits:
    """The same layers of pots from one call each: the two deepest are the blinds, and the rest call short."""
    paid = hand.contributions()
    live = sorted(
        (each for each in sketch.players if each.name in hand.live), key=lambda each: -paid[each.name]
    )
    levels, blind = sorted({paid[each.name] for each in live[2:]}), BIG_BLINDS[0]
    if not (levels and sketch.variant.has_blinds) or sketch.reason:
        return
    short = [each._replace(stack=1 + levels.index(paid[each.name])) for each in live[2:]]
    bare = replace(sketch, big_blind=blind, small_blind=None, ante=0, straddled=False, steps=(), listing=())
    endings: tuple[tuple[Op, int], ...] = (("decide", 10 * blind), ("settle", blind))
    for op, second in endings:
        players = renumbered((live[1]._replace(stack=second), live[0]._replace(stack=10 * blind), *short))
        yield replace(bare, op=op, players=players, street=FLOP, hero=live[1].name), AS_IS


def _small_stacks(sketch: Sketch) -> Edits:
    """Small stacks, equal or in order. Odd chips depend on remainders, so several spacings are tried."""
    levels = sorted({player.stack for player in sketch.players})
    for first in (20, 25, 21):
        for gap in (0, 10, 5) if len(levels) > 1 else (0,):
            players = tuple(p._replace(stack=first + gap * levels.index(p.stack)) for p in sketch.players)
            yield replace(sketch, players=players), AS_IS


def plainer_cards(sketch: Sketch, hand: Hand) -> Edits:
    shown = [player for player in sketch.players if player.cards]
    if sketch.op == "decide" or len(hand.live) == 1:
        keeps = sketch.op == "decide" and len(shown) == 1
        plainest = actor_cards(sketch.variant) if keeps else ()
        players = tuple(p._replace(cards=p.cards and plainest) for p in sketch.players)
        yield replace(sketch, players=players, board=plain_board(sketch.variant)), AS_IS
        yield replace(sketch, players=players), AS_IS
        return
    live_only = tuple(p if p.name in hand.live else p._replace(cards=()) for p in sketch.players)
    strengths = {
        p.name: sketch.variant.strength(p.cards, sketch.board, hand.rules) for p in live_only if p.cards
    }
    best = max(strengths.values(), default=())
    # With every tie broken, then in the same order, then with all the losers alike.
    untied = {name: (*each, -place) for place, (name, each) in enumerate(strengths.items())}
    for ranking in (untied, strengths, {name: (int(each == best),) for name, each in strengths.items()}):
        if plain := showdown_cards(ranking, sketch.variant, hand.rules):
            board, cards = plain
            players = tuple(player._replace(cards=cards.get(player.name, ())) for player in sketch.players)
            yield replace(sketch, players=players, board=board), AS_IS
    yield replace(sketch, players=live_only), AS_IS
