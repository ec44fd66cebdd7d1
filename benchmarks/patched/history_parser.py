"""A no-limit hold'em request parser that keeps a log of each street and works everything out from it."""

import re
from typing import Any, NamedTuple

CARD = "[2-9TJQKA][cdhs]"
NAMES = ("preflop", "flop", "turn", "river")


class Refusal(ValueError):
    """Why a request cannot be answered."""


class Move(NamedTuple):
    seat: int
    kind: str  # blind, fold, check, call or raise
    to: int  # the seat's total on the street afterwards
    price: int  # the current bet afterwards


def field(source: Any, key: str, kind: type, default: Any = None) -> Any:
    value = source.get(key, default) if isinstance(source, dict) else None
    if type(value) is not kind:
        raise Refusal(f"{key} is missing or of the wrong type")
    return value


def run_top(values: list[int]) -> int:
    """The top card of the best straight, or 0."""
    held = set(values) | ({1} if 14 in values else set())
    return next((top for top in range(14, 4, -1) if held >= set(range(top - 4, top + 1))), 0)


def hand_value(cards: list[str]) -> list[int]:
    cards = sorted(cards, key=lambda c: "AKQJT98765432".index(c[0]))
    values = ["..23456789TJQKA".index(c[0]) for c in cards]
    suited = max(([v for v, c in zip(values, cards, strict=True) if c[1] == s] for s in "cdhs"), key=len)
    grouped = sorted(values, key=values.count, reverse=True)
    most = values.count(grouped[0])
    paired = values.count(grouped[most]) >= 2
    if len(suited) >= 5 and run_top(suited):
        return [8, run_top(suited)]
    if most == 4:
        return [7, grouped[0], max(grouped[4:])]
    if most == 3 and paired:
        return [6, grouped[0], grouped[3]]
    if len(suited) >= 5:
        return [5, *suited[:5]]
    if run_top(values):
        return [4, run_top(values)]
    if most == 2 and paired:
        return [2, grouped[0], grouped[2], max(grouped[4:])]
    return [{3: 3, 2: 1, 1: 0}[most], *grouped[:5]]


