"""Edits that make a sketch smaller or plainer, in passes that go from the boldest to the finest."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

from misdeal.shrinking.editing import (
    ALL_MODES,
    BIG_BLINDS,
    Edits,
    in_modes,
    renumbered,
    with_player,
    with_players,
    with_step,
)
from misdeal.shrinking.pot_edits import all_in_at_once, as_short_calls, plainer_cards
from misdeal.shrinking.replaying import AS_IS, BY_SIZE, BY_TURN, round_stack
from misdeal.shrinking.sketch import Player, Size, Sketch
from misdeal_oracles.betting import Hand
from misdeal_oracles.variants import HOLDEM


def plainer_form(sketch: Sketch, hand: Hand) -> Edits:
    """Drop what is mere spelling: extra fields, listing order, seat numbers."""
    no_extras = replace(
        sketch,
        players=tuple(player._replace(extras={}) for player in sketch.players),
        request_extras={},
        hand_extras={},
    )
    bare_entries = replace(
        sketch, steps=tuple(step._replace(extras={}) for step in sketch.steps), board_extras={}
    )
    bare = replace(no_extras, steps=bare_entries.steps, board_extras={})
    yield replace(bare, left_out=(), listing=(), players=renumbered(bare.players)), AS_IS
    rank = sorted(player.seat for player in sketch.players).index(sketch.players[-1].seat)
    for edited in (bare, no_extras, bare_entries, replace(sketch, left_out=()), replace(sketch, listing=())):
        yield edited, AS_IS
    for button in (0, rank, 1):
        yield replace(sketch, players=renumbered(sketch.players, button)), AS_IS
    rising = sorted(player.seat for player in sketch.players)
    yield replace(sketch, players=tuple(p._replace(seat=rising[q.seat]) for p, q in _paired(sketch))), AS_IS


def _paired(sketch: Sketch) -> Iterator[tuple[Player, Player]]:
    return zip(sketch.players, renumbered(sketch.players), strict=True)


def plainer_game(sketch: Sketch, hand: Hand) -> Edits:
    """The hand as hold'em, if the run plays that: a bug that it has too is best shown there."""
    if sketch.variant is not HOLDEM and not sketch.button_blind:
        players = tuple(player._replace(cards=player.cards[:2]) for player in sketch.players)
        yield from in_modes(replace(sketch, variant=HOLDEM, players=players), (AS_IS, BY_SIZE))


