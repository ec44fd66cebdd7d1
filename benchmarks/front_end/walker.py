"""The walk from a request to its decision node. A fault is a branch guarded by its name."""

import re
from dataclasses import dataclass, field
from typing import Any

from front_end.fields import get, need

STREETS = ("preflop", "flop", "turn", "river")
CARD = "[2-9TJQKA][cdhs]"
RING = ("SB", "BB", "UTG", "UTG1", "MP", "LJ", "HJ", "CO", "BTN")
POT_TYPES = ("limped", "single-raised", "three-bet", "four-bet")


def position_names(count: int) -> tuple[str, ...]:
    """Positions from the button's left round to the button."""
    return ("BB", "BTN") if count == 2 else RING[:2] + RING[len(RING) - count + 2 :]


@dataclass(eq=False)
class Seat:
    no: int
    start: int
    behind: int
    hero: bool
    position: str = ""
    bet: int = 0
    blind: int = 0
    folded: bool = False
    allin: bool = False
    last: str = ""  # The last move on this street: x, c, f or r.
    mark: int | None = None  # The street's level just after that move.
    was_locked: bool = False

    @property
    def reach(self) -> int:
        """The largest street total that this player can make."""
        return self.bet + self.behind


@dataclass
class Street:
    index: int
    increment: int
    level: int = 0
    full_level: int = 0  # The level after the last full bet or raise.
    raises: int = 0
    aggressor: Seat | None = None
    line: str = ""
    pending: list[Seat] = field(default_factory=list)


