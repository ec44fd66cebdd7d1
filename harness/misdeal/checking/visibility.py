"""Which saved cases and situations a target's fields can check at all."""

from collections.abc import Collection, Mapping

from misdeal.storage.cases import SavedCase
from misdeal_oracles.names import FAILURES
from misdeal_oracles.verdicts import FIELDS
from misdeal_strategies.situations.names import AT_THE_END, GROUPS, PAID_POTS, SIDE_POTS

_RAISE_LIMITS = ("min_raise_to", "max_raise_to")
_BY_SYMPTOM: Mapping[str, tuple[str, ...]] = {
    **{name: (name,) for names in FIELDS.values() for name in names},
    **dict.fromkeys(("refused", "invariant", "outside", *FAILURES), ()),
    **dict.fromkeys(("past_seat", "past_pot_size"), ("past_moves",)),
    "may_raise": _RAISE_LIMITS,
    "payout": ("stacks",),
    "offer": ("offers",),
    "pot_size": ("offers",),
}
_BY_TOPIC: Mapping[str, tuple[str, ...]] = {
    "min_raise": ("min_raise_to",),
    "reopening": _RAISE_LIMITS,
    "side_pots": ("pots", "stacks", "knockouts"),
    "showdown": ("stacks", "knockouts"),
    "amounts": ("to_call", "max_raise_to", "pot", "stacks", "bets", "offers"),
    # A request shows the cards of the player to act, so accepting it agrees on the order.
    **dict.fromkeys(("order", "state", "format", "invariant", *FAILURES), ()),
}


def can_check(case: SavedCase, given: Collection[str]) -> bool:
    """Whether an answer with the fields `given` says anything on what the case is about."""
    expected = [name for name in FIELDS[case.op] if name in case.expected]
    if (about := _BY_SYMPTOM.get(case.symptom.what if case.symptom else "unknown")) is None:
        topical = _BY_TOPIC.get(case.topic, FIELDS[case.op])
        about = topical and tuple([name for name in expected if name in topical] or expected)
    if "min_raise_to" in about and case.expected.get("min_raise_to", 0) is None:
        about += _RAISE_LIMITS
    return case.expected["status"] != "ok" or not about or any(name in given for name in about)


_BY_ACCEPTANCE = ("no decision at all", "last player with chips not asked", "board run out with no betting")
_OF_CUTTING = (
    *PAID_POTS,
    "won without a showdown",
    "uncalled chips returned",
    "dead money in a side pot",
    "dead money part-way up a layer",
)
_NEEDS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(AT_THE_END.difference(_BY_ACCEPTANCE), ("settle.stacks",)),
    **dict.fromkeys(_OF_CUTTING, ("settle.stacks", "settle.pots")),
    **{name: ("settle.knockouts",) for name in GROUPS["side_pots"] if name.startswith("knockout")},
    **dict.fromkeys(SIDE_POTS[1:], ("decide.pots",)),
}
# A target that states no limits shows them by the illegal raises that it refuses.
_WITHOUT_REFUSALS: Mapping[str, tuple[str, ...]] = {
    name: ("decide.min_raise_to", "decide.max_raise_to", "decide.offers")
    for name in GROUPS["reopening"]
    if name.startswith(("closed", "every opponent"))
}


def unseen_situations(compared: Collection[str], *, refusals_tested: bool) -> set[str]:
    """The situations that no answer with the fields `compared` can be wrong about."""
    needs = _NEEDS if refusals_tested else {**_NEEDS, **_WITHOUT_REFUSALS}
    return {name for name, fields in needs.items() if not any(each in compared for each in fields)}
