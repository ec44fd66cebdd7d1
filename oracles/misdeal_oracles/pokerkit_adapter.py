"""pokerkit as a target. This module only translates: every betting decision is pokerkit's own."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import pokerkit

from misdeal_oracles.entries import BOARD, Entry, read_entry
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import OMAHA, STREETS
from misdeal_oracles.objections import Matters, Objection, Unsupported
from misdeal_oracles.rules import DEFAULT_RULES, Rules
from misdeal_oracles.table import NO_SEAT, Table, deal_once, read_table

_CARDS = {repr(card): card for card in pokerkit.Deck.STANDARD}


class Refused(Exception):
    """pokerkit does not allow the request."""


def _remembered(ranking: type[pokerkit.Hand]) -> type[pokerkit.Hand]:
    """pokerkit's own ranking, which it would otherwise work out again for each player at each step."""
    best_hand = lru_cache(maxsize=64)(ranking.from_game)

    def from_game(hole_cards: Any, board_cards: Any = ()) -> pokerkit.Hand:
        return best_hand(tuple(hole_cards), tuple(board_cards))

    return type(ranking.__name__, (ranking,), {"from_game": staticmethod(from_game)})


class _Kind(NamedTuple):
    deck: pokerkit.Deck = pokerkit.Deck.STANDARD
    ranking: type[pokerkit.Hand] = _remembered(pokerkit.StandardHighHand)
    structure: pokerkit.BettingStructure = pokerkit.BettingStructure.NO_LIMIT


_KINDS = {
    **dict.fromkeys(("nlhe", "bomb", "aof"), _Kind()),
    **dict.fromkeys(
        OMAHA,
        _Kind(ranking=_remembered(pokerkit.OmahaHoldemHand), structure=pokerkit.BettingStructure.POT_LIMIT),
    ),
    "shortdeck": _Kind(pokerkit.Deck.SHORT_DECK_HOLDEM, _remembered(pokerkit.ShortDeckHoldemHand)),
}


class State(pokerkit.State):
    phantom_chips = 0
    """Counted into the pot that sets the limit. Only `inspect` sets this."""

    @property
    def total_pot_amount(self) -> int:
        # The payoffs, unlike the bets, hold only chips that were really paid.
        return self.phantom_chips - sum(self.payoffs) if self.actor_indices else super().total_pot_amount


