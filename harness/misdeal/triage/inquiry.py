"""Looking into wrong answers that no group holds: naming one, shrinking it, and tracing it back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from math import inf

from misdeal.checking.predicting import OF_THE_STATE, Names, gives_alone
from misdeal.errors import surviving
from misdeal.model.question import question_key
from misdeal.triage.examples import ExampleFinder
from misdeal.triage.filing import Groups
from misdeal.triage.groups import Group, group_of
from misdeal.triage.measuring import measure_raise
from misdeal.triage.mistake import HEADS_UP, Mistake
from misdeal.triage.naming import Namer
from misdeal.triage.refusals import diagnose_refusal
from misdeal.triage.retesting import Retests
from misdeal.triage.tracing import MISCOUNTS, earlier_mistakes, miscounts_behind
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft

_LEFT_AS_RECORDED = (
    "A smaller case is not in the record, and might show only a known bug. --against lets this one shrink."
)


class Inquiry:
    """Turns one kind of mistake into a group."""

    def __init__(self, groups: Groups, retests: Retests, namer: Namer | None) -> None:
        self._groups, self._retests, self._namer, self._examples = groups, retests, namer, ExampleFinder()
        #: Requests that were shrunk and saved for a symptom, each with those that must be sent before it.
        self.saved: dict[tuple[bytes, Symptom], Sequence[Draft]] = {}

    def saved_after(self, mistake: Mistake) -> Sequence[Draft] | None:
        """The requests that go before a mistake's saved case. None if it is not of a saved case."""
        op, request, _ = mistake.judged.case
        return self.saved.get((question_key(op, request), mistake.fault.symptom)) if self.saved else None

    def group_for(self, members: Sequence[Mistake], *, may_go_back: bool = True) -> Group | None:
        """A new group for the mistakes, or the one whose bug they follow from. None if they do not repeat."""
        errors = list[str]()
        with surviving(errors.append):
            group = self._diagnosed(members)
            self._examples.so_far = None
            return (may_go_back and group and self._origin_of(group)) or group
        group = self.cut_short(members[0])
        group.add_note(f"Shrinking was cut short by {errors[0]}.")
        return group

    def cut_short(self, first: Mistake) -> Group:
        """A group that shows the mistake as far as it had been shrunk when the work stopped."""
        reached, self._examples.so_far = self._examples.so_far, None
        is_its_own = reached and reached.symptom == first.fault.symptom
        return reached if reached and is_its_own else group_of(first.judged, first.fault)

    def _diagnosed(self, members: Sequence[Mistake]) -> Group | None:
        """The smallest hand, with what further requests tell of a refusal, or of the size of a raise."""
        retests, is_saved = self._retests, self.saved_after(members[0]) is not None
        if (group := self._smallest(members)) is None or group.flaky or group.after:
            return group
        if group.symptom.what == "refused" and (is_saved or retests.calls):
            group.diagnosis = diagnose_refusal(retests.examiner, group.shown.case)
        if not (is_saved or retests.may_shrink(group.shown)):
            group.add_note(_LEFT_AS_RECORDED)
        elif not group.mistake.is_of_a_field and group.shrunk and retests.calls:
            measured = measure_raise(retests.examiner, group.shown.case, group.diagnosis.topic)
            group.diagnosis = group.diagnosis._replace(note=measured.note or group.diagnosis.note)
            if (
                self._namer
                and group.suspect
                and measured.belies(group.names, self._groups.names | retests.known)
            ):
                self._namer.refuted.add(group.suspect)
                return self._diagnosed(members)
        return group

    def _smallest(self, members: Sequence[Mistake]) -> Group | None:
        """A group with the smallest hand: its name's, or else a shrunk one. A saved case stays as it is."""
        first, groups = members[0], self._groups
        is_clear = self._clear_of_other_bugs(first)

        def is_no_known_bug(each: Mistake) -> bool:
            is_altered = each.is_altered_by(groups.names) > first.is_altered_by(groups.names)
            return is_clear(each) and not (groups.explaining(each) or is_altered)

        if (after := self.saved_after(first)) is not None:
            group: Group | None = self._examples.as_saved(first, after, self._retests)
        elif named := self._named(first):
            return named
        else:
            group = self._shrunk(members, is_no_known_bug)
        if group is None or group.flaky or group.after:
            return group
        return self._named(group.mistake, group, may_move=after is None) or group

    def _clear_of_other_bugs(self, start: Mistake, own: Names = frozenset()) -> Callable[[Mistake], bool]:
        """A test that keeps a shrink out of other bugs: their refusals, heads-up play, a later street."""
        others = [group for group in self._groups if not group.mistake.is_explained_by(own)]
        reasons = {each.reason for group in others for each in group.signatures} - {"", start.reason}
        theirs = {each.what for group in others if group.mistake.needs == HEADS_UP for each in group.symptoms}
        barred = HEADS_UP - start.traits if theirs & {*OF_THE_STATE, "refused"} else frozenset()
        furthest = start.stage if start.fault.what == "refused" else inf
        return lambda each: not (each.reason in reasons or each.traits & barred or each.stage > furthest)

    def _shrunk(self, members: Sequence[Mistake], counts: Callable[[Mistake], bool]) -> Group | None:
        remembers = next((group for group in self._groups if group.after), None)
        return self._examples.group_for([*members], replace(self._retests, counts=counts), remembers)

    def _named(self, mistake: Mistake, shrunk: Group | None = None, *, may_move: bool = True) -> Group | None:
        """A group for the misreading behind it, with a case that this alone gives if one can be found."""
        namer, names = self._namer, self._groups.names | self._retests.known
        if namer is None or (name := namer.name_for(mistake, names)) is None:
            return None
        own, is_exact = frozenset([name]), gives_alone(name, mistake.judged.outcome)
        is_clear = self._clear_of_other_bugs(mistake, own)

        def fits(each: Mistake) -> bool:
            is_given = gives_alone(name, each.judged.outcome) if is_exact else each.is_explained_by(own)
            return is_given and is_clear(each)

        group = namer.smallest(name, names) if may_move and self._retests.may_shrink(mistake.judged) else None
        if name in namer.refuted:
            return self._named(mistake, shrunk, may_move=may_move)
        if not (group and is_clear(group.mistake)):
            if not mistake.is_explained_by(own):
                return None
            group = shrunk
        if group is None:
            group = self._shrunk([mistake], fits)
            if group and namer.questioner.refuses_for_another_cause(name, group.shown.outcome, names):
                return None
        if group and not (group.flaky or group.after):
            group.suspect = name
        return group

    def _origin_of(self, group: Group) -> Group | None:
        """The group of an earlier mistake in the same hand, of which this one is a consequence."""
        if group.after or not (self._retests.calls and group.shrunk and group.mistake.is_of_play):
            return None
        found = earlier_mistakes(group.mistake, self._retests)
        if group.symptom.what == "refused" and any(each.symptom.what in MISCOUNTS for each in self._groups):
            found = chain(found, miscounts_behind(group.mistake, self._retests))
        for earlier in found:
            # A wrong state that shows in every hand is no reason to doubt a name.
            is_everywhere = earlier.needs <= HEADS_UP and earlier.is_of_state
            if group.suspect and (earlier.is_explained_by(group.names) or is_everywhere):
                continue
            origin = self._groups.home_of(earlier) or self.group_for([earlier], may_go_back=False)
            # What a named bug does to the fields is known, and this is not that.
            is_known = origin and earlier.is_explained_by(origin.names)
            if origin and not (origin.flaky or (is_known and (group.suspect or group.mistake.is_of_a_field))):
                origin.take_those_like(
                    group.mistake, group.mistake.signature(self._groups.names, is_smallest=True)
                )
                return origin
        return None
