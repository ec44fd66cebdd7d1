"""Which of the catalogue's mistakes some cases would catch, and the smallest case that catches one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from misdeal.shrinking.order import size_of
from misdeal.shrinking.reducer import shrink
from misdeal.shrinking.search import Terms
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import bundled_cases
from misdeal_oracles.misreadings import MISREADINGS, Misreading, misreadings_in
from misdeal_oracles.misreadings.showing import wrong_with
from misdeal_oracles.names import TOPICS, Topic
from misdeal_oracles.reference import expectation
from misdeal_strategies import Case
from misdeal_strategies.fitting import fitted, written_out
from misdeal_strategies.games import DEFAULT_GAMES, OPTIONS, choices_needed
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Draft

_GENERATED, _SHRINK_CALLS = 1500, 1000


def catches(case: Case, name: str, *, status_only: bool = False) -> bool:
    """Whether a case shows a mistake. With `status_only`, by accepting or refusing a decision."""
    if status_only:
        return case.op == "decide" and bool(wrong_with(name, case.request, case.ruling, ()))
    return bool(wrong_with(name, case.request, case.ruling))


def by_topic(mistakes: Collection[Misreading]) -> dict[Topic, list[Misreading]]:
    every = {topic: [each for each in mistakes if each.rule.topic == topic] for topic in TOPICS}
    return {topic: of_topic for topic, of_topic in every.items() if of_topic}


def mistakes_in(scope: Scope) -> list[str]:
    """The mistakes of the scope's games, but for any that is right under its house rules."""
    played = {f"{name}={scope.rules[name]}" for name in vars(scope.rules)}
    return [name for name, each in misreadings_in(scope.chosen).items() if each.house_rule not in played]


def scope_of(case: Case) -> Scope:
    """The least that a run must choose to be sent this case."""
    needed = choices_needed(case.request, case.ruling)
    return Scope(
        rules=case.ruling.rules,
        games=needed[:1] or DEFAULT_GAMES,
        options=tuple(name for name in needed if name in OPTIONS),
    )


def shrunk_for(name: str, case: Case, scope: Scope, *, status_only: bool = False) -> Case:
    terms = Terms(scope=scope, calls=_SHRINK_CALLS)
    return shrink(case, lambda each: catches(each, name, status_only=status_only), terms).case


def smallest_hand(name: str) -> Case | None:
    """A mistake's smallest hand: in hold'em and under the default rules, if it can show there."""
    every = (Case(each.op, each.request, each.checked_ruling()) for each in bundled_cases())
    catching = [case for case in every if catches(case, name)]
    if not catching:
        return None
    case = min(
        catching,
        key=lambda each: (
            len(each.ruling.rules.changes()),
            scope_of(each).chosen != {*DEFAULT_GAMES},
            size_of(each),
        ),
    )
    return shrunk_for(name, case, scope_of(case))


@dataclass(frozen=True)
class Measure:
    """The mistakes that could be caught in a target, and how."""

    mistakes: Sequence[str]
    scope: Scope
    status_only: bool = False

    def score(self, cases: Sequence[Case]) -> dict[str, bool]:
        """Whether `cases` catch each. One that no known request within the scope would catch is left out."""
        caught = {name: any(self._catching(name, cases)) for name in self.mistakes}
        return {
            name: each for name, each in caught.items() if each or any(self._catching(name, self._known()))
        }

    def grown(self, cases: Sequence[Case]) -> Iterator[SavedCase]:
        """A case for each mistake that would still be missed, by accepting or refusing where that can be."""
        added: list[Case] = []
        smallest_first = sorted(self._bundled, key=size_of)
        for name, is_caught in self.score(cases).items():
            if is_caught or any(self._catching(name, added)):
                continue
            by_status = next((each for each in smallest_first if catches(each, name, status_only=True)), None)
            case = by_status or next(self._catching(name, chain(smallest_first, self._known())))
            added.append(shrunk_for(name, case, self.scope, status_only=self.status_only or bool(by_status)))
            yield saved_for(name, added[-1])

    def _catching(self, name: str, cases: Iterable[Case]) -> Iterator[Case]:
        return (case for case in cases if catches(case, name, status_only=self.status_only))

    def _known(self) -> Iterator[Case]:
        yield from self._bundled
        yield from self._generated

    @cached_property
    def _bundled(self) -> list[Case]:
        """The bundled cases, ruled on afresh. The suite goes first, as its cases catch most."""
        rules, saved = self.scope.rules, sorted(bundled_cases(), key=lambda each: not each.is_of_the_suite)
        every = (ruled(Draft(each.op, written_out(each.request, rules)), rules) for each in saved)
        within = (fitted(case, self.scope) for case in every if case.ruling.status != "open")
        return list(filter(None, within))

    @cached_property
    def _generated(self) -> list[Case]:
        """Generated cases, for rules and limits that leave too few of the bundled ones."""
        return [case for case, _ in islice(Stream("mistakes", Mix.of(self.scope)), _GENERATED)]


def saved_for(name: str, case: Case) -> SavedCase:
    mistake = MISREADINGS[name]
    return SavedCase(
        title=f"catches a parser that {mistake.does}",
        topic=mistake.rule.topic,
        source=f"The reference's ruling. {mistake.rule.right} ({mistake.rule.source}).",
        op=case.op,
        request={"request_id": name, **case.request} if isinstance(case.request, dict) else case.request,
        expected=expectation(case.ruling),
        rules=case.ruling.rules,
    )