class Walker:
    """Walks from the root of the game tree to the node that a request describes."""

    def __init__(self, hand: dict[str, Any], faults: frozenset[str]) -> None:
        self.on = faults.__contains__
        self.seen: set[str] = set()
        self.pot = 0
        self.history: list[Street] = []
        self.flop_field = 0
        self.read_table(hand)
        self.post_forced_bets()

    # The table

    def read_table(self, hand: dict[str, Any]) -> None:
        self.bb, self.ante = get(hand, "big_blind", int), get(hand, "ante", int, 0)
        need(self.bb > 0 and self.bb % 2 == 0 and self.ante >= 0, "bad stakes")
        need(get(hand, "small_blind", int, self.bb // 2) == self.bb // 2, "bad small blind")
        need(not get(hand, "post_seats", list, []), "posts are not solved")
        by_number: dict[int, Seat] = {}
        for player in get(hand, "players", list):
            no, stack = get(player, "seat_no", int), get(player, "stack", int)
            need(0 <= no <= 8 and no not in by_number and stack > 0, "bad seat or stack")
            by_number[no] = Seat(no, stack, stack, "hole_cards" in player)
            if by_number[no].hero:
                self.see(get(player, "hole_cards", str), 2)
        self.button = get(hand, "dealer_seat", int)
        need(len(by_number) >= 2 and self.button in by_number, "no button, or too few players")
        self.seats = sorted(by_number.values(), key=lambda s: (s.no - self.button - 1) % 9)
        for seat, name in zip(self.seats, position_names(len(self.seats)), strict=False):
            seat.position = name
        self.heads_up = len(self.seats) == 2
        named = [get(hand, "sb_seat", int), get(hand, "bb_seat", int)]
        straddle = get(hand, "straddle_seat", int, -1)
        self.straddled = straddle != -1
        if self.straddled:
            need(len(self.seats) >= 4, "too few players for a straddle")
            named.append(straddle)
        self.blinds = self.seats[::-1] if self.heads_up else self.seats[: len(named)]
        need([s.no for s in self.blinds] == named, "the blinds are out of place")
        self.unit = self.bb * 2 if self.straddled else self.bb

    def see(self, text: str, count: int) -> None:
        need(re.fullmatch(f"(?:{CARD}){{{count}}}", text), f"not {count} card(s): {text!r}")
        cards = set(re.findall(CARD, text))
        need(len(cards) == count and not cards & self.seen, "a card is repeated")
        self.seen |= cards

    def take(self, seat: Seat, chips: int) -> int:
        chips = min(chips, seat.behind)
        seat.behind -= chips
        seat.allin = seat.behind == 0
        self.pot += chips
        return chips

    def post_forced_bets(self) -> None:
        on = self.on
        owed = dict(zip(self.blinds, (self.bb // 2, self.bb, self.bb * 2), strict=False))
        for seat in self.seats:
            blind = owed.get(seat, 0)
            if on("blind_before_ante"):
                seat.blind = self.take(seat, blind)
                ante = self.take(seat, self.ante)
            else:
                ante = self.take(seat, self.ante)
                seat.blind = self.take(seat, blind)
            seat.bet = seat.blind
            if on("blinds_keep_their_ante") and blind and not seat.allin:
                seat.behind = seat.start - seat.blind
            if on("ante_allin_unmarked") and not blind:
                seat.allin = False
            if on("exact_blind_unmarked") and blind and seat.blind == blind:
                seat.allin = False
            if on("short_ante_full_in_pot"):
                self.pot += self.ante - ante
        if on("short_small_blind_refused"):
            need(self.blinds[0].blind == self.bb // 2, "the small blind is not covered")
        street = self.street = Street(0, self.unit, self.unit, self.unit)
        if on("short_blind_sets_price"):
            street.level = street.full_level = max(s.blind for s in self.blinds) or self.unit
        if on("short_blind_sets_increment"):
            street.increment = self.blinds[-1].blind or self.unit
        if on("straddle_increment_is_bb"):
            street.increment = self.bb
        street.pending = [s for s in self.after(self.blinds[-1]) if not s.allin]
        self.close_if_done()

    # What the solver knows about a node

    @property
    def live(self) -> list[Seat]:
        return [s for s in self.seats if not s.folded]

    @property
    def active(self) -> list[Seat]:
        return [s for s in self.live if not s.allin]

    @property
    def in_position(self) -> Seat | None:
        return self.active[-1] if self.active else None

    @property
    def pot_type(self) -> str:
        return POT_TYPES[min([*self.history, self.street][0].raises, 3)]

    def after(self, seat: Seat) -> list[Seat]:
        """The live players clockwise from this seat's left, ending with the seat itself."""
        cut = self.seats.index(seat) + 1
        return [s for s in self.seats[cut:] + self.seats[:cut] if not s.folded]

    def effective(self, seat: Seat) -> int:
        """The largest street total that this player can make and an opponent can match."""
        return min(seat.reach, max(s.reach for s in self.live if s is not seat))

    # Order of play

    def postflop_order(self) -> list[Seat]:
        on, order = self.on, self.live
        if on("hu_button_leads") and self.heads_up:
            order.reverse()
        if on("blind_battle_as_hu") and [s.position for s in order] == ["SB", "BB"]:
            order.reverse()
        if on("oop_by_seat_number") and len(order) == 2 and not self.heads_up:
            order.sort(key=lambda s: s.no)
        if on("straddle_shifts_postflop") and not self.heads_up:
            order = self.after(self.seats[self.seats.index(self.blinds[-2]) - 1])
        if on("full_ring_order_swapped"):
            table = ("SB", "BB", "UTG", "UTG1", "LJ", "MP", "HJ", "CO", "BTN")
            order.sort(key=lambda s: table.index(s.position))
        if on("allin_holds_position") and order[-1].allin:
            order = self.after(self.blinds[-1])
        if on("positions_ignore_gaps"):
            order.sort(key=lambda s: (s.no - self.button - 1) % len(self.seats))
        if on("allin_leader_asked"):
            return order[:1] + [s for s in order[1:] if not s.allin]
        return [s for s in order if not s.allin]

    def replies(self, raiser: Seat, full: bool) -> list[Seat]:
        """Who must answer a bet or raise, in order. Called before the street records it."""
        on, street = self.on, self.street
        others = self.after(raiser)[:-1]
        queue = [s for s in others if not s.allin]
        if on("second_allin_not_skipped"):
            queue = [s for i, s in enumerate(others) if not s.allin or (i and others[i - 1].allin)]
        if on("raise_restarts_from_oop") and street.index and street.level:
            queue.sort(key=self.seats.index)
        if on("check_raise_to_bettor") and raiser.last == "x":
            queue.sort(key=lambda s: s is not street.aggressor)
        if on("four_bet_drops_callers") and not street.index and self.pot_type == "three-bet":
            queue = [s for s in queue if s.last != "c"]
        if on("short_allin_not_requeued") and not full and street.level:
            queue = [s for s in queue if s in street.pending]
        return queue

    def close_if_done(self) -> None:
        on, street, live, active = self.on, self.street, self.live, self.active
        if len(live) == 1 or not active:
            street.pending = []
        elif len(active) == 1:
            lone = active[0]
            bets = [s.bet for s in live if s is not lone]
            if on("lone_stack_asked") and street.index and not street.line and len(bets) > 1:
                return
            if on("bb_asked_behind_allin") and not street.index and lone.position == "BB":
                return
            if on("lone_stack_vs_smallest"):
                bets = [min([bet for bet in bets if bet], default=0)]
            if lone.bet >= max(bets):
                street.pending = []

    def close_early(self, seat: Seat) -> None:
        """Shortcuts that read the end of a round from the line."""
        on, street = self.on, self.street
        move, limped = seat.last, not street.index and self.pot_type == "limped"
        if on("straddle_has_no_option") and limped and self.straddled:
            street.pending = [s for s in street.pending if s is not self.blinds[-1]]
        if (
            on("sb_complete_closes")
            and limped
            and re.fullmatch("f+c", street.line)
            and seat.position == "SB"
            and not self.straddled
        ):
            street.pending = []
        if on("allin_limp_kills_option") and limped and move == "c" and seat.allin:
            street.pending = [s for s in street.pending if s is not self.blinds[-1]]
        if (
            on("checks_count_flop_field")
            and street.index
            and not street.level
            and not street.pending
            and len(street.line) < self.flop_field
        ):
            street.pending = self.postflop_order()
        if on("ip_call_closes") and street.index and move == "c" and seat is self.in_position:
            street.pending = []
        if on("call_for_less_closes") and move == "c" and street.raises and seat.bet < street.level:
            street.pending = []
        if on("fold_to_two_closes") and street.index and move == "f" and len(self.live) == 2:
            street.pending = []

    # Raising

    def is_open_to(self, seat: Seat) -> bool:
        on, street, mark = self.on, self.street, seat.mark
        short_on_top = street.level > street.full_level
        if on("lock_survives_street") and seat.was_locked and street.level:
            return False
        if (
            on("posting_counts_for_reopen")
            and mark is None
            and not street.index
            and seat.blind
            and street.raises
        ):
            mark = self.unit
        if mark is None:
            return not (on("short_allin_locks_unacted") and short_on_top and street.full_level)
        if on("checker_may_raise_short") and seat.last == "x":
            return True
        if on("only_aggressor_locked") and seat.last == "c":
            return True
        if on("short_cancels_full_raise") and short_on_top and street.full_level > mark:
            return False
        if on("short_allins_never_add") and street.full_level <= mark:
            return False
        if on("reopen_sum_is_shared"):
            mark = min(mark, street.full_level)
        risen = street.level - mark
        if on("half_raise_reopens"):
            return 2 * risen >= street.increment
        if on("exact_allin_no_reopen") and street.aggressor and street.aggressor.allin:
            return risen > street.increment
        return risen >= street.increment

    def has_room(self, seat: Seat) -> bool:
        """Both this player and some opponent can put in more than the current bet."""
        on, street = self.on, self.street
        if on("no_raise_over_allin") and street.index and street.aggressor and street.aggressor.allin:
            return False
        rivals = [s for s in (self.seats if on("folded_stack_is_opponent") else self.live) if s is not seat]
        cover = max(s.behind if on("opponent_cover_uses_behind") else s.reach for s in rivals)
        return min(seat.reach, cover) > street.level

    def minimum(self, seat: Seat) -> int:
        """The smallest full bet or raise, whether or not the stack allows it."""
        on, street = self.on, self.street
        least = street.level + street.increment
        if on("ante_in_min_open") and not street.index and not street.raises:
            least += self.ante
        if on("min_from_last_full_bet") and street.full_level:
            least = max(street.full_level + street.increment, street.level + 1)
        if on("short_bet_may_be_completed") and street.index and 0 < street.level < self.unit:
            least = self.unit
        if on("min_check_raise_refused") and seat.last == "x":
            least += 1
        if on("min_capped_by_effective"):
            least = min(least, self.effective(seat))
        if on("tree_caps_raises") and street.raises >= (4 if street.index else 3):
            least = max(least, seat.reach)
        return least

    def check_size(self, seat: Seat, word: str, total: int) -> None:
        on, street = self.on, self.street
        most, whole = seat.reach, total == seat.reach
        if word != "allin":
            if on("max_is_effective_stack") and not whole:
                most = self.effective(seat)
            if on("max_ignores_past_streets"):
                most = seat.start - self.ante
            if on("max_ignores_own_bet"):
                most = seat.behind
        if on("allin_test_uses_behind") and total >= seat.behind:
            whole = True
        if on("short_raise_word_refused") and word == "raise":
            whole = False
        if on("short_allin_bet_refused") and not street.level:
            whole = False
        need(street.level < total <= most, "the size is out of range")
        need(whole or total >= self.minimum(seat), "the size is under the minimum")

    def next_increment(self, seat: Seat, total: int) -> int:
        on, street = self.on, self.street
        lift = total - street.level
        if lift < street.increment:
            return lift if on("short_allin_sets_increment") else street.increment
        if on("full_allin_keeps_increment") and total == seat.reach:
            return street.increment
        if on("increment_frozen_at_open") and not street.index and self.pot_type != "limped":
            return street.increment
        if on("reraise_increment_is_chips") and seat.last == "r":
            return total - seat.bet
        if on("blind_raise_increment_low") and not street.index and not seat.last:
            return max(street.increment, lift - seat.blind)
        return lift

    # Edges

    def raise_edge(self, seat: Seat, word: str, total: int) -> None:
        on, street = self.on, self.street
        need(self.is_open_to(seat) or (on("allin_word_skips_lock") and word == "allin"), "not reopened")
        need(self.has_room(seat), "no room to raise")
        self.check_size(seat, word, total)
        full = total - street.level >= street.increment
        street.pending = self.replies(seat, full)
        street.increment = self.next_increment(seat, total)
        street.level, street.aggressor = total, seat
        street.raises += 1
        if full:
            street.full_level = total
        seat.bet += self.take(seat, total - seat.bet)
        if on("raise_word_allin_unmarked") and word != "allin":
            seat.allin = False
        if on("crumbs_count_as_allin") and seat.behind < self.bb:
            seat.allin = True

    def call_edge(self, seat: Seat, word: str) -> None:
        on, street = self.on, self.street
        price = street.level - seat.bet
        need(price > 0, "nothing to call")
        if on("short_call_refused") and word == "call":
            need(price <= seat.behind, "not enough chips to call")
        if on("allin_call_needs_rights") and word == "allin":
            need(self.is_open_to(seat), "not reopened")
        if not self.is_open_to(seat):
            seat.was_locked = True
        paid = self.take(seat, price)
        seat.bet += paid
        if on("cold_call_pays_blind_twice") and not street.index and street.raises == 2 and not seat.last:
            self.take(seat, seat.blind)
        if on("short_call_full_in_pot") and word == "call":
            self.pot += price - paid
        if on("exact_call_unmarked") and word == "call" and paid == price:
            seat.allin = False
        if on("call_for_less_lowers_bet") and word == "allin":
            street.level = seat.bet
        if on("call_resets_increment"):
            street.increment = self.unit

    def player_edge(self, word: str, entry: dict[str, Any]) -> None:
        on, street = self.on, self.street
        seat = street.pending.pop(0)
        need(get(entry, "seat_no", int, seat.no) == seat.no, "out of turn")
        if word in ("bet", "raise", "allin"):
            total = get(entry, "amount", int)
            if word == "allin":
                if on("allin_for_effective") and total == self.effective(seat) > street.level:
                    total = seat.reach
                need(total == seat.reach, "allin is not for the stack")
            else:
                need((word == "raise") == (street.level > 0), "bet and raise are mixed up")
            move = "c" if word == "allin" and total <= street.level else "r"
        else:
            need(word in ("fold", "check", "call"), f"not a move: {word!r}")
            need(get(entry, "amount", int, 0) == 0, "an amount on a passive move")
            move = "x" if word == "check" else word[0]
        if move == "r":
            self.raise_edge(seat, word, total)
        elif move == "c":
            self.call_edge(seat, word)
        else:
            need((move == "f") == (seat.bet < street.level), f"cannot {word} here")
            seat.folded = move == "f"
        if not (on("call_keeps_old_mark") and move == "c" and seat.mark is not None):
            seat.mark = street.level
        seat.last = move
        street.line += move
        self.close_early(seat)
        self.close_if_done()

    def chance_edge(self, cards: str, entry: dict[str, Any]) -> None:
        on, old = self.on, self.street
        need(old.index < 3, "the hand is over")
        need(get(entry, "seat_no", int, -1) == -1 and get(entry, "amount", int, 0) == 0, "bad board entry")
        self.see(cards, 1 if old.index else 3)
        self.history.append(old)
        street = self.street = Street(old.index + 1, self.unit)
        if on("straddle_forgotten_postflop"):
            street.increment = self.bb
        if on("side_pot_keeps_increment") and any(s.allin and s.last for s in self.live):
            street.increment = old.increment
        for seat in self.seats:
            seat.bet, seat.last, seat.mark = 0, "", None
        if not old.index:
            self.flop_field = len(self.active)
            self.flop_effective = min(s.behind for s in self.live)
        street.pending = self.postflop_order()
        if on("no_side_pot_betting") and not self.flop_effective:
            street.pending = []
        self.close_if_done()

    def step(self, entry: Any) -> None:
        word, street = get(entry, "action", str), self.street
        need(len(self.live) > 1, "the hand is over")
        if self.on("board_cuts_checks_short") and re.match(CARD, word) and street.line.endswith("x"):
            street.pending = []
        if street.pending:
            self.player_edge(word, entry)
        else:
            self.chance_edge(word, entry)

    def decision(self) -> dict[str, Any]:
        on, street = self.on, self.street
        need(street.pending, "not a decision node")
        seat = street.pending[0]
        need([s for s in self.seats if s.hero] == [seat], "the hole cards are not the actor's alone")
        may_raise = self.is_open_to(seat) and self.has_room(seat)
        if on("short_stack_gets_no_raise") and seat.reach < self.minimum(seat):
            may_raise = False
        price = street.level - seat.bet
        return {
            "status": "ok",
            "street": STREETS[street.index],
            "actor": seat.no,
            "to_call": price if on("to_call_uncapped") else min(price, seat.behind),
            "min_raise_to": min(self.minimum(seat), seat.reach) if may_raise else None,
            "max_raise_to": seat.reach if may_raise else None,
            "pot": self.pot,
        }
