"""More cases from each decision, for a target so quick that playing hands is the larger cost."""

from collections.abc import Iterator

from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import Entry
from misdeal_oracles.legality import play
from misdeal_oracles.objections import Matters, Objection
from misdeal_oracles.table import Table
from misdeal_strategies.choices import Choices
from misdeal_strategies.dealing import draw_hole_cards
from misdeal_strategies.playing import RawEntry, Spot
from misdeal_strategies.writing import Case, Request, write_request

_FOLD, _CHECK, _CALL = Entry("fold"), Entry("check"), Entry("call")


class Branches:
    """The requests that branch off one hand. They share all but their entries, and most of their ruling."""

    def __init__(self, choices: Choices, last: Spot, *, illegal: bool) -> None:
        self._choices, self._illegal = choices, illegal
        self._cards = draw_hole_cards(choices, last.board, last.hand.table.variant)
        self._table: Table | None = None
        self._fields: dict[int, Request] = {}

    def of(self, spot: Spot, played: RawEntry) -> Iterator[Case]:
        """One for each other move at the edges of what is legal, on both sides, that leaves a decision."""
        before = spot.hand
        if before.table is not self._table:
            self._table, self._fields = before.table, {}
        for entry in self._moves(before):
            raw = {"action": entry.word, "amount": entry.amount} if entry.amount else {"action": entry.word}
            if raw == played:
                continue
            after = before.copy()
            try:
                play(after, entry, Matters(before.rules))
                ruling = Ruling("decide", after)
            except Objection as objection:
                if objection.status != "illegal" or not self._illegal:
                    continue
                ruling = Ruling("decide", before, objection, len(spot.entries))
                after = spot.after(raw, min(entry.amount, before.all_in)).hand
            if after.waiting:
                fields = self._fields.get(after.waiting[0]) or self._fields_for(after)
                yield Case(
                    "decide", {"hand": {**fields, "actions": {"entries": [*spot.entries, raw]}}}, ruling
                )

    def _moves(self, hand: Hand) -> list[Entry]:
        moves = [_CALL, _FOLD] if hand.to_call else [_CHECK]
        all_in, least, word = hand.all_in, hand.minimum, hand.opening_word
        if hand.table.variant.all_in_only and (hand.faces_an_all_in or not hand.can_exceed_bet):
            moves = [_FOLD]
        if all_in > hand.current_bet and hand.raise_is_answerable:
            most, is_open = hand.maximum, hand.open_to_actor
            if is_open or most == all_in:
                moves.append(Entry("allin", hand.allin_amount()))
            if is_open and most < all_in:
                moves.append(Entry(word, most))
            if least < all_in:
                moves.append(Entry(word, least))
                if is_open:
                    moves.append(Entry(word, self._choices.pick((least - 1, least - 1, most + 1, least + 1))))
        return moves

    def _fields_for(self, hand: Hand) -> Request:
        fields: Request = write_request(hand.table, (), {hand.actor: self._cards})["hand"]
        self._fields[hand.actor] = fields
        return fields