class Hand:
    def __init__(self, data: dict[str, Any]) -> None:
        self.bb: int = field(data, "big_blind", int)
        self.ante: int = field(data, "ante", int, 0)
        if self.bb < 2 or self.bb % 2 or self.ante < 0 or field(data, "post_seats", list, []):
            raise Refusal("bad forced bets")
        if field(data, "small_blind", int, self.bb // 2) * 2 != self.bb:
            raise Refusal("the small blind is half the big blind")
        self.start: dict[int, int] = {}
        self.holes: dict[int, list[str]] = {}
        for player in field(data, "players", list):
            seat, stack = field(player, "seat_no", int), field(player, "stack", int)
            if seat in self.start or not 0 <= seat <= 8 or stack < 1:
                raise Refusal("bad seat or stack")
            self.start[seat] = stack
            if text := field(player, "hole_cards", str, ""):
                if not re.fullmatch(CARD * 2, text):
                    raise Refusal("bad hole cards")
                self.holes[seat] = [text[:2], text[2:]]
        self.dealer: int = field(data, "dealer_seat", int)
        if len(self.start) < 2 or self.dealer not in self.start:
            raise Refusal("bad table")
        ring = self.clockwise(self.dealer)
        blinds = [field(data, "sb_seat", int), field(data, "bb_seat", int)]
        if (straddler := field(data, "straddle_seat", int, -1)) != -1:
            if len(ring) < 4:
                raise Refusal("a straddle needs four players")
            blinds.append(straddler)
        if blinds != (ring[::-1] if len(ring) == 2 else ring[: len(blinds)]):
            raise Refusal("blinds out of position")
        self.board: list[str] = []
        self.streets: list[list[Move]] = [[]]
        for seat, size in zip(blinds, (self.bb // 2, self.bb, self.bb * 2), strict=False):
            self.log.append(Move(seat, "blind", min(size, self.behind(seat)), size))
            self.unit: int = size

    @property
    def log(self) -> list[Move]:
        return self.streets[-1]

    def clockwise(self, origin: int) -> list[int]:
        return sorted(self.start, key=lambda s: (s - origin - 1) % 9)

    def wager(self, seat: int, street: int = -1) -> int:
        return max((m.to for m in self.streets[street] if m.seat == seat), default=0)

    def spent(self, seat: int) -> int:
        return min(self.ante, self.start[seat]) + sum(self.wager(seat, n) for n in range(len(self.streets)))

    def behind(self, seat: int) -> int:
        return self.start[seat] - self.spent(seat)

    def reach(self, seat: int) -> int:
        return self.wager(seat) + self.behind(seat)

    def contenders(self) -> list[int]:
        out = {m.seat for log in self.streets for m in log if m.kind == "fold"}
        return [s for s in self.clockwise(self.dealer) if s not in out]

    def price(self) -> int:
        return self.log[-1].price if self.log else 0

    def step(self) -> int:
        """The size of the street's last full bet or raise."""
        step, level = self.unit, 0
        for move in self.log:
            if move.kind == "raise" and move.price - level >= step:
                step = move.price - level
            level = move.price
        return step

    def minimum(self) -> int:
        return self.price() + self.step()

    def turns(self, seat: int) -> list[Move]:
        return [m for m in self.log if m.seat == seat and m.kind != "blind"]

    def reopened(self, seat: int) -> bool:
        mine = self.turns(seat)
        if not mine:
            return True
        return self.price() - mine[-1].price >= self.step()

    def may_raise(self, seat: int) -> bool:
        answerable = any(self.behind(s) for s in self.contenders() if s != seat)
        return answerable and self.reach(seat) > self.price() and self.reopened(seat)

    def actor(self) -> int | None:
        alive = self.contenders()
        able = [s for s in alive if self.behind(s) > 0]
        if len(alive) < 2:
            return None
        if len(able) == 1 and all(self.wager(s) <= self.wager(able[0]) for s in alive):
            return None
        previous = self.log[-1].seat if self.log else self.dealer
        for seat in self.clockwise(previous):
            if seat in able and (not self.turns(seat) or self.wager(seat) < self.price()):
                return seat
        return None

    def apply(self, entry: Any) -> None:
        action, seat = field(entry, "action", str), self.actor()
        if seat is None:
            due = 3 if len(self.streets) == 1 else 1
            if len(self.contenders()) < 2 or len(self.streets) == 4:
                raise Refusal("entry after the end of the hand")
            if not re.fullmatch(CARD * due, action):
                raise Refusal("board cards expected")
            self.board += re.findall(CARD, action)
            self.streets.append([])
            return
        price, held, reach = self.price(), self.wager(seat), self.reach(seat)
        if action == "check" and held < price:
            raise Refusal("check facing a bet")
        if action in ("fold", "check"):
            self.log.append(Move(seat, action, held, price))
        elif action == "call":
            self.log.append(Move(seat, "call", min(price, reach), price))
        elif action in ("bet", "raise", "allin"):
            to = field(entry, "amount", int)
            if to > reach or (action == "allin" and to != reach):
                raise Refusal("amount does not fit the stack")
            if action == "allin" and to <= price:
                self.log.append(Move(seat, "call", to, price))
                return
            if not self.may_raise(seat):
                raise Refusal("raising is not open to this player")
            if to < self.minimum() and to != reach:
                raise Refusal("raise too small")
            self.log.append(Move(seat, "raise", to, to))
        else:
            raise Refusal("a player's action expected")


def decision(hand: Hand) -> dict[str, Any]:
    seat = hand.actor()
    if seat is None or set(hand.holes) != {seat}:
        raise Refusal("the hole cards are not those of a player to act")
    allowed = hand.may_raise(seat)
    return {
        "status": "ok",
        "street": NAMES[len(hand.streets) - 1],
        "actor": seat,
        "to_call": min(hand.price(), hand.reach(seat)) - hand.wager(seat),
        "min_raise_to": min(hand.minimum(), hand.reach(seat)) if allowed else None,
        "max_raise_to": hand.reach(seat) if allowed else None,
        "pot": sum(hand.spent(s) for s in hand.start),
        "stacks": {str(s): hand.behind(s) for s in hand.start},
        "bets": {str(s): hand.wager(s) for s in hand.start},
    }


def payout(hand: Hand) -> dict[str, Any]:
    alive = hand.contenders()
    values: dict[int, list[int]] = {s: [] for s in alive}
    if len(alive) > 1:
        if hand.actor() is not None or len(hand.board) < 5 or not set(alive) <= set(hand.holes):
            raise Refusal("no complete showdown")
        values = {s: hand_value(hand.holes[s] + hand.board) for s in alive}
    matched = sorted(hand.spent(s) for s in hand.start)[-2]
    left = {s: min(hand.spent(s), matched) for s in hand.start}
    final = {s: hand.start[s] - left[s] for s in hand.start}
    while eligible := [s for s in alive if left[s] > 0]:
        cap = min(left[s] for s in eligible)
        chips = sum(min(cap, n) for n in left.values())
        left = {s: max(n - cap, 0) for s, n in left.items()}
        top = max(values[s] for s in eligible)
        takers = [s for s in eligible if values[s] == top]
        for s in takers:
            final[s] += chips // len(takers)
        for s in takers[: chips % len(takers)]:
            final[s] += 1
    return {"status": "ok", "stacks": {str(s): n for s, n in final.items()}}


def parse(op: str, request: Any) -> dict[str, Any]:
    try:
        data = field(request, "hand", dict)
        games = [data.get("game_type"), data.get("game_type_code")]
        extras = [part.get(k) for part in (request, data) for k in ("pot_sizings", "big_blind_sizings")]
        holdem = all(game in (None, "nlhe", "normal", "No-Limit Hold'em") for game in games)
        plain = data.get("game_mode_code") in (None, "normal", "spin", "squid")
        if not holdem or not plain or any(extras) or data.get("bb_ante"):
            return {"status": "unsupported", "reason": "not plain no-limit hold'em"}
        hand = Hand(data)
        for entry in field(field(data, "actions", dict), "entries", list):
            hand.apply(entry)
        dealt = hand.board + [card for hole in hand.holes.values() for card in hole]
        if len(set(dealt)) < len(dealt):
            raise Refusal("duplicate card")
        return decision(hand) if op == "decide" else payout(hand)
    except Refusal as refusal:
        return {"status": "illegal", "reason": str(refusal)}
