"""Where a verdict differs from the ruling, allowing for every value that the rules leave open."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from reprlib import repr as brief
from typing import Any, NamedTuple, cast

from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WAGERS, read_entry
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import PREFLOP, Op, Topic
from misdeal_oracles.objections import REASONS, Illegal, Matters, Open
from misdeal_oracles.reference import Ruling
from misdeal_oracles.replies import Malformed, is_given, normal
from misdeal_oracles.symptoms import Symptom, What
from misdeal_oracles.trace import hands_before_moves
from misdeal_oracles.verdicts import COMPARED, plain_fields

POT_SIZE_TOLERANCE = 1e-4


class Difference(NamedTuple):
    """One way in which a verdict is wrong."""

    what: What
    how: str
    topic: Topic
    expected: Any = None
    actual: Any = None
    place: str = ""

    @property
    def symptom(self) -> Symptom:
        return _symptom(self.what, self.how, self.place)


_symptom = lru_cache(maxsize=1024)(Symptom)

_PRICE: tuple[What, ...] = ("may_raise", "min_raise_to", "max_raise_to", "offer", "pot_size")
_CHIPS: tuple[What, ...] = ("to_call", "pot", "pots", "knockouts", "past_pot_size", *_PRICE)

# When the key is wrong, its values are likely to be wrong as a consequence.
_CONSEQUENCES: Mapping[What, tuple[What, ...]] = {
    "past_seat": ("past_pot_size", "actor", "bets", "stacks", *_CHIPS),
    "street": ("actor", "bets", "stacks", *_CHIPS),
    "actor": ("bets", "stacks", *_CHIPS),
    "bets": ("stacks", *_CHIPS),
    "stacks": _CHIPS,
    # A wrong minimum is reported beside a wrong price, since it is a rule of its own that is broken.
    "to_call": ("may_raise", "max_raise_to", "offer", "pot_size"),
    "pot": ("pots", "pot_size", "past_pot_size"),
    "may_raise": ("min_raise_to", "max_raise_to", "offer", "pot_size"),
    "min_raise_to": ("offer",),
    "max_raise_to": ("offer",),
}
_SETTLE_CONSEQUENCES: Mapping[What, tuple[What, ...]] = {
    "pots": ("payout", "knockouts"),
    "payout": ("knockouts",),
}
_TOPICS: Mapping[str, Topic] = {"street": "order", "actor": "order", "pots": "side_pots"}


def differences(ruling: Ruling, verdict: Any) -> list[Difference]:
    """What is wrong with `verdict`, without the differences that merely follow from another.

    Exactly the fields that it gives are compared. `unsupported` is never wrong.
    """
    status = verdict.get("status") if isinstance(verdict, dict) else None
    if status == "unsupported" or status == ruling.status == "open":
        return []
    if status not in ("ok", "illegal"):
        problem = f"the status must be ok, illegal or unsupported, in {brief(verdict)}"
        return [Difference("protocol", "status", "protocol", None, problem)]
    if ruling.status in ("open", "unsupported") or status == ruling.status == "illegal":
        return []
    if status == "illegal":
        return [Difference("refused", "", "format", "ok", "illegal")]
    if ruling.status == "illegal":
        return [Difference("accepted", ruling.reason, REASONS[ruling.reason], "illegal", "ok")]

    if not (wrong := wrong_fields(ruling, verdict)):
        return []
    found = [difference for each in wrong.values() for difference in each]
    return [each for each in found if each.what == "protocol"][:1] or _roots(found, ruling.op)


def wrong_fields(ruling: Ruling, verdict: Any) -> dict[str, list[Difference]]:
    """Every field that is wrong when taken by itself, so also those that follow from another."""
    if not isinstance(verdict, dict) or not verdict.get("status") == ruling.status == "ok":
        return {}
    plain = {}
    if ruling.op == "decide" and (hand := ruling.hand):
        # Nearly every answer is plainly right, and this is the quick way to see that.
        plain = plain_fields(hand)
        if "stacks" in verdict or "bets" in verdict:
            plain["stacks"] = {str(seat): chips for seat, chips in hand.stacks.items()}
            plain["bets"] = {str(seat): chips for seat, chips in hand.bets.items()}
    wrong = {}
    for name in COMPARED[ruling.op]:
        if name not in verdict or (verdict[name] == plain.get(name, ...) and type(verdict[name]) is not bool):
            continue
        try:
            found = [*_in_field(ruling, name, verdict[name])] if is_given(verdict, name) else []
        except Malformed as error:
            found = [Difference("protocol", "field", "protocol", None, str(error))]
        if found:
            wrong[name] = _roots(found, ruling.op)
    return wrong


def every_difference(ruling: Ruling, verdict: Any) -> list[Difference]:
    """As `differences`, and then those that follow from them."""
    following = (each for found in wrong_fields(ruling, verdict).values() for each in found)
    return [*differences(ruling, verdict), *following]


def following_from(what: What, op: Op) -> tuple[What, ...]:
    return (_CONSEQUENCES if op == "decide" else _SETTLE_CONSEQUENCES).get(what, ())


def _roots(found: list[Difference], op: Op) -> list[Difference]:
    following = {what for difference in found for what in following_from(difference.what, op)}
    roots: dict[str, Difference] = {}
    for difference in found:
        if difference.what not in following:
            roots.setdefault(difference.what, difference)
    return list(roots.values())


def _in_field(ruling: Ruling, name: str, given: Any) -> Iterator[Difference]:
    hand = ruling.hand
    assert hand is not None
    if name == "offers":
        for offer in normal(name, given):
            yield from _offer_differences(ruling, hand, offer)
        return
    if name == "past_moves":
        yield from _past_differences(hand, normal(name, given))
        return
    expected = ruling.field(name)
    if given == expected and type(given) is not bool:
        return
    actual = normal(name, given)
    if actual == normal(name, expected):
        return
    how, what = _how(hand, name, expected, actual), cast(What, name)
    if ruling.op == "settle":
        topic: Topic = "showdown" if how == "shares" and _has_other_winners(ruling, actual) else "side_pots"
        yield Difference("payout" if name == "stacks" else what, how, topic, expected, given)
    elif name in ("min_raise_to", "max_raise_to"):
        yield from _raise_differences(hand, what, expected, actual)
    elif name != "to_call" or not _is_matchable_price(hand, actual):
        yield Difference(what, how, _TOPICS.get(name, "amounts"), expected, given)


def _how(hand: Hand, name: str, expected: Any, actual: Any) -> str:
    if name == "pots":
        expected_total, actual_total = (sum(pot["amount"] for pot in pots) for pots in (expected, actual))
        if expected_total != actual_total:
            return "total"
        if any(seat in hand.table.seats and seat not in hand.live for pot in actual for seat in pot["seats"]):
            return "folded"
        return "layers" if [pot["seats"] for pot in expected] == [pot["seats"] for pot in actual] else "seats"
    if name == "stacks" and None not in actual.values():
        # Fractions of a chip need not add up to the last digit.
        return "shares" if round(sum(actual.values()), 2) == sum(expected.values()) else "total"
    return ""


def _has_other_winners(ruling: Ruling, stacks: JsonObject) -> bool:
    """Whether the only pot of a showdown went to other hands than the best."""
    settled = ruling.settlement
    if len(settled.pots) != 1 or not settled.strengths:
        return False
    (shares,) = settled.shares
    without = {seat: chips - shares.get(seat, 0) for seat, chips in settled.stacks.items()}
    won = {seat: chips for seat in without if (chips := stacks.get(str(seat), 0) - without[seat])}
    is_split = min(won.values(), default=0) >= settled.pots[0].amount // max(1, len(won)) > 0
    return is_split and won.keys() != shares.keys() and won.keys() <= settled.strengths.keys()


def _raise_differences(hand: Hand, name: What, expected: int | None, actual: Any) -> Iterator[Difference]:
    if expected is None:
        if not hand.can_exceed_bet:
            how = "offered:no_chips"
        else:
            how = "offered" if hand.opponent_has_chips else "offered:no_opponent"
        yield Difference("may_raise", how, "reopening", None, actual)
    elif actual is None:
        # The raise fields are open when some opponent has chips but none can exceed the current bet.
        if hand.raise_is_answerable:
            yield Difference("may_raise", "denied", "reopening", expected, None)
    elif name == "max_raise_to":
        yield Difference(name, "", "amounts", expected, actual)
    elif min(actual, hand.all_in) != expected:
        yield Difference(name, "high" if actual > expected else "low", "min_raise", expected, actual)


def _is_matchable_price(hand: Hand, to_call: Any) -> bool:
    """Whether it is only what can be matched, which passes for a lone player against a short blind."""
    if hand.street != PREFLOP or any(hand.stacks[seat] for seat in hand.live if seat != hand.actor):
        return False
    matchable = max(hand.bets[seat] for seat in hand.live) - hand.bets[hand.actor]
    return bool(to_call == min(matchable, hand.stacks[hand.actor]))


def _offer_differences(ruling: Ruling, hand: Hand, offer: JsonObject) -> Iterator[Difference]:
    """Each offer that is not legal as it stands. The amount on a fold, check or call is not looked at."""
    raw = {"action": offer["action"]}
    wager = offer["action"].lower() in WAGERS
    if wager and offer["amount"] is not None:
        raw["amount"] = offer["amount"]
    after, matters = hand.copy(), Matters(hand.rules)
    try:
        entry = read_entry(raw, "offer", matters)
        ruling.reading.play_offer(after, entry, matters)
    except Illegal as error:
        topic: Topic = "amounts" if REASONS[error.reason] == "format" else REASONS[error.reason]
        yield Difference("offer", error.reason, topic, error.message, offer)
        return
    except Open as matter:
        if matter.reason == "unanswerable_raise" and not hand.opponent_has_chips:
            yield Difference("offer", "no_opponent", "reopening", "every opponent is all-in", offer)
        return
    # The protocol defines no pot_size for an all-in, whose amount depends on the house.
    if entry.word not in ("bet", "raise"):
        return
    total = after.bets[hand.actor]
    if total != entry.amount:
        yield Difference("offer", "below_minimum", "min_raise", f"the minimum is {hand.minimum}", offer)
    elif not _is_near(offer["pot_size"], fraction := hand.pot_fraction(total)):
        yield Difference("pot_size", "", "amounts", fraction, offer)


def _past_differences(hand: Hand, told: list[JsonObject]) -> Iterator[Difference]:
    """Each past move with a wrong seat or fraction, by its number. The list may stop short of the last."""
    for place, (move, before, said) in enumerate(
        zip(hand.moves, hands_before_moves(hand), told, strict=False)
    ):
        if said["seat_no"] not in (None, move.seat):
            yield Difference("past_seat", "", "order", (place, move.seat), (place, said["seat_no"]))
            return
        if move.kind == "raise" and not move.all_in:
            fraction = before.pot_fraction(move.total)
            if not _is_near(said["pot_size"], fraction):
                yield Difference("past_pot_size", "", "amounts", (place, fraction), (place, said["pot_size"]))


def _is_near(given: float | None, fraction: float) -> bool:
    return given is None or fraction - POT_SIZE_TOLERANCE <= given <= fraction + POT_SIZE_TOLERANCE
