"""Playing a record through the reference, move by move. Nothing is repaired: a difference is reported."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from misdeal.importing.house_rules import accepting, changed, rules_to_try, with_order_of_posting
from misdeal.importing.ledger import Ledger
from misdeal.importing.payout import Payout, WrongPayout, check_payout
from misdeal.importing.records import (
    CUT_OFF,
    MOST_EVENTS,
    UNREADABLE,
    Action,
    Cards,
    Checked,
    Disagreement,
    Question,
    Record,
    Skip,
)
from misdeal.importing.stand_ins import any_cards, losing_cards
from misdeal_oracles import Rules, Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.comparing import differences
from misdeal_oracles.entries import read_entry
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.legality import play
from misdeal_oracles.names import STREETS
from misdeal_oracles.objections import REASONS, Illegal, Matters, Open
from misdeal_oracles.rules import HOUSE_RULES, other_values
from misdeal_oracles.table import read_table
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies.writing import write_request


def check_record(record: Record, rules: Rules) -> Checked:
    """Every decision of the hand, and its settlement. Raises `Skip` or `Disagreement`."""
    if len(record.events) > MOST_EVENTS:
        raise Skip(UNREADABLE, f"more than {MOST_EVENTS:,} moves")
    posted = with_order_of_posting(record, rules)
    problems: dict[Rules, Skip | Disagreement] = {}
    for tried in rules_to_try(record, posted):
        try:
            checked = _Replay(record, tried).run()
        except (Skip, Disagreement) as error:
            problems[tried] = error
        else:
            return checked if tried is rules else checked._replace(implied=changed(tried, rules))
    own_rules = posted.updated(record.house_rules)
    problem = problems[own_rules]
    if isinstance(problem, Skip):
        raise problem
    if record.foreign_rule and isinstance(problem, WrongPayout):
        raise Skip(record.foreign_rule)
    raise Disagreement(f"{problem}{_explaining_rule(record, own_rules)}")


def _explaining_rule(record: Record, rules: Rules) -> str:
    for name, value in other_values(rules, HOUSE_RULES):
        with suppress(Disagreement, Skip):
            _Replay(record, rules.updated({name: value})).run()
            return f" (it agrees with --rule {name}={value})"
    return ""


class _Replay:
    def __init__(self, record: Record, rules: Rules) -> None:
        self._record = record
        self._entries: list[JsonObject] = []
        self._questions: list[Question] = []
        request = write_request(record.table, (), record.table.hole_cards)
        while True:
            try:
                table, _ = read_table(request, rules)
                break
            except Open as matter:
                rules = accepting(rules, matter.reason)
            except Illegal as error:
                raise Skip(UNREADABLE, error.message) from None
        self._hand = Hand(table, rules)
        in_full = rules.short_blind == "full" and table.variant.has_blinds
        self._ledger = Ledger(record, table.largest_blind if in_full else 0)

    def run(self) -> Checked:
        for event in self._record.events:
            if isinstance(event, Action):
                self._act(self._ledger.spelled_out(event))
            else:
                self._play({"action": "".join(event)})
                self._ledger.deal()
        hand = self._hand
        if not hand.finished:
            due = f"seat {hand.actor} is to act" if hand.waiting else f"the {STREETS[hand.street + 1]} is due"
            if self._record.may_stop_early:
                raise Skip(CUT_OFF, due)
            raise Disagreement(f"the record ends, but by the reference {due}")
        return self._settle()

    def _act(self, action: Action) -> None:
        hand, ledger, seat = self._hand, self._ledger, action.seat
        where = f"{STREETS[hand.street]}: seat {seat} {action.word}s"
        if not hand.waiting or hand.actor != seat:
            if action.word in ("fold", "check") and ledger.is_all_in(seat):
                raise Skip("a fold or check by a player who is all-in", where)
            if action.word == "fold" and ledger.is_unopposed(seat):
                raise Skip("a fold after every opponent is all-in and matched", where)
            if action.word == "check" and ledger.is_unopposed(seat):
                # Some programs still ask this player. The check changes nothing, and a request omits it.
                return
            due = f"seat {hand.actor} is to act" if hand.waiting else "the betting has closed"
            raise Disagreement(f"{where}, but by the reference {due}")
        if (hand.stacks, hand.bets) != (ledger.stacks, ledger.bets):
            raise Disagreement(f"{where} with stacks of {ledger.stacks}, by the reference {hand.stacks}")

        ruling = Ruling("decide", hand.copy())
        price = {"to_call": action.amount or 0} if action.word in ("check", "call") else {}
        if price.get("to_call", hand.to_call) != hand.to_call:
            if differences(ruling, {"status": "ok", **price}):
                raise Disagreement(f"{where} for {price['to_call']}, but the price is {hand.to_call}")
            # The other of two answers that both pass.
            price = {}
        self._questions.append(
            Question(ruling, hand.rules, partial(self._decision, ruling, len(self._entries), list(price)))
        )
        self._play(self._enter(action))
        if action.all_in and hand.stacks[seat]:
            raise Disagreement(f"{where} all-in, but by the reference has {hand.stacks[seat]} left")

    def _enter(self, action: Action) -> JsonObject:
        """Add a move to the ledger, and write it as an entry."""
        hand, ledger, seat = self._hand, self._ledger, action.seat
        stack = ledger.stacks[seat]
        ledger.enter(action)
        if hand.table.variant.all_in_only:
            if action.word == "call":
                ledger.push_the_rest(seat)
            if ledger.is_all_in(seat):
                amount = ledger.bets[seat] if hand.rules.allin_amount == "street_total" else stack
                return {"action": "allin", "amount": amount}
        return {
            "action": action.word,
            **({"amount": action.amount} if action.word in ("bet", "raise") else {}),
        }

    def _play(self, entry: JsonObject) -> None:
        hand = self._hand
        while True:
            matters = Matters(hand.rules)
            try:
                play(hand, read_entry(entry, "entry", matters), matters)
                break
            except Open as matter:
                hand.rules = accepting(hand.rules, matter.reason)
            except Illegal as error:
                if REASONS[error.reason] == "format":
                    raise Skip(UNREADABLE, error.message) from None
                said = " ".join(map(str, entry.values()))
                message = f"{STREETS[hand.street]}: the reference refuses {said}: {error.message}"
                raise Disagreement(message) from None
        self._entries.append(entry)

    def _decision(self, ruling: Ruling, played: int, more: list[str]) -> tuple[Any, Verdict, str]:
        """A decision as a case, with only those fields that were compared with the record."""
        hand = ruling.hand
        assert hand is not None
        names = ["street", "actor", *more, "pot", "stacks", "bets"]
        cards = hand.table.hole_cards.get(hand.actor)
        source = f"{self._record.origin}. Every expected value is the record's."
        return (
            write_request(
                hand.table,
                self._entries[:played],
                {hand.actor: cards or any_cards(hand.table.variant, hand.board)},
            ),
            {"status": "ok", **{name: ruling.field(name) for name in names}},
            source if cards else f"{source} The hole cards are stand-ins.",
        )

    def _settle(self) -> Checked:
        record, hand, result = self._record, self._hand, self._record.result
        known = hand.table.hole_cards
        cards: dict[int, Cards] = {seat: known[seat] for seat in hand.live if seat in known}
        unseen = [seat for seat in hand.live if seat not in known] if len(hand.live) > 1 else []
        if unseen:
            cards |= losing_cards(hand.table.variant, hand.rules, unseen, cards, hand.board)
        hand.table = replace(hand.table, hole_cards=cards)
        ruling = Ruling("settle", hand)
        settled = ruling.settlement

        with_result = bool(result.stacks or result.won) or result.total is not None
        rake, pots_stated = (
            check_payout(record, hand, settled, self._ledger.behind, set(unseen)) if with_result else Payout()
        )
        if result.contradicts:
            raise result.contradicts
        # Rake hides how a split pot was divided.
        paid = with_result and not unseen and not (rake and any(len(each) > 1 for each in settled.shares))

        def write() -> tuple[Any, Verdict, str]:
            before = f", before {rake} of rake" if rake else ""
            source = [
                f"{record.origin}.",
                f"The pots are the record's{before}." if pots_stated else "The pots are cut from its bets.",
                *([f"The stacks are the record's{before}."] if paid else []),
                *(f"The cards of seat {seat} are stand-ins." for seat in unseen),
            ]
            expected = {name: ruling.field(name) for name in (("stacks", "pots") if paid else ("pots",))}
            return (
                write_request(hand.table, self._entries, cards),
                {"status": "ok", **expected},
                " ".join(source),
            )

        return Checked([*self._questions, Question(ruling, hand.rules, write)], with_result)
