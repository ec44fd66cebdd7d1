"""A no-limit hold'em request parser built from players, betting rounds and a pot manager."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from itertools import combinations
from typing import Any

RANKS = "23456789TJQKA"
STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}
HOLDEM = (None, "nlhe", "normal", "No-Limit Hold'em")
Status = Enum("Status", "ACTIVE FOLDED ALL_IN")


def require(condition: object, reason: str) -> None:
    if not condition:
        raise ValueError(reason)


def whole(value: Any, least: int = 0) -> int:
    require(type(value) is int and value >= least, "bad number")
    return int(value)


def rank_five(cards: tuple[str, ...]) -> tuple[int, list[int]]:
    counts = Counter(RANKS.index(card[0]) for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    shape = "".join(str(counts[rank]) for rank in ranks)
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in cards}) == 1
    if straight or flush:
        return (8 if straight and flush else 5 if flush else 4), ranks
    return {"41": 7, "32": 6, "311": 3, "221": 2, "2111": 1}.get(shape, 0), ranks


@dataclass(eq=False)
class Player:
    seat: int
    stack: int
    cards: list[str]
    bet: int = 0
    status: Status = Status.ACTIVE

    def pay(self, amount: int) -> None:
        amount = min(amount, self.stack)
        self.stack -= amount
        self.bet += amount
        if self.stack == 0:
            self.status = Status.ALL_IN


def live(players: list[Player]) -> list[Player]:
    return [p for p in players if p.status is not Status.FOLDED]


class BettingRound:
    def __init__(self, players: list[Player], first: int, current_bet: int, min_raise: int) -> None:
        self.players, self.pointer = players, first
        self.current_bet, self.min_raise = current_bet, min_raise
        self.acted_at: dict[int, int] = {}  # Seat to the current bet after its last action.

    def current_player(self) -> Player | None:
        """Move the pointer to whoever must act; None once the betting has closed."""
        contenders = live(self.players)
        active = [p for p in contenders if p.status is Status.ACTIVE]
        if len(contenders) == 1:
            return None
        if len(active) == 1 and active[0].bet >= max(p.bet for p in contenders):
            return None
        for _ in self.players:
            player = self.players[self.pointer % len(self.players)]
            if player in active and (player.seat not in self.acted_at or player.bet < self.current_bet):
                return player
            self.pointer += 1
        return None

    def is_open_to(self, player: Player) -> bool:
        if player.seat not in self.acted_at:
            return True
        return self.current_bet - self.acted_at[player.seat] >= self.min_raise

    def raise_range(self, player: Player) -> tuple[int, int] | None:
        most = player.bet + player.stack
        opposed = any(p.status is Status.ACTIVE for p in self.players if p is not player)
        if most <= self.current_bet or not opposed or not self.is_open_to(player):
            return None
        least = self.current_bet + self.min_raise
        return min(least, most), most

    def raise_to(self, player: Player, amount: int) -> None:
        limits = self.raise_range(player)
        require(limits and limits[0] <= amount <= limits[1], "raise not allowed at this size")
        lift = amount - self.current_bet
        if lift >= self.min_raise:
            self.min_raise = lift
        self.current_bet = amount
        player.pay(amount - player.bet)

    def act(self, player: Player, word: str, amount: Any) -> None:
        if word == "fold":
            player.status = Status.FOLDED
        elif word == "check":
            require(player.bet == self.current_bet, "check facing a bet")
        elif word == "call":
            player.pay(self.current_bet - player.bet)
        elif word == "allin":
            require(whole(amount) == player.bet + player.stack, "all-in is not the whole stack")
            if amount > self.current_bet:
                self.raise_to(player, amount)
            else:
                player.pay(player.stack)
        else:
            require(word in ("bet", "raise"), "unknown action")
            self.raise_to(player, whole(amount))
        self.acted_at[player.seat] = self.current_bet
        self.pointer += 1


class PotManager:
    def __init__(self, players: list[Player]) -> None:
        self.players = players
        self.pots: list[tuple[int, list[Player]]] = []

    def collect(self) -> None:
        """Sweep the bets into pots; an uncalled bet becomes a pot that only its owner can win."""
        while eligible := [p for p in live(self.players) if p.bet]:
            layer = min(p.bet for p in eligible)
            self.pots.append((sum(min(p.bet, layer) for p in self.players), eligible))
            for player in self.players:
                player.bet -= min(player.bet, layer)
        for player in self.players:  # Only a free fold leaves chips above every live bet.
            player.stack, player.bet = player.stack + player.bet, 0

    def award(self, board: list[str]) -> None:
        merged: Counter[tuple[Player, ...]] = Counter()
        for amount, eligible in self.pots:
            merged[tuple(live(eligible) or live(self.players))] += amount
        for claimants, amount in merged.items():
            winners = list(claimants)
            if len(winners) > 1:
                scores = [max(map(rank_five, combinations(p.cards + board, 5))) for p in winners]
                winners = [p for p, score in zip(winners, scores, strict=True) if score == max(scores)]
            share, odd = divmod(amount, len(winners))
            for place, winner in enumerate(winners):
                winner.stack += share + (place < odd)


class Table:
    def __init__(self, hand: Any) -> None:
        self.seen: set[str] = set()
        self.board: list[str] = []
        big_blind, ante = whole(hand["big_blind"], 1), whole(hand.get("ante", 0))
        button, straddle = whole(hand["dealer_seat"]), whole(hand.get("straddle_seat", -1), -1)
        self.players = [
            Player(whole(p["seat_no"]), whole(p["stack"], 1), self.take(p.get("hole_cards", ""), 0, 2))
            for p in hand["players"]
        ]
        self.players.sort(key=lambda p: (p.seat <= button, p.seat))  # From the button's left.
        seats = [p.seat for p in self.players]
        require(2 <= len(set(seats)) == len(seats) <= 10 and seats[-1] == button, "bad seats")
        require(hand.get("post_seats", []) == [], "posts are not taken")
        blinds = [(whole(hand["sb_seat"]), big_blind // 2), (whole(hand["bb_seat"]), big_blind)]
        if straddle >= 0:
            require(len(seats) >= 4, "a straddle needs four players")
            blinds.append((straddle, 2 * big_blind))
        self.pots = PotManager(self.players)
        for player in self.players:
            player.pay(ante)
        self.pots.collect()
        start = 1 if len(seats) == 2 else 0
        for index, (seat, blind) in enumerate(blinds, start):
            require(seats[index % len(seats)] == seat, "blind out of place")
            self.players[index % len(seats)].pay(blind)
        self.top_blind = blinds[-1][1]
        first = start + len(blinds)
        self.round = BettingRound(self.players, first, current_bet=self.top_blind, min_raise=self.top_blind)

    def take(self, text: Any, *sizes: int) -> list[str]:
        require(isinstance(text, str) and len(text) / 2 in sizes, "wrong number of cards")
        cards = [text[i : i + 2] for i in range(0, len(text), 2)]
        for card in cards:
            require(card[0] in RANKS and card[1] in "cdhs" and card not in self.seen, "bad or repeated card")
            self.seen.add(card)
        return cards

    def play(self, entry: Any) -> None:
        word, player = entry["action"], self.round.current_player()
        whole(entry.get("amount", 0))
        if player is not None:
            self.round.act(player, word, entry.get("amount"))
            return
        require(len(live(self.players)) > 1 and len(self.board) < 5, "entry after the end")
        self.board += self.take(word, 1 if self.board else 3)
        self.pots.collect()
        self.round = BettingRound(self.players, first=0, current_bet=0, min_raise=self.top_blind)

    def decide(self) -> dict[str, Any]:
        actor = self.round.current_player()
        if actor is None:
            raise ValueError("nobody is to act")
        require([p for p in self.players if p.cards] == [actor], "wrong hole cards shown")
        least, most = self.round.raise_range(actor) or (None, None)
        return {
            "street": STREETS[len(self.board)],
            "actor": actor.seat,
            "to_call": min(self.round.current_bet - actor.bet, actor.stack),
            "min_raise_to": least,
            "max_raise_to": most,
            "pot": sum(amount for amount, _ in self.pots.pots) + sum(p.bet for p in self.players),
            "stacks": {str(p.seat): p.stack for p in self.players},
            "bets": {str(p.seat): p.bet for p in self.players},
        }

    def settle(self) -> dict[str, Any]:
        if len(live(self.players)) > 1:
            require(len(self.board) == 5 and self.round.current_player() is None, "hand is not finished")
            require(all(p.cards for p in live(self.players)), "hole cards missing at showdown")
        self.pots.collect()
        self.pots.award(self.board)
        return {"stacks": {str(p.seat): p.stack for p in self.players}}


def parse(op: str, request: Any) -> dict[str, Any]:
    try:
        hand = request["hand"]
        other = any(hand.get(key) not in HOLDEM for key in ("game_type", "game_type_code"))
        extras = any({**request, **hand}.get(key) for key in ("pot_sizings", "big_blind_sizings", "bb_ante"))
        if other or extras or hand.get("game_mode_code") not in (None, "normal", "spin", "squid"):
            return {"status": "unsupported"}
        table, entries = Table(hand), hand["actions"]["entries"]
        require(isinstance(entries, list), "entries must be a list")
        for entry in entries:
            table.play(entry)
        return {"status": "ok", **(table.decide() if op == "decide" else table.settle())}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        return {"status": "illegal", "reason": str(error)}
