"""Whether two groups are about one bug, going by their smallest hands.

These are rules of thumb from real engines. In doubt they say no, as a duplicate costs less than a hidden bug.
"""

from misdeal.shrinking.order import size_of
from misdeal.triage.groups import Group
from misdeal.triage.mistake import HEADS_UP, plain_key
from misdeal.triage.refusals import OF_CARDS
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.misreadings.rulebook import ADDING_UP, REOPENING


def are_alike(old: Group, new: Group, usual_wordings: set[str]) -> bool:
    """Whether `new`, which has no name, belongs to `old`. The first rule that applies decides."""
    first, second = old.mistake, new.mistake
    # Engines often have several bugs about short blinds, and a wrong price shows in every way.
    if old.suspect and "short_blind" in first.facts:
        return False
    may_join = new.symptom in old.symptoms or not old.misreading
    # A hand that is not shrunk does not show what the bug needs, which leaves only the symptoms.
    if not (first.is_of_play and second.is_of_play and old.shrunk and new.shrunk):
        is_opposite = {old.symptom.what, new.symptom.what} == {"accepted", "refused"}
        keys = {plain_key(each.symptom, each.topic) for each in (old, new)}
        return may_join and not is_opposite and len(keys) == 1
    # Both need a straddle, say. But an ante is often only a way to make a pot odd, whatever the betting.
    is_one_matter = first.is_of_pots == second.is_of_pots or (first.is_of_chips and second.is_of_chips)
    if may_join and is_one_matter and first.rarities == second.rarities != set():
        return True
    # Asking a folded seat to act refuses whatever comes next, be it a move or a board.
    if all("folded" in each.diagnosis.instead for each in (old, new)):
        return True
    # The target's reasons tell, unless it has only a few, or it gives this one for right refusals too.
    reasons = {first.reason, second.reason}
    reasons_tell = all(reasons) and len(reasons | usual_wordings) > 3 and not old.misreading
    if reasons_tell and (len(reasons) > 1 or reasons.isdisjoint(usual_wordings)):
        return len(reasons) == 1
    if OF_CARDS in (old.diagnosis, new.diagnosis):
        return old.diagnosis == new.diagnosis
    return first.needs_cards == second.needs_cards and _have_like_betting(old, new, may_join)


def _have_like_betting(old: Group, new: Group, may_join: bool) -> bool:
    first, second, closings = old.mistake, new.mistake, {old.closes_early, new.closes_early}
    # Had the new hand come up by chance, and not by shrinking, it would have been placed in the old group.
    if any(map(old.covers, new.signatures[:1])) and old.topic == new.topic and len(closings) == 1:
        return True
    if "all-in" in first.facts ^ second.facts or closings == {True, False}:
        return False
    is_related = _are_nested(first.facts, second.facts) and old.topic == new.topic
    if old.misreading:
        return may_join and is_related and first.needs == second.needs
    # Once a parser has lost track of who is all-in, any move, board or turn may be taken or refused.
    if "all-in" in first.facts and (closings == {True} or (is_related and new.topic == "order")):
        return True
    if old.symptom == new.symptom:
        have_like_pots = not first.is_of_pots or _are_nested(first.needs, second.needs)
        return is_related and len(closings) == 1 and have_like_pots
    # An all-in is what most bugs need, whichever rule they break.
    return first.facts == second.facts != set() and (is_related or "all-in" not in first.facts)


def _are_nested(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one


def is_special_case(named: Group, unnamed: Group) -> bool:
    """Whether a name is too narrow: the target errs alike on a plainer hand that it does not explain.

    Say that it reopens the betting after a third of a raise. Then "after half a raise" would mislead.
    """
    narrow, broad = named.mistake, unnamed.mistake
    errs_alike = len({(each.fault.symptom, each.topic, each.reason) for each in (narrow, broad)}) == 1
    # A bug that has shown only heads-up says nothing about a larger table.
    errs_alike &= any(each.traits & HEADS_UP <= narrow.traits for each in unnamed.signatures)
    if not errs_alike or broad.is_explained_by(named.names) or "short_blind" in broad.facts - narrow.facts:
        return False
    # There are many narrow ways to reopen or close the betting, and a wider one includes some of them.
    is_of_reopening = any(MISREADINGS[name].rule in (REOPENING, ADDING_UP) for name in named.names)
    if is_of_reopening and unnamed.topic == "reopening":
        return True
    if not unnamed.shrunk or size_of(broad.judged.case).entries > size_of(narrow.judged.case).entries:
        return False
    less, more = broad.needs - HEADS_UP, narrow.needs - HEADS_UP
    # A wrong yes or no can fit a name by chance, so there a hand that is just as plain is enough.
    is_yes_or_no = named.symptom.what in ("accepted", "refused", "may_raise", "offer")
    return less <= more if is_yes_or_no else less < more
