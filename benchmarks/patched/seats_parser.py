"""No-limit hold'em request parser that keeps the table in parallel per-seat lists."""

from collections import Counter
from itertools import combinations
from typing import Any

RANKS = "23456789TJQKA"
STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}
HOLDEM = (None, "nlhe", "normal", "No-Limit Hold'em")


class Illegal(Exception):
    """The request breaks the format or the rules."""


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Illegal(reason)


def whole(obj: Any, key: str, low: int, default: int | None = None) -> int:
    need(isinstance(obj, dict), "expected an object")
    value = obj.get(key, default)
    need(type(value) is int and value >= low, f"bad {key}")
    return int(value)


def rank_five(cards: tuple[str, ...]) -> tuple[int, list[int]]:
    counts = Counter(RANKS.index(card[0]) for card in cards)
    ranks = sorted(counts, key=lambda r: (counts[r], r), reverse=True)
    shape = sorted(counts.values(), reverse=True)
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in cards}) == 1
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
    return max(level for level, made in enumerate(ladder) if made), ranks


class Table:
    """One hand. Index 0 is the button and indices rise clockwise."""

    def __init__(self, hand: dict[str, Any]) -> None:
        self.big_blind = whole(hand, "big_blind", 1)
        self.ante = whole(hand, "ante", 0, 0)
        need(hand.get("post_seats", []) == [], "posts are not served")
        need(whole(hand, "small_blind", 0, self.big_blind // 2) == self.big_blind // 2, "bad small_blind")
        players = hand.get("players")
        if not isinstance(players, list) or not 2 <= len(players) <= 9:
            raise Illegal("need 2 to 9 players")
        by_seat = {whole(p, "seat_no", 0): p for p in players}
        button = whole(hand, "dealer_seat", 0)
        need(len(by_seat) == len(players) and max(by_seat) <= 8 and button in by_seat, "bad seats")
        self.seats = sorted(by_seat, key=lambda seat: (seat - button) % 9)
        self.n = len(self.seats)
        sb, bb = (0, 1) if self.n == 2 else (1, 2)
        need(whole(hand, "sb_seat", 0) == self.seats[sb], "wrong sb_seat")
        need(whole(hand, "bb_seat", 0) == self.seats[bb], "wrong bb_seat")
        blinds = [(sb, self.big_blind // 2), (bb, self.big_blind)]
        if (straddle := whole(hand, "straddle_seat", -1, -1)) != -1:
            need(self.n >= 4 and straddle == self.seats[3], "wrong straddle_seat")
            blinds.append((3, 2 * self.big_blind))

        self.seen: set[str] = set()
        self.board: list[str] = []
        self.holes = [self.take_cards(by_seat[seat].get("hole_cards") or "") for seat in self.seats]
        need(all(len(hole) in (0, 2) for hole in self.holes), "need two hole cards")
        self.stacks = [whole(by_seat[seat], "stack", 1) for seat in self.seats]
        self.bets = [0] * self.n
        self.invested = [0] * self.n
        self.folded = [False] * self.n
        self.acted_at: list[int | None] = [None] * self.n  # the current bet after the seat's last action

        for i in range(self.n):
            self.pay(i, self.ante)
        self.bets = [0] * self.n  # antes are dead money
        for i, blind in blinds:
            self.pay(i, blind)
        self.largest_blind = blinds[-1][1]
        self.current_bet = self.largest_blind
        self.last_full_raise = self.largest_blind
        self.to_act = self.queue_after(blinds[-1][0])

    def take_cards(self, text: Any) -> list[str]:
        need(isinstance(text, str) and len(text) % 2 == 0, "bad cards")
        cards = [text[k : k + 2] for k in range(0, len(text), 2)]
        for card in cards:
            need(card[0] in RANKS and card[1] in "cdhs", "unknown action or card")
            need(card not in self.seen, "card appears twice")
            self.seen.add(card)
        return cards

    def pay(self, i: int, chips: int) -> None:
        chips = min(chips, self.stacks[i])
        self.stacks[i] -= chips
        self.bets[i] += chips
        self.invested[i] += chips

    def live(self) -> list[int]:
        return [i for i in range(self.n) if not self.folded[i]]

    def queue_after(self, start: int) -> list[int]:
        ring = [(start + step) % self.n for step in range(1, self.n + 1)]
        return [i for i in ring if not self.folded[i] and self.stacks[i] > 0]

    def actor(self) -> int | None:
        live = self.live()
        if len(live) == 1 or not self.to_act:
            return None
        funded = [i for i in live if self.stacks[i] > 0]
        if len(funded) == 1 and self.bets[funded[0]] >= max(self.bets[i] for i in live):
            return None
        return self.to_act[0]

    def all_in_total(self, i: int) -> int:
        return self.bets[i] + self.stacks[i]

    def min_raise_to(self) -> int:
        return self.current_bet + self.last_full_raise

    def is_reopened(self, i: int) -> bool:
        level = self.acted_at[i]
        if level is None:
            return True
        return self.current_bet - level >= self.last_full_raise

    def may_raise(self, i: int) -> bool:
        contested = any(self.stacks[j] > 0 for j in self.live() if j != i)
        return contested and self.all_in_total(i) > self.current_bet and self.is_reopened(i)

    def wager(self, i: int, total: int) -> None:
        need(total > self.current_bet, "does not exceed the current bet")
        need(total <= self.all_in_total(i), "more than the stack")
        need(self.may_raise(i), "may not raise")
        all_in = total == self.all_in_total(i)
        need(all_in or total >= self.min_raise_to(), "below the minimum")
        lift = total - self.current_bet
        if lift >= self.last_full_raise:
            self.last_full_raise = lift
        self.pay(i, total - self.bets[i])
        self.current_bet = total
        self.to_act = [j for j in self.queue_after(i) if j != i]

    def deal(self, text: str) -> None:
        cards = self.take_cards(text)
        need(self.actor() is None, "betting is still open")
        need(len(self.live()) > 1 and len(self.board) < 5, "the hand is over")
        need(len(cards) == (1 if self.board else 3), "wrong number of board cards")
        self.board += cards
        self.bets, self.current_bet = [0] * self.n, 0
        self.acted_at = [None] * self.n
        self.last_full_raise = self.largest_blind  # the increment starts again
        self.to_act = self.queue_after(0)

    def apply(self, entry: Any) -> None:
        need(isinstance(entry, dict) and isinstance(entry.get("action"), str), "bad entry")
        word = entry["action"]
        if word not in ("fold", "check", "call", "bet", "raise", "allin"):
            self.deal(word)
            return
        if (i := self.actor()) is None:
            raise Illegal("nobody is to act")
        self.to_act.remove(i)
        owed = self.current_bet - self.bets[i]
        if word == "fold":
            self.folded[i] = True
        elif word == "check":
            need(owed == 0, "check facing a bet")
        elif word == "call":
            self.pay(i, owed)
        else:
            total = whole(entry, "amount", 1)
            need(word != "allin" or total == self.all_in_total(i), "allin is not the whole stack")
            if word == "allin" and total <= self.current_bet:
                self.pay(i, self.stacks[i])
            else:
                self.wager(i, total)
        self.acted_at[i] = self.current_bet

    def by_seat(self, values: list[int]) -> dict[str, int]:
        return {str(seat): value for seat, value in zip(self.seats, values, strict=True)}

    def decide(self) -> dict[str, Any]:
        if (i := self.actor()) is None:
            raise Illegal("no decision is pending")
        need([j for j in range(self.n) if self.holes[j]] == [i], "only the actor shows cards")
        top = self.all_in_total(i) if self.may_raise(i) else None
        return {
            "street": STREETS[len(self.board)],
            "actor": self.seats[i],
            "to_call": min(self.current_bet - self.bets[i], self.stacks[i]),
            "min_raise_to": None if top is None else min(self.min_raise_to(), top),
            "max_raise_to": top,
            "pot": sum(self.invested),
            "stacks": self.by_seat(self.stacks),
            "bets": self.by_seat(self.bets),
        }

    def side_pots(self) -> list[tuple[int, list[int]]]:
        live, pots, floor = self.live(), [], 0
        for cap in sorted({self.invested[i] for i in live}):
            amount = sum(min(chips, cap) - min(chips, floor) for chips in self.invested)
            pots.append((amount, [i for i in live if self.invested[i] >= cap]))
            floor = cap
        dead = sum(max(chips - floor, 0) for chips in self.invested)
        pots[-1] = (pots[-1][0] + dead, pots[-1][1])
        return pots

    def strength(self, i: int) -> tuple[int, list[int]]:
        need(self.holes[i], "hole cards missing at the showdown")
        return max(rank_five(five) for five in combinations(self.holes[i] + self.board, 5))

    def settle(self) -> dict[str, Any]:
        live = self.live()
        need(len(live) == 1 or (len(self.board) == 5 and self.actor() is None), "the hand is not over")
        score = {i: self.strength(i) if len(live) > 1 else (0, []) for i in live}
        second, first = sorted(range(self.n), key=lambda i: self.invested[i])[-2:]
        uncalled = self.invested[first] - self.invested[second]
        self.invested[first] -= uncalled
        self.stacks[first] += uncalled
        for amount, eligible in self.side_pots():
            best = max(score[i] for i in eligible)
            winners = [i for i in eligible if score[i] == best]
            winners.sort(key=lambda i: (i - 1) % self.n)
            share, odd = divmod(amount, len(winners))
            for place, i in enumerate(winners):
                self.stacks[i] += share + (place < odd)
        return {"stacks": self.by_seat(self.stacks)}


def parse(op: str, request: Any) -> dict[str, Any]:
    try:
        need(op in ("decide", "settle"), "unknown op")
        need(isinstance(request, dict) and isinstance(request.get("hand"), dict), "no hand")
        hand = request["hand"]
        for part in (request, hand):
            if (
                part.get("game_type") not in HOLDEM
                or part.get("game_type_code") not in HOLDEM
                or part.get("game_mode_code") not in (None, "normal", "spin", "squid")
                or any(part.get(key) for key in ("bb_ante", "pot_sizings", "big_blind_sizings"))
            ):
                return {"status": "unsupported"}
        table = Table(hand)
        actions = hand.get("actions")
        need(isinstance(actions, dict) and isinstance(actions.get("entries"), list), "no entries")
        for entry in actions["entries"]:
            table.apply(entry)
        return {"status": "ok", **(table.decide() if op == "decide" else table.settle())}
    except Illegal as error:
        return {"status": "illegal", "reason": str(error)}
