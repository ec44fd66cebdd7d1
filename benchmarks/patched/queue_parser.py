"""A no-limit hold'em request parser built on a queue of players to act and a can_raise flag for each."""

from collections import Counter, deque
from dataclasses import dataclass
from itertools import combinations
from typing import Any

RANKS = "23456789TJQKA"
STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}
HOLDEM = ("nlhe", "normal", "No-Limit Hold'em")


class Illegal(Exception):
    """The request breaks the format or the rules."""


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Illegal(reason)


def whole(value: Any, least: int) -> int:
    need(type(value) is int and value >= least, "bad number")
    return int(value)


def split_cards(text: Any) -> list[str]:
    need(isinstance(text, str) and len(text) % 2 == 0, "bad cards")
    cards = [text[i : i + 2] for i in range(0, len(text), 2)]
    need(all(c[0] in RANKS and c[1] in "cdhs" for c in cards), "unknown action or card")
    return cards


def score(five: tuple[str, ...]) -> tuple[int, list[int]]:
    counts = Counter(RANKS.index(c[0]) + 2 for c in five)
    ranks = sorted(counts, key=lambda r: (counts[r], r), reverse=True)
    shape = sorted(counts.values(), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({c[1] for c in five}) == 1
    ladder = [
        True,
        shape[0] == 2,
        shape == [2, 2, 1],
        shape[0] == 3,
        straight,
        flush,
        shape == [3, 2],
        shape[0] == 4,
        straight and flush,
    ]
    return max(i for i, made in enumerate(ladder) if made), ranks


@dataclass(eq=False)
class Player:
    seat: int
    stack: int
    cards: list[str]
    bet: int = 0
    total: int = 0
    folded: bool = False
    can_raise: bool = True
    acted_at: int = 0

    def pay(self, chips: int) -> None:
        chips = min(chips, self.stack)
        self.stack -= chips
        self.bet += chips
        self.total += chips


class Table:
    def __init__(self, hand: dict[str, Any]) -> None:
        self.big_blind = whole(hand.get("big_blind"), 2)
        need(self.big_blind % 2 == 0, "odd big blind")
        need(hand.get("small_blind", self.big_blind // 2) == self.big_blind // 2, "bad small blind")
        need(hand.get("post_seats", []) == [], "posts are not allowed")
        ante = whole(hand.get("ante", 0), 0)
        rows: Any = hand.get("players")
        need(isinstance(rows, list) and 2 <= len(rows) <= 9, "2 to 9 players are needed")
        self.players: list[Player] = []
        for row in rows:
            need(isinstance(row, dict), "bad player")
            cards = split_cards(row.get("hole_cards", ""))
            need(len(cards) in (0, 2), "two hole cards are needed")
            self.players.append(Player(whole(row.get("seat_no"), 0), whole(row.get("stack"), 1), cards))
        self.players.sort(key=lambda p: p.seat)
        seats = {p.seat for p in self.players}
        need(len(seats) == len(rows) and max(seats) <= 8, "bad seats")
        self.button = whole(hand.get("dealer_seat"), 0)
        need(self.button in seats, "nobody on the button")
        small = self.after(self.button)[-1 if len(rows) == 2 else 0]
        big = self.after(small.seat)[0]
        need(whole(hand.get("sb_seat"), 0) == small.seat, "wrong small blind seat")
        need(whole(hand.get("bb_seat"), 0) == big.seat, "wrong big blind seat")
        for p in self.players:
            p.pay(ante)
            p.bet = 0  # antes are dead money
        small.pay(self.big_blind // 2)
        big.pay(self.big_blind)
        last, self.top_blind = big, self.big_blind
        straddle = whole(hand.get("straddle_seat", -1), -1)
        if straddle != -1:
            last, self.top_blind = self.after(big.seat)[0], 2 * self.big_blind
            need(len(rows) >= 4 and last.seat == straddle, "bad straddle")
            last.pay(self.top_blind)
        self.board: list[str] = []
        self.current = self.top_blind
        self.increment = self.top_blind
        self.line_up(self.after(last.seat))

    def after(self, seat: int) -> list[Player]:
        """Everyone, clockwise from the left of a seat, ending with that seat."""
        return [p for p in self.players if p.seat > seat] + [p for p in self.players if p.seat <= seat]

    def live(self) -> list[Player]:
        return [p for p in self.after(self.button) if not p.folded]

    def line_up(self, order: list[Player]) -> None:
        self.queue = deque(p for p in order if not p.folded and p.stack > 0)
        live = self.live()
        funded = [p for p in live if p.stack]
        if len(live) == 1 or (len(funded) == 1 and funded[0].bet >= max(p.bet for p in live)):
            self.queue.clear()

    def limits(self, p: Player) -> tuple[int, int] | None:
        """The least and the most that a player may bet or raise to."""
        most = p.bet + p.stack
        rivals = [q for q in self.live() if q is not p and q.stack > 0]
        if not p.can_raise or most <= self.current or not rivals:
            return None
        least = self.current + self.increment
        return min(least, most), most

    def deal(self, cards: list[str]) -> None:
        need(not self.queue, "betting is still open")
        need(len(self.board) < 5 and len(cards) == (1 if self.board else 3), "wrong number of cards")
        self.board += cards
        for p in self.players:
            p.bet, p.acted_at, p.can_raise = 0, 0, True
        self.current, self.increment = 0, self.top_blind
        self.line_up(self.after(self.button))

    def raise_to(self, p: Player, amount: int) -> None:
        limits = self.limits(p)
        if limits is None:
            raise Illegal("may not raise")
        need(amount >= limits[0], "below the minimum")
        need(amount <= limits[1], "more than the stack")
        size = amount - self.current
        p.pay(amount - p.bet)
        full = size >= self.increment
        if full:
            self.increment = size
        self.current = amount
        for q in self.players:
            if full or amount - q.acted_at >= self.increment:
                q.can_raise = True
        self.queue = deque(self.after(p.seat)[:-1])

    def play(self, entry: Any) -> None:
        need(isinstance(entry, dict), "bad entry")
        need(len(self.live()) > 1, "the hand is over")
        word = entry.get("action")
        if word not in ("fold", "check", "call", "bet", "raise", "allin"):
            self.deal(split_cards(word))
            return
        need(self.queue, "nobody is to act")
        p = self.queue.popleft()
        if word == "fold":
            p.folded = True
        elif word == "check":
            need(p.bet == self.current, "cannot check facing a bet")
        elif word == "call":
            p.pay(self.current - p.bet)
        else:
            amount = whole(entry.get("amount"), 1)
            if word == "allin":
                need(amount == p.bet + p.stack, "not the whole stack")
            if word == "allin" and amount <= self.current:
                p.pay(p.stack)
            else:
                self.raise_to(p, amount)
        p.can_raise = False
        p.acted_at = self.current
        self.line_up(list(self.queue))

    def decide(self) -> dict[str, Any]:
        need(self.queue, "no decision is due")
        p = self.queue[0]
        need([q for q in self.players if q.cards] == [p], "only the actor shows cards")
        least, most = self.limits(p) or (None, None)
        return {
            "street": STREETS[len(self.board)],
            "actor": p.seat,
            "to_call": min(self.current - p.bet, p.stack),
            "min_raise_to": least,
            "max_raise_to": most,
            "pot": sum(q.total for q in self.players),
            "stacks": {str(q.seat): q.stack for q in self.players},
            "bets": {str(q.seat): q.bet for q in self.players},
        }

    def strength(self, p: Player) -> tuple[int, list[int]]:
        return max(score(five) for five in combinations(p.cards + self.board, 5))

    def settle(self) -> dict[str, Any]:
        live = self.live()
        if len(live) > 1:
            need(not self.queue and len(self.board) == 5, "the hand is not finished")
            need(all(p.cards for p in live), "cards are missing at the showdown")
        second, first = sorted(self.players, key=lambda p: p.total)[-2:]
        first.stack += first.total - second.total
        first.total = second.total
        floor = 0
        for level in sorted({p.total for p in live}):
            pot = sum(min(p.total, level) - min(p.total, floor) for p in self.players)
            winners = [p for p in live if p.total >= level]
            if len(winners) > 1:
                best = max(self.strength(p) for p in winners)
                winners = [p for p in winners if self.strength(p) == best]
            share, odd = divmod(pot, len(winners))
            for i, p in enumerate(winners):
                p.stack += share + (1 if i < odd else 0)
            floor = level
        return {"stacks": {str(p.seat): p.stack for p in self.players}}


def other_game(hand: dict[str, Any]) -> bool:
    return (
        any(hand.get(key) not in (None, *HOLDEM) for key in ("game_type", "game_type_code"))
        or hand.get("game_mode_code") not in (None, "normal", "spin", "squid")
        or any(hand.get(key) for key in ("bb_ante", "pot_sizings", "big_blind_sizings"))
    )


def parse(op: str, request: Any) -> dict[str, Any]:
    try:
        need(isinstance(request, dict) and isinstance(request.get("hand"), dict), "no hand")
        hand = request["hand"]
        if other_game(hand) or request.get("pot_sizings") or request.get("big_blind_sizings"):
            return {"status": "unsupported", "reason": "only no-limit hold'em"}
        table = Table(hand)
        actions = hand.get("actions")
        need(isinstance(actions, dict) and isinstance(actions.get("entries"), list), "no entries")
        for entry in actions["entries"]:
            table.play(entry)
        seen = table.board + [card for p in table.players for card in p.cards]
        need(len(seen) == len(set(seen)), "a card appears twice")
        return {"status": "ok", **(table.decide() if op == "decide" else table.settle())}
    except Illegal as error:
        return {"status": "illegal", "reason": str(error)}
