"""Playing an edited sketch into requests again."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from misdeal.checking.prefixes import reading_rules
from misdeal.shrinking.sketch import Sketch, Step
from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WORDS, Entry
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.legality import play
from misdeal_oracles.names import Op
from misdeal_oracles.objections import Matters, Objection
from misdeal_oracles.table import LAST_SEAT, NO_SEAT, Table, blind_seats
from misdeal_strategies.plain_cards import actor_cards
from misdeal_strategies.playing import Spot, resize
from misdeal_strategies.writing import Draft, write_request
from misdeal_strategies.wrong_moves import illegal_neighbours

_BOTTOMLESS = 10**30


class Mode(NamedTuple):
    by_size: bool
    """Amounts and all-in stacks follow their `Size`. Otherwise every number stays as it is."""
    by_turn: bool
    """Each step goes to whoever is to act. Otherwise players keep their own steps."""


AS_IS, BY_SIZE, BY_TURN, BY_TURN_AS_IS = (
    Mode(False, False),
    Mode(True, False),
    Mode(True, True),
    Mode(False, True),
)


def drafts_of(sketch: Sketch, mode: Mode, rules: Rules) -> Iterator[Draft]:
    """The request that the sketch now makes. An illegal one can often be finished in more than one way."""
    if len(sketch.players) < 2:
        return
    replay = _Replay(sketch, mode, reading_rules(rules))
    spot = replay.legal_part()
    if not sketch.reason:
        yield replay.concluded(spot)
        return
    wrong = (
        [after for name, after in illegal_neighbours(spot) if name == sketch.reason]
        if spot.hand.waiting
        else []
    )
    yield from (replay.concluded(after) for after in wrong[:3])
    # A parser that passes over the wrong move asks the same player again.
    if [player.name for player in sketch.players if player.cards] == [sketch.hero]:
        yield from (replay.concluded(spot._replace(entries=after.entries)) for after in wrong[:3])
    if not wrong:
        yield from replay.with_tail(spot)


def round_stack(least: int, big_blind: int) -> int:
    """The first of 10, 20, 50, 100, ... big blinds that is at least `least`."""
    stack = 10 * big_blind
    while stack * 5 < least:
        stack *= 10
    return next(stack * times for times in (1, 2, 5) if stack * times >= least)


class _Replay:
    def __init__(self, sketch: Sketch, mode: Mode, rules: Rules) -> None:
        self._sketch, self._mode, self._rules = sketch, mode, rules
        self._players = {player.seat: player for player in sketch.players}
        self._steps = list(sketch.steps)

    def legal_part(self) -> Spot:
        sketch = self._sketch
        spot = Spot(Hand(self._table(), self._rules), (), sketch.board)
        while not spot.hand.finished:
            hand = spot.hand
            self._steps = [step for step in self._steps if step.street >= hand.street]
            if not self._steps and self._has_arrived(hand):
                break
            spot = self._move(spot, self._next_step(hand)) if hand.waiting else self._deal(spot)
        return self._with_real_stacks(spot) if self._mode.by_size else spot

    def concluded(self, spot: Spot) -> Draft:
        while spot.hand.board_due:
            spot = self._deal(spot)
        hand = spot.hand
        if hand.waiting:
            return self._written("decide", spot, (hand.actor,))
        others = [seat for seat, player in self._players.items() if player.cards and seat not in hand.live]
        return self._written("settle", spot, (*(hand.live if len(hand.live) > 1 else ()), *others))

    def with_tail(self, spot: Spot) -> Iterator[Draft]:
        """The rest of the request as it was. Who would then act depends on how the parser reads it."""
        sketch, hand = self._sketch, spot.hand
        ended = spot._replace(entries=spot.entries + sketch.tail[:1])
        holders = [seat for seat, player in self._players.items() if player.cards]
        if len(holders) != 1 or sketch.op == "settle":
            yield self._written(sketch.op, ended, tuple(holders))
        if sketch.op == "decide" or sketch.tail:
            likely = dict.fromkeys((*hand.waiting[1:2], *holders[:1], *hand.live, *hand.table.seats))
            yield from (self._written("decide", ended, (seat,)) for seat in list(likely)[:4])
        if len(sketch.tail) > 1:
            yield self._written(sketch.op, spot._replace(entries=spot.entries + sketch.tail), tuple(holders))

    def _table(self) -> Table:
        sketch = self._sketch
        seats = tuple(self._players)
        sb_seat, bb_seat, straddle_seat = blind_seats(
            seats,
            dead_small_blind=sketch.dead_small_blind and len(seats) > 2,
            button_blind=sketch.button_blind,
        )
        beside = (seats[-1] + 1) % (LAST_SEAT + 1)
        order = {name: place for place, name in enumerate(sketch.listing)}
        listed = sorted(sketch.players, key=lambda player: order.get(player.name, player.seat))
        table = Table(
            big_blind=sketch.big_blind,
            small_blind=sketch.big_blind // 2 if sketch.small_blind is None else sketch.small_blind,
            ante=sketch.ante,
            bb_ante=sketch.bb_ante,
            dead_button=beside if sketch.dead_button and beside not in seats and len(seats) > 2 else NO_SEAT,
            seats=seats,
            sb_seat=sb_seat,
            bb_seat=bb_seat,
            straddle_seat=straddle_seat if sketch.straddled and len(seats) > 3 else NO_SEAT,
            post_seats=tuple(player.seat for player in sketch.players if player.name in sketch.posters),
            stacks={player.seat: player.stack for player in listed},
            variant=sketch.variant,
        )
        if self._mode.by_size:
            # Only a player who is all-in before the cards are dealt keeps a stack. Play settles the others.
            owed, acting = table.forced_bets(), {step.player for step in sketch.steps} | {sketch.hero}
            table.stacks = {
                seat: stack if stack <= owed[seat] and self._players[seat].name not in acting else _BOTTOMLESS
                for seat, stack in table.stacks.items()
            }
        return table

    def _has_arrived(self, hand: Hand) -> bool:
        sketch = self._sketch
        if sketch.op == "settle" and not sketch.reason:
            return False
        if hand.street != sketch.street:
            return hand.street > sketch.street
        if sketch.hero is None or not hand.waiting:
            return not hand.waiting
        later = [self._players[seat].name for seat in hand.waiting[1:]]
        return self._mode.by_turn or sketch.hero not in later

    def _next_step(self, hand: Hand) -> Step | None:
        name = self._players[hand.actor].name
        for index, step in enumerate(self._steps):
            if step.street == hand.street and (self._mode.by_turn or step.player == name):
                return self._steps.pop(index)
        return None

    def _move(self, spot: Spot, step: Step | None) -> Spot:
        """Make `step` as nearly as the rules allow. A player with no step checks or calls."""
        hand, seat = spot.hand.copy(), spot.hand.actor
        entry = Entry("call" if hand.to_call else "check")
        if step and (step.kind == "free fold" or (step.kind == "fold" and hand.to_call)):
            entry = Entry("fold")
        elif step and step.kind != "fold":
            total = step.size.total(hand, seat) if self._mode.by_size else step.total
            if step.all_in and self._mode.by_size and (step.kind == "raise" or hand.to_call):
                resize(hand, seat, total)
            entry = self._wager(hand, step, total) or entry
        try:
            play(hand, entry, Matters(self._rules))
        except Objection:
            return spot.called()
        raw: JsonObject = {"action": entry.word, **({"amount": entry.amount} if entry.amount else {})}
        extras = dict(step.extras) if step else {}
        if "seat_no" in extras:
            extras["seat_no"] = seat
        return Spot(hand, (*spot.entries, {**raw, **extras, **raw}), spot.board)

    def _wager(self, hand: Hand, step: Step, total: int) -> Entry | None:
        if hand.table.variant.all_in_only:
            return Entry("allin", hand.allin_amount()) if step.all_in else None
        if step.kind == "raise" and hand.may_raise:
            least = hand.minimum if self._rules.underraise == "reject" else hand.current_bet + 1
            total = hand.maximum if step.all_in else min(hand.maximum, max(total, least))
            if total < hand.all_in or not step.says_allin:
                return Entry(hand.opening_word, total)
        elif hand.can_exceed_bet or not step.says_allin:
            return None
        return Entry("allin", hand.allin_amount())

    def _deal(self, spot: Spot) -> Spot:
        dealt = spot.dealt()
        dealt.entries[-1].update(self._sketch.board_extras)
        return dealt

    def _with_real_stacks(self, spot: Spot) -> Spot:
        hand = spot.hand.copy()
        above = max(2 * hand.minimum, 2 + (hand.limit or 0) if hand.waiting else 0)
        deep = round_stack(max(hand.paid.values()) + above, hand.table.big_blind)
        hero = next((player for player in self._sketch.players if player.name == self._sketch.hero), None)
        for seat, player in self._players.items():
            if hand.table.stacks[seat] == _BOTTOMLESS:
                stands_in = hero and self._mode.by_turn and hand.waiting[:1] == (seat,)
                size = hero.last_reach if hero and stands_in else player.last_reach
                tight = size and hand.waiting and seat in hand.live
                resize(hand, seat, size.total(hand, seat) if size and tight else deep - hand.paid[seat])
        return spot._replace(hand=hand)

    def _written(self, op: Op, spot: Spot, holders: tuple[int, ...]) -> Draft:
        sketch = self._sketch
        table = spot.hand.table
        request = write_request(table, spot.entries, self._cards(op, spot, holders))
        fields = request["hand"]
        for listed in fields["players"]:
            listed.update(self._players[listed["seat_no"]].extras)
        for key in sketch.left_out:
            if fields[key] in (0, NO_SEAT, []):
                del fields[key]
        fields.update(sketch.hand_extras)
        if "small_blind" in fields:
            fields["small_blind"] = table.small_blind
        return Draft(op, {**sketch.request_extras, **request})

    def _cards(self, op: Op, spot: Spot, holders: tuple[int, ...]) -> Mapping[int, tuple[str, ...]]:
        own = {seat: player.cards for seat, player in self._players.items() if player.cards}
        if op == "decide" and len(holders) == 1:
            kept = [*own.values()][:1] if self._sketch.op == "decide" else []
            free = (
                cards
                for cards in (*kept, actor_cards(self._sketch.variant))
                if not set(cards) & set(spot.board)
            )
            own = {holders[0]: next(free, ())}
        taken = set(spot.board).union(*own.values())
        taken.update(
            text[at : at + 2] for text in _tail_boards(self._sketch) for at in range(0, len(text), 2)
        )
        variant = spot.hand.table.variant
        order = dict.fromkeys(variant.deck[8::3] + variant.deck[9::3] + variant.deck)
        spare = (card for card in order if card not in taken)
        return {seat: own.get(seat) or variant.holding(spare) for seat in holders}


def _tail_boards(sketch: Sketch) -> list[str]:
    actions = [entry.get("action") for entry in sketch.tail[:2] if isinstance(entry, dict)]
    return [action for action in actions if isinstance(action, str) and action not in WORDS]