def earlier_stop(sketch: Sketch, hand: Hand) -> Edits:
    count = len(sketch.steps)
    for kept in sorted(
        {0, count // 4, count // 2, 3 * count // 4, *range(max(0, count - 6), count)} - {count}
    ):
        step = sketch.steps[kept]
        cut = replace(sketch, steps=sketch.steps[:kept])
        if sketch.op == "settle" and not sketch.reason:
            yield cut, AS_IS
        yield replace(cut, op="decide", street=step.street, hero=step.player), AS_IS
    if sketch.reason:
        yield replace(sketch, reason="", tail=()), AS_IS


def fewer_forced_bets(sketch: Sketch, hand: Hand) -> Edits:
    antes = hand.table.antes()
    if sketch.bb_ante:
        payer = hand.table.bb_seat
        players = tuple(
            p._replace(stack=max(1, p.stack - hand.bb_ante * (p.name == payer))) for p in sketch.players
        )
        yield from in_modes(replace(sketch, bb_ante=0, players=players), (AS_IS, BY_SIZE))
    if sketch.button_blind:
        yield from in_modes(replace(sketch, button_blind=False), (BY_TURN, BY_SIZE, AS_IS))
    if sketch.dead_button:
        yield replace(sketch, dead_button=False), AS_IS
    if sketch.ante:
        players = tuple(p._replace(stack=max(1, p.stack - sketch.ante)) for p in sketch.players)
        yield from in_modes(replace(sketch, ante=0, players=players), (AS_IS, BY_SIZE))
        yield replace(sketch, ante=0), AS_IS
        yield from _short_calls_for_short_antes(sketch)
    if sketch.straddled:
        yield from in_modes(replace(sketch, straddled=False), (BY_TURN, BY_SIZE, AS_IS))
        # The straddle becomes the big blind, so that the same players face the same prices.
        doubled = replace(sketch, straddled=False, big_blind=2 * sketch.big_blind)
        yield from in_modes(with_players(doubled, (*sketch.players[1:], sketch.players[0])), (AS_IS, BY_SIZE))
    if sketch.posters or sketch.dead_small_blind or sketch.small_blind is not None:
        yield from in_modes(replace(sketch, posters=(), dead_small_blind=False, small_blind=None))
    for player in sketch.players:
        if player.stack <= (price := antes[player.name] + hand.table.largest_blind):
            for stack in (100 * sketch.big_blind, price + 1):
                yield from in_modes(with_player(sketch, player._replace(stack=stack)), (AS_IS, BY_SIZE))


def _short_calls_for_short_antes(sketch: Sketch) -> Edits:
    """An all-in on the ante is only one way to cut a pot. A call for less, seen from the flop, is another."""
    deep = [player for player in sketch.players if player.stack > sketch.ante]
    short = [
        player._replace(stack=max(1, player.stack * sketch.big_blind // (2 * sketch.ante)))
        for player in sketch.players
        if player not in deep
    ]
    for blinds in (deep, deep[::-1]) if deep and short else ():
        players = renumbered((*blinds, *short))
        yield (
            replace(sketch, ante=0, players=players, street=max(1, sketch.street), hero=blinds[0].name),
            AS_IS,
        )


def fewer_streets(sketch: Sketch, hand: Hand) -> Edits:
    streets = sorted({step.street for step in sketch.steps} | {sketch.street})
    if sketch.op == "settle" and not sketch.reason and not hand.waiting:
        yield from all_in_at_once(sketch, hand)
    for kept in reversed(streets):
        steps = [step for step in sketch.steps if step.street == kept]
        movers = {step.player for step in steps} | {sketch.hero}
        present = with_players(sketch, [player for player in sketch.players if player.name in movers])
        for street in range(kept + 1):
            moved = tuple(step._replace(street=street) for step in steps)
            for table in (present, sketch):
                yield from in_modes(replace(table, steps=moved, street=street), (BY_TURN, BY_SIZE))
            if street == 0 < kept:
                # Before the flop the big blind stands in for the opening bet, and a limp for whoever made it.
                opened = next((index for index, step in enumerate(moved) if step.kind == "raise"), 0)
                limp = moved[opened]._replace(kind="call", all_in=False, says_allin=False) if moved else None
                for start in ((), (limp,)) if limp else ():
                    yield replace(present, steps=(*start, *moved[opened + 1 :]), street=0), BY_TURN
                yield replace(present, steps=moved[opened:], street=0), BY_TURN
        if sketch.op == "decide":
            break
    for gone in streets:
        others = [step for step in sketch.steps if step.street != gone]
        if gone < sketch.street:
            shifted = tuple(step._replace(street=step.street - (step.street > gone)) for step in others)
            yield from in_modes(
                replace(sketch, steps=shifted, street=sketch.street - 1), (BY_SIZE, AS_IS, BY_TURN)
            )
        yield from in_modes(replace(sketch, steps=tuple(others)), (BY_SIZE, AS_IS))


def fewer_players(sketch: Sketch, hand: Hand) -> Edits:
    players = sketch.players
    busy = {step.player for step in sketch.steps if step.kind == "raise" or step.all_in} | {sketch.hero}
    yield from in_modes(with_players(sketch, [player for player in players if player.name in busy]))
    for player in sorted(players, key=lambda player: player.name in busy):
        rest = [each for each in players if each is not player]
        yield from in_modes(with_players(sketch, rest))
        if len(players) <= 4:
            yield from in_modes(replace(with_players(sketch, rest), steps=sketch.steps), (BY_TURN,))
            for turn in range(1, len(rest)):
                yield from in_modes(with_players(sketch, rest[turn:] + rest[:turn]), (BY_SIZE, AS_IS))
    if len(players) <= 6:
        for pair in combinations(players, 2):
            yield from in_modes(with_players(sketch, [p for p in players if p not in pair]), (BY_SIZE, AS_IS))


def fewer_steps(sketch: Sketch, hand: Hand) -> Edits:
    for width in (4, 2, 1):
        for index in range(len(sketch.steps) - width + 1):
            modes = ALL_MODES if width == 1 else (BY_TURN, BY_SIZE)
            yield from in_modes(with_step(sketch, index, replacing=width), modes)
    players = sketch.players
    for turn in range(1, len(players)):
        yield from in_modes(with_players(sketch, players[turn:] + players[:turn]), (BY_SIZE, AS_IS))


def plainer_steps(sketch: Sketch, hand: Hand) -> Edits:
    for index, step in enumerate(sketch.steps):
        quiet = step._replace(all_in=False, says_allin=False)
        options = [quiet._replace(kind="call"), quiet._replace(kind="fold"), quiet]
        if step.all_in:
            options.append(step._replace(says_allin=step.kind == "raise"))
        for option in options:
            if option != step:
                yield from in_modes(with_step(sketch, index, option), (BY_SIZE, AS_IS))
    for player in sketch.players:
        if player.last_reach:
            yield with_player(sketch, player._replace(last_reach=None)), BY_SIZE


def smaller_stakes(sketch: Sketch, hand: Hand) -> Edits:
    for big_blind in BIG_BLINDS:
        ratio = big_blind / sketch.big_blind
        scaled = replace(
            sketch,
            big_blind=big_blind,
            small_blind=sketch.small_blind and max(1, round(sketch.small_blind * ratio)),
            ante=sketch.ante and max(1, round(sketch.ante * ratio)),
            bb_ante=sketch.bb_ante and max(1, round(sketch.bb_ante * ratio)),
            players=tuple(p._replace(stack=max(1, round(p.stack * ratio))) for p in sketch.players),
            steps=tuple(step._replace(total=round(step.total * ratio)) for step in sketch.steps),
        )
        yield from in_modes(scaled, (BY_SIZE, AS_IS))
        if big_blind == sketch.big_blind:
            return
        if big_blind < sketch.big_blind:
            yield replace(sketch, big_blind=big_blind), AS_IS
        if sketch.big_blind % 2:
            yield replace(scaled, big_blind=big_blind + 1), BY_SIZE


def rounder_numbers(sketch: Sketch, hand: Hand) -> Edits:
    big_blind = sketch.big_blind
    for ante in (1, big_blind // 2, big_blind) if sketch.ante else ():
        players = tuple(p._replace(stack=max(1, p.stack - sketch.ante + ante)) for p in sketch.players)
        yield from in_modes(replace(sketch, ante=ante, players=players), (BY_SIZE, AS_IS))
    for bb_ante in (big_blind, big_blind // 2, 1) if sketch.bb_ante else ():
        yield from in_modes(replace(sketch, bb_ante=bb_ante), (BY_SIZE, AS_IS))
    yield sketch, BY_SIZE
    for index, step in enumerate(sketch.steps):
        if step.kind == "raise" or step.all_in:
            sizes = [Size("minimum"), Size("half"), Size("lift", 2), Size("reopening"), Size("call", 1)]
            for size in sizes if step.kind == "raise" else (Size("call"), Size("part", 0.5)):
                if size == step.size:
                    break
                yield with_step(sketch, index, step._replace(size=size)), BY_SIZE
    for stack in sorted({player.stack for player in sketch.players}, reverse=True):
        holders = [player for player in sketch.players if player.stack == stack]
        for rounder in _rounder(stack, big_blind):
            players = tuple(p._replace(stack=rounder) if p in holders else p for p in sketch.players)
            yield replace(sketch, players=players), AS_IS
    for index, step in enumerate(sketch.steps):
        for total in _rounder(step.total, big_blind) if step.kind == "raise" and not step.all_in else ():
            yield with_step(sketch, index, step._replace(total=total)), AS_IS


def _rounder(number: int, big_blind: int) -> list[int]:
    half, leading = max(1, big_blind // 2), 10 ** (len(str(number)) - 1)
    nearby = [number // unit * unit + up * unit for unit in (leading, big_blind, half) for up in (0, 1)]
    # Steps of 12 keep the remainder of a split two, three or four ways.
    same_remainder = [number % 12 + 12 * times for times in (0, 1, 2)]
    deep = [10 * big_blind, round_stack(number // 10, big_blind), round_stack(number, big_blind)]
    return [
        each
        for each in dict.fromkeys([*deep, half, *nearby, *same_remainder, number // 2])
        if 0 < each != number
    ]


PASSES: tuple[Callable[[Sketch, Hand], Edits], ...] = (
    plainer_form,
    plainer_game,
    earlier_stop,
    fewer_streets,
    fewer_forced_bets,
    plainer_cards,
    fewer_players,
    as_short_calls,
    smaller_stakes,
    fewer_steps,
    plainer_steps,
    rounder_numbers,
)
