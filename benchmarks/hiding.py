"""Whether a new fault can hide from the gate behind a known one. Run `python benchmarks/hiding.py`."""

from __future__ import annotations

import argparse
import random
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

import zoo
from faults import MODES, faults_for, settings_for
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import TargetSpec
from misdeal.model.outcome import Outcome
from misdeal.runner import commands
from misdeal.runner.plan import BATCH_SIZE, Plan
from misdeal.runner.survey import survey
from misdeal.storage.baseline import Baseline, read_baseline
from misdeal_strategies import Case
from misdeal_strategies.stream import Cells

CASES, BASELINE_SEED, FRESH_SEEDS = 2000, 1, 10
_LEAST_OWN_CASES = 5
_CROWDS, _IN_A_CROWD = 8, 6

Faults = Sequence[str]


class Trial(NamedTuple):
    question: str
    faults: str
    green: bool
    as_hoped: bool


class Requests(NamedTuple):
    """What `fuzz` generates for a seed. Thousands of runs share them."""

    status_only: bool
    cases: list[tuple[Case, Cells]]

    def batch(self, number: int) -> list[tuple[Case, Cells]]:
        return self.cases[number * BATCH_SIZE : (number + 1) * BATCH_SIZE]

    def wrong_answers(self, faults: Faults) -> Iterator[Outcome]:
        """The gate has no part in this."""
        examiner = open_examiner(settings_for(faults, self.status_only))
        return (each for each in examiner.examine_all(case for case, _ in self.cases) if each.differences)

    def only(self, outcomes: Iterable[Outcome]) -> Requests:
        return self._replace(cases=[(outcome.case, Cells()) for outcome in outcomes])