class Game:
    """One hand in pokerkit, advanced a step at a time. `inspect` is called between steps."""

    def __init__(
        self, table: Table, rules: Rules, board: set[str], inspect: Callable[[Game], None] | None = None
    ) -> None:
        self.table = table
        self.rules = rules
        self.inspect = inspect or (lambda game: None)
        self.state = _new_state(table, rules)
        #: Who has acted on this street, by pokerkit's index.
        self.acted: set[int] = set()
        #: pokerkit merges pots at the showdown, so they are read as soon as the bets are in.
        self.pots_before_showdown: list[JsonObject] = []
        #: Chips in `state.bets` that nobody paid, and a raise taken away. Only `inspect` sets these.
        self.unpaid: dict[int, int] = {}
        self.raise_barred = False

        shown = {card for cards in table.hole_cards.values() for card in cards}
        # Unknown cards would stall a showdown, so players without cards get spare ones.
        spare = table.variant.spare_cards(shown | board)
        self._hole_cards = [
            table.hole_cards.get(seat) or table.variant.holding(spare) for seat in table.seats
        ]
        # pokerkit searches its deck for each card that is dealt, which is quicker when they lie on top.
        needed = [card for cards in self._hole_cards for card in cards] + sorted(board - shown)
        self.state.deck_cards = deque(_CARDS[card] for card in (*needed, next(spare), next(spare)))
        self._advance()

    def play(self, entry: Entry) -> None:
        state = self.state
        if entry.word == BOARD:
            self._deal(entry.cards)
        elif (actor := state.actor_index) is None:
            raise Refused("nobody is to act")
        else:
            self._act(actor, entry)
            self.acted.add(actor)
        self.raise_barred = False
        self._advance()

    def decision(self) -> JsonObject:
        state = self.state
        if state.actor_index is None or state.street_index is None:
            raise Refused("nobody is to act")
        actor = self.table.seats[state.actor_index]
        if list(self.table.hole_cards) != [actor]:
            raise Refused(f"seat {actor} is to act")
        verdict = {
            "status": "ok",
            "street": STREETS[state.street_index],
            "actor": actor,
            "to_call": state.checking_or_calling_amount,
            "min_raise_to": None if self.raise_barred else state.min_completion_betting_or_raising_to_amount,
            "max_raise_to": None if self.raise_barred else state.max_completion_betting_or_raising_to_amount,
        }
        if self.table.variant.all_in_only:
            del verdict["min_raise_to"]
        self._drop_unpaid()
        stacks, bets = self._by_seat(state.stacks), self._by_seat(state.bets)
        return {
            **verdict,
            "pot": state.total_pot_amount - state.phantom_chips,
            "stacks": stacks,
            "bets": bets,
            "pots": self._pots(),
        }

    def settlement(self) -> JsonObject:
        if self.state.status:
            raise Refused("the hand is not over")
        verdict: JsonObject = {"status": "ok", "stacks": self._by_seat(self.state.stacks)}
        # Without a showdown pokerkit never moves the winner's last bet into a pot, so it has none to give.
        if self.pots_before_showdown:
            if not set(self.pots_before_showdown[0]["seats"]) <= set(self.table.hole_cards):
                raise Refused("a player at the showdown has no cards")
            verdict["pots"] = self.pots_before_showdown
        return verdict

    def _deal(self, cards: tuple[str, ...]) -> None:
        if not self.state.card_burning_status:
            raise Refused("no board card is due")
        if self.rules.free_fold == "accept" and not all(pot.player_indices for pot in self.state.pots):
            raise Unsupported("other_game", "pokerkit fails on folded chips above every live total")
        # An automatic burn would take a real card, which the request may need later.
        self.state.burn_card("??")
        if len(cards) != self.state.board_dealing_count:
            raise Refused("the board has the wrong number of cards")
        self.acted.clear()
        self.state.phantom_chips = 0
        self.state.deal_board("".join(cards))

    def _act(self, actor: int, entry: Entry) -> None:
        state = self.state
        price, stack, bet = state.checking_or_calling_amount, state.stacks[actor], state.bets[actor]
        opening_word = "bet" if state.street_index and not any(state.bets) else "raise"
        misnamed = entry.word in ("bet", "raise") and entry.word != opening_word
        if (misnamed or (entry.word == "call" and not price)) and self.rules.loose_words == "reject":
            raise Unsupported("loose_words", "pokerkit has no words to get wrong")
        if self.table.variant.all_in_only:
            _check_playable_as_holdem(state, entry)
        if entry.word == "check" and price:
            raise Refused("there is a bet to call")
        if entry.word == "allin" and entry.amount != stack + bet * (
            self.rules.allin_amount == "street_total"
        ):
            raise Refused("the all-in is not for the whole stack")
        try:
            if entry.word == "fold":
                state.fold()
            elif entry.word in ("check", "call") or (entry.word == "allin" and price == stack):
                state.check_or_call()
            elif self.raise_barred:
                raise Refused("the betting is not reopened")
            else:
                state.complete_bet_or_raise_to(stack + bet if entry.word == "allin" else entry.amount)
        except ValueError as error:
            raise Refused(str(error)) from None

    def _advance(self) -> None:
        """Do whatever needs no entry, until a player or a board card is awaited."""
        state = self.state
        while state.status:
            self.inspect(self)
            if state.bet_collection_status:
                self._collect_bets()
            elif any(state.blind_or_straddle_posting_statuses):
                state.post_blind_or_straddle()
            elif any(state.hole_dealing_statuses):
                index = next(index for index, due in enumerate(state.hole_dealing_statuses) if due)
                state.deal_hole("".join(self._hole_cards[index]), index)
            elif state.showdown_indices:
                self.pots_before_showdown = self.pots_before_showdown or self._pots()
                state.show_or_muck_hole_cards(True)
            elif any(state.hand_killing_statuses):
                state.kill_hand()
            elif state.actor_indices and not (state.street_index or self.table.variant.has_blinds):
                # pokerkit knows no bomb pot, so its first round is checked through.
                state.check_or_call()
            elif state.actor_indices or state.card_burning_status:
                return
            elif any(state.chips_pulling_statuses):
                state.pull_chips()
            else:
                state.push_chips()

    def _collect_bets(self) -> None:
        self._drop_unpaid()
        if any(self.state.bets):
            self.state.collect_bets()
        else:
            # The unpaid chips were all there was, and pokerkit cannot collect nothing.
            self.state.bet_collection_status = False
            self.state._end_bet_collection()

    def _drop_unpaid(self) -> None:
        while self.unpaid:
            index, chips = self.unpaid.popitem()
            self.state.bets[index] -= chips

    def _by_seat(self, chips: list[int]) -> dict[str, int]:
        return {str(seat): amount for seat, amount in sorted(zip(self.table.seats, chips, strict=True))}

    def _pots(self) -> list[JsonObject]:
        return [
            {"amount": pot.amount, "seats": sorted(self.table.seats[index] for index in pot.player_indices)}
            for pot in self.state.pots
        ]


