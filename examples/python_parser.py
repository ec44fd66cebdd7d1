"""A small no-limit hold'em request parser to copy and adapt.

It answers `decide` under the default house rules, and refuses every open matter that would take
code to accept. Test it in process, or as a program on the line protocol:

    misdeal fuzz --py examples.python_parser:parse
    misdeal fuzz --cmd "python examples/python_parser.py"
"""

import json
import re
import sys
from dataclasses import dataclass
from typing import Any

STREETS = ("preflop", "flop", "turn", "river")
MOVES = ("fold", "check", "call", "bet", "raise", "allin")
CARD = "[2-9TJQKA][cdhs]"


class Illegal(Exception):
    """The request breaks the format or the rules."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Illegal(reason)


def field(container: Any, name: str, kind: type, default: Any = None) -> Any:
    require(isinstance(container, dict), f"expected an object holding {name}")
    value = container.get(name, default)
    # Not isinstance, which would let true pass as a number.
    require(type(value) is kind, f"{name} is missing or of the wrong type")
    return value


@dataclass
class Player:
    seat: int
    stack: int
    shows_cards: bool
    bet: int = 0
    folded: bool = False
    # The current bet just after this player's last move on the street; None before the first.
    acted_at: int | None = None


class Hand:
    def __init__(self, hand: dict[str, Any]) -> None:
        self.cards: set[str] = set()
        self.players = self.seat_players(hand)
        self.street = 0
        self.pot = 0

        big_blind, ante = field(hand, "big_blind", int), field(hand, "ante", int, 0)
        require(big_blind > 0 and big_blind % 2 == 0, "the big blind must be positive and even")
        require(ante >= 0, "the ante is negative")
        require(hand.get("small_blind", big_blind // 2) == big_blind // 2, "unusual small blind")
        require(not field(hand, "post_seats", list, []), "posts are not played")

        seats = [field(hand, "sb_seat", int), field(hand, "bb_seat", int)]
        if (straddle_seat := field(hand, "straddle_seat", int, -1)) != -1:
            require(len(self.players) >= 4, "a straddle needs four players")
            seats.append(straddle_seat)
        # Heads-up the button, last in the list, is the small blind.
        blinds = self.players[::-1] if len(self.players) == 2 else self.players[: len(seats)]
        require([player.seat for player in blinds] == seats, "the blinds do not follow the button")

        for player in self.players:
            self.pay(player, ante)
            player.bet = 0  # Antes do not count toward a call.
        sizes = [big_blind // 2, big_blind, 2 * big_blind][: len(blinds)]
        for player, size in zip(blinds, sizes, strict=True):
            self.pay(player, size)
        # A blind posted short still sets the full price.
        self.largest_blind = self.current_bet = self.increment = sizes[-1]
        self.actor = self.next_to_act(after=blinds[-1])

    def seat_players(self, hand: dict[str, Any]) -> list[Player]:
        """The players clockwise, from the button's left round to the button."""
        players = []
        for listed in field(hand, "players", list):
            seat, stack = field(listed, "seat_no", int), field(listed, "stack", int)
            require(0 <= seat <= 8 and stack > 0, "bad seat or stack")
            if "hole_cards" in listed:
                self.take_cards(field(listed, "hole_cards", str), 2)
            players.append(Player(seat, stack, "hole_cards" in listed))
        seats = {player.seat for player in players}
        require(len(seats) == len(players) >= 2, "a hand needs two or more players on distinct seats")
        button = field(hand, "dealer_seat", int)
        require(button in seats, "the button's seat is empty")
        return sorted(players, key=lambda player: (player.seat <= button, player.seat))

    def take_cards(self, text: str, count: int) -> None:
        require(re.fullmatch(CARD * count, text), f"expected {count} card(s), not {text!r}")
        for card in re.findall(CARD, text):
            require(card not in self.cards, f"{card} appears twice")
            self.cards.add(card)

    def pay(self, player: Player, chips: int) -> None:
        chips = min(chips, player.stack)
        player.stack -= chips
        player.bet += chips
        self.pot += chips

    def live(self) -> list[Player]:
        return [player for player in self.players if not player.folded]

    def next_to_act(self, after: Player) -> Player | None:
        """None once the betting has closed."""
        start = self.players.index(after) + 1
        able = [p for p in self.players[start:] + self.players[:start] if p.stack and not p.folded]
        if len(able) == 1 and all(player.bet <= able[0].bet for player in self.live()):
            return None  # Nothing to call, and nobody left to bet against.
        return next((p for p in able if p.acted_at is None or p.bet < self.current_bet), None)

    def may_raise(self, player: Player) -> bool:
        # Measuring from the player's own last move makes short all-ins add up for each player.
        reopened = player.acted_at is None or self.current_bet - player.acted_at >= self.increment
        opposed = any(p is not player and p.bet + p.stack > self.current_bet for p in self.live())
        return reopened and opposed and player.bet + player.stack > self.current_bet

    def apply(self, entry: Any) -> None:
        action = field(entry, "action", str)
        require(len(self.live()) > 1, "the hand is over")
        if self.actor is None:
            self.deal(action)
            mover = -1
        else:
            mover = self.actor.seat
            self.move(self.actor, action, entry)
        require(field(entry, "seat_no", int, mover) == mover, "the entry names the wrong seat")
        if action not in ("bet", "raise", "allin"):
            require(field(entry, "amount", int, 0) == 0, f"{action} takes no amount")

    def deal(self, cards: str) -> None:
        require(self.street < 3, "the hand is over")
        self.take_cards(cards, 3 if self.street == 0 else 1)
        self.street += 1
        self.current_bet, self.increment = 0, self.largest_blind
        for player in self.players:
            player.bet, player.acted_at = 0, None
        self.actor = self.next_to_act(after=self.players[-1])

    def move(self, player: Player, action: str, entry: dict[str, Any]) -> None:
        require(action in MOVES, f"seat {player.seat} must act, and {action!r} is not a move")
        owed = self.current_bet - player.bet
        if action == "check":
            require(owed == 0, "a check facing a bet")
        elif action in ("fold", "call"):
            require(owed > 0, f"a {action} when checking is free")
            if action == "fold":
                player.folded = True
            else:
                self.pay(player, owed)
        elif action == "allin":
            total = field(entry, "amount", int)
            require(total == player.bet + player.stack, "an all-in must be for the whole stack")
            if total > self.current_bet:
                self.raise_to(player, total)
            else:
                self.pay(player, owed)
        else:
            require(action == ("raise" if self.current_bet else "bet"), "bet and raise are confused")
            self.raise_to(player, field(entry, "amount", int))
        player.acted_at = self.current_bet
        self.actor = self.next_to_act(after=player)

    def raise_limits(self, player: Player) -> tuple[int, int]:
        all_in = player.bet + player.stack
        return min(self.current_bet + self.increment, all_in), all_in

    def raise_to(self, player: Player, total: int) -> None:
        require(self.may_raise(player), f"seat {player.seat} may not raise")
        least, most = self.raise_limits(player)
        require(least <= total <= most, "the amount is below the minimum or above the stack")
        # A short all-in lifts the bet and leaves the increment alone.
        self.increment = max(self.increment, total - self.current_bet)
        self.current_bet = total
        self.pay(player, total - player.bet)

    def decision(self) -> dict[str, Any]:
        actor = self.actor
        if actor is None or len(self.live()) == 1:
            raise Illegal("nobody is to act")
        require([p for p in self.players if p.shows_cards] == [actor], "only the actor must show cards")
        least, most = self.raise_limits(actor) if self.may_raise(actor) else (None, None)
        return {
            "street": STREETS[self.street],
            "actor": actor.seat,
            "to_call": min(self.current_bet - actor.bet, actor.stack),
            "min_raise_to": least,
            "max_raise_to": most,
            "pot": self.pot,
            "stacks": {str(player.seat): player.stack for player in self.players},
            "bets": {str(player.seat): player.bet for player in self.players},
        }


def parse(op: str, request: Any) -> dict[str, Any]:
    if op != "decide":
        return {"status": "unsupported", "reason": "only decide is answered"}
    try:
        fields = field(request, "hand", dict)
        game = field(fields, "game_mode_code", str, "normal"), field(fields, "game_type_code", str, "nlhe")
        if game != ("normal", "nlhe"):
            return {"status": "unsupported", "reason": "another game"}
        hand = Hand(fields)
        for entry in field(field(fields, "actions", dict), "entries", list):
            hand.apply(entry)
        return {"status": "ok", **hand.decision()}
    except Illegal as error:
        return {"status": "illegal", "reason": str(error)}


def main() -> None:
    for line in sys.stdin.buffer:
        message = json.loads(line)
        verdict = parse(message["op"], message["request"])
        # Without the flush, the harness would wait for a reply that is still in the buffer.
        print(json.dumps({"id": message["id"], **verdict}), flush=True)


if __name__ == "__main__":
    main()