@cache
def requests_of(status_only: bool, seed: int) -> Requests:
    settings = settings_for((), status_only, seed=seed)
    source = commands.generated(settings, survey(open_examiner(settings), settings).mix)
    return Requests(status_only, [each for n in range(CASES // BATCH_SIZE) for each in source.batch(n)])


def lookalikes(status_only: bool) -> Iterator[tuple[str, str]]:
    """Pairs of one topic, one with no symptom of its own, that each fail cases which the other does not."""
    requests = requests_of(status_only, BASELINE_SEED)
    alone = {
        fault: {id(outcome.case): outcome for outcome in requests.wrong_answers([fault])}
        for fault in faults_for(status_only)
    }
    kinds = {
        fault: {each.symptom for outcome in outcomes.values() for each in outcome.differences}
        for fault, outcomes in alone.items()
    }

    def shows_beside(fault: str, other: str) -> bool:
        # Within one parser, the branch of one fault can shut out the other's.
        own = requests.only(outcome for key, outcome in alone[fault].items() if key not in alone[other])
        return any(islice(own.wrong_answers([fault, other]), _LEAST_OWN_CASES - 1, None))

    for one, two in combinations(alone, 2):
        same_topic = zoo.FAULTS[one].topic == zoo.FAULTS[two].topic
        alike = kinds[one] <= kinds[two] or kinds[two] <= kinds[one]
        if same_topic and alike and shows_beside(one, two) and shows_beside(two, one):
            yield one, two


def record(fault: str, status_only: bool) -> Baseline:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "baseline.json")
        run = {"seed": BASELINE_SEED, "cases": CASES, "baseline": path, "update_baseline": True}
        assert (
            commands.fuzz(settings_for([fault], status_only, pokerkit_share=0, **run), saves=False).exit_code
            == 0
        )
        return read_baseline(path)


def is_green(faults: Faults, requests: Requests, known: Baseline | Faults) -> bool:
    """A run with a baseline, or against an old build. It ends at its first finding, which is not shrunk."""
    baseline, against = Baseline(), None
    if isinstance(known, Baseline):
        baseline = known
    else:
        against = TargetSpec(
            kind="py", value="old", function=zoo.parser(known, status_only=requests.status_only)
        )
    quick = {"pokerkit_share": 0, "max_findings": 1, "shrink_calls": 0}
    settings = settings_for(faults, requests.status_only, against=against, **quick)
    # With a bug that has no name, the record is the run.
    source = None if baseline.has_unnamed_bugs else lambda mix: requests
    plan = Plan(command="fuzz", settings=settings, baseline=baseline, source=source)
    report = commands.carry_out(plan, None)
    assert report.error is None or "accepts no legal" in report.error, report.error
    return not report.new_findings


def spoils(old: Faults, new: Faults, requests: Requests) -> bool:
    """Whether the new build is wrong on a request that the old one got right."""
    wrong = requests.only(requests.wrong_answers(new))
    return len(list(wrong.wrong_answers(old))) < len(wrong.cases)


def trials(status_only: bool, first_seed: int, known: str, others: Faults) -> list[Trial]:
    """Every trial in which `known` is the fault that a team lives with."""
    fresh = requests_of(status_only, first_seed + zlib.crc32(known.encode()) % FRESH_SEEDS)
    baseline = record(known, status_only)
    done = []

    def note(question: str, name: str, green: bool, hoped: bool) -> None:
        done.append(Trial(question, name, green, green == hoped))

    note("baseline, unchanged", known, is_green([known], fresh, baseline), True)
    note("--against, unchanged", known, is_green([known], fresh, [known]), True)
    note("--against, fixed", known, is_green([], fresh, [known]), True)
    for other in others:
        both = [known, other]
        note("baseline, a second fault", " + ".join(both), is_green(both, fresh, baseline), False)
        green = is_green(both, fresh, [known])
        unseen = green and not spoils([known], both, fresh)
        note(
            "--against, a second fault" + " that the seed does not show" * unseen,
            " + ".join(both),
            green,
            unseen,
        )
        note("--against, one of two fixed", f"{known}, without {other}", is_green([known], fresh, both), True)
    return done


def crowd_trials(status_only: bool, first_seed: int, number: int) -> list[Trial]:
    """Six faults at once. Each one that the requests show is fixed, and that fix is then reverted."""
    fresh = requests_of(status_only, first_seed + number % FRESH_SEEDS)
    crowd = random.Random(first_seed + number).sample(sorted(faults_for(status_only)), _IN_A_CROWD)
    done = []
    for fault in crowd:
        rest, name = [each for each in crowd if each != fault], f"{fault} in {' + '.join(crowd)}"
        if spoils(rest, crowd, fresh):
            fixed, reverted = is_green(rest, fresh, crowd), is_green(crowd, fresh, rest)
            done.append(Trial("--against, one of six fixed", name, fixed, fixed))
            done.append(Trial("--against, that fix reverted", name, reverted, not reverted))
    return done


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1000, help=f"the first of {FRESH_SEEDS} fresh seeds")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every N-th pair")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--each", action="store_true", help="name each trial that went the wrong way")
    arguments = parser.parse_args()
    for mode, status_only in MODES.items():
        pairs = list(lookalikes(status_only))[:: arguments.every]
        partners: defaultdict[str, list[str]] = defaultdict(list)
        for one, two in pairs:
            partners[one].append(two)
            partners[two].append(one)
        print(f"\n{mode}: {len(pairs)} pairs of {len(partners)} faults, each pair both ways", flush=True)
        with ProcessPoolExecutor(arguments.workers) as pool:
            results = pool.map(partial(trials, status_only, arguments.seed), partners, partners.values())
            crowds = pool.map(partial(crowd_trials, status_only, arguments.seed), range(_CROWDS))
            done = [trial for result in (*results, *crowds) for trial in result]
        for question, count in sorted(Counter(trial.question for trial in done).items()):
            asked = [trial for trial in done if trial.question == question]
            print(f"{question}: {sum(trial.green for trial in asked)} of {count} green", flush=True)
            for trial in (trial for trial in asked if arguments.each and not trial.as_hoped):
                print(f"    {'green' if trial.green else 'red'}: {trial.faults}")


if __name__ == "__main__":
    main()