def _check_playable_as_holdem(state: State, entry: Entry) -> None:
    """pokerkit knows no all-in-or-fold. It can judge the order and the pots of folds and all-ins."""
    is_free_fold = entry.word == "fold" and not state.checking_or_calling_amount
    covers = state.stacks[state.actor_indices[0]] != state.checking_or_calling_amount
    has_no_raise = entry.word == "allin" and covers and not state.can_complete_bet_or_raise_to()
    if entry.word not in ("fold", "allin") or is_free_fold or has_no_raise:
        raise Unsupported("other_game", "pokerkit has no all-in-or-fold")


def _antes(table: Table, rules: Rules) -> list[int]:
    """The antes to tell pokerkit. It takes them first, so where the blind comes first, only what is left."""
    owed = dict.fromkeys(table.seats, table.ante)
    if table.bb_ante:
        if min(table.stacks.values()) < table.ante:
            raise Unsupported("other_game", "pokerkit trims either all the antes or none")
        blind = table.big_blind if rules.bb_ante_order == "blind_first" and table.variant.has_blinds else 0
        owed[table.bb_seat] += min(table.bb_ante, max(0, table.stacks[table.bb_seat] - table.ante - blind))
    return list(owed.values())


def _new_state(table: Table, rules: Rules) -> State:
    big_blind, kind = table.big_blind, _KINDS[table.variant.name]
    # A negative blind is pokerkit's way to write a post.
    owed = dict.fromkeys(table.post_seats, -big_blind)
    owed |= {table.sb_seat: table.small_blind, table.bb_seat: big_blind, table.straddle_seat: 2 * big_blind}
    blinds = [owed.get(seat, 0) if table.variant.has_blinds else 0 for seat in table.seats]
    antes = _antes(table, rules)
    if not any((*blinds, *antes)):
        raise Unsupported("other_game", "pokerkit needs a forced bet")
    if len(blinds) == 2:
        blinds.reverse()
        antes.reverse()
    largest = big_blind if table.straddle_seat == NO_SEAT else 2 * big_blind
    preflop = largest if rules.straddle_open == "double" else big_blind
    postflop = largest if rules.postflop_min_bet == "largest_blind" else big_blind
    if not table.variant.has_blinds:
        postflop = table.ante if rules.bomb_min_bet == "ante" and table.ante else big_blind
    position = pokerkit.Opening.POSITION
    streets = (
        pokerkit.Street(False, (False,) * table.variant.hole_cards, 0, False, position, preflop, None),
        *(pokerkit.Street(True, (), count, False, position, postflop, None) for count in (3, 1, 1)),
    )
    return State(
        (pokerkit.Automation.ANTE_POSTING, pokerkit.Automation.RUNOUT_COUNT_SELECTION),
        kind.deck,
        (kind.ranking,),
        streets,
        kind.structure,
        # Trimming would return a big-blind ante as uncalled.
        not table.bb_ante,
        antes,
        blinds,
        0,
        [table.stacks[seat] for seat in table.seats],
        len(table.seats),
        mode=pokerkit.Mode.CASH_GAME if rules.free_fold == "accept" else pokerkit.Mode.TOURNAMENT,
    )


def answer(
    op: str, request: Any, rules: Rules = DEFAULT_RULES, inspect: Callable[[Game], None] | None = None
) -> JsonObject:
    """pokerkit's verdict. It is no judge of a request's format, so a malformed one is `unsupported`."""
    try:
        table, raw_entries = read_table(request, rules)
        matters = Matters(rules)
        entries = [read_entry(raw, "entry", matters) for raw in raw_entries]
        matters.decide()
        dealt = {card for cards in table.hole_cards.values() for card in cards}
        deal_once((card for entry in entries for card in entry.cards), dealt, table.variant, "")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            game = Game(table, rules, dealt, inspect)
            for entry in entries:
                game.play(entry)
            return game.decision() if op == "decide" else game.settlement()
    except Objection as objection:
        return {"status": "unsupported", "reason": objection.message}
    except Refused as refusal:
        return {"status": "illegal", "reason": str(refusal)}
