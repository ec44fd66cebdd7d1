"""The kinds of run, as the command line, the Python API and the pytest plugin all start them."""

import math
import os
import secrets
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from misdeal.config.loading import require_a_target
from misdeal.config.settings import DEFAULT_SECONDS, TARGET_KINDS, Notation, Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.gate.sufficiency import concluded
from misdeal.importing.house_rules import house_rules_of
from misdeal.importing.traffic import traffic_in
from misdeal.model.report import Report
from misdeal.runner.audit_report import with_the_traffic
from misdeal.runner.auditing import Audit, Row
from misdeal.runner.choosing import of_chosen_games
from misdeal.runner.corpus_writer import CorpusWriter, Origin
from misdeal.runner.events import Began, Concluded, Event, Found, Listener, Noted, Stopped
from misdeal.runner.generating import DrawnByHypothesis, Generated
from misdeal.runner.ledger import Ledger
from misdeal.runner.plan import Plan
from misdeal.runner.run import run
from misdeal.runner.survey import within_reach
from misdeal.runner.sweeping import Swept, statement
from misdeal.runner.updating import Updater
from misdeal.runner.widening import with_games_of
from misdeal.storage import corpus
from misdeal.storage.baseline import Baseline, read_baseline
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus_place import check_corpus, holds_own_cases
from misdeal.text.files import STDIN, check_writable
from misdeal_strategies.features import features_of
from misdeal_strategies.games import OPTIONS
from misdeal_strategies.hands import ruled
from misdeal_strategies.limits import NO_LIMITS
from misdeal_strategies.stream import Mix
from misdeal_strategies.sweep import BIG_BLIND, Bounds
from misdeal_strategies.writing import Draft

_SHRINK_SECONDS = 15.0
_LEAST_FOR_CHOOSING = 100
_CASES_OF_AN_UPDATE = 2000
_THE_RECORD_IS_THE_RUN = (
    "The baseline has bugs with no name, so its record was the run, and nothing was generated. "
    "--against tests new hands too."
)
_ON_ANOTHER_SEED = (
    "The baseline has bugs with no name, and --seed is not its own, so an old bug on a new hand counts as "
    "new. Leave out --seed to ask only its record, or add --against."
)


def carry_out(plan: Plan, writer: CorpusWriter | None, *listeners: Listener | None) -> Report:
    """Does the run. Its events go through the `writer`, which saves the findings, to the report."""
    limits = plan.settings.limits if plan.log else plan.settings.limits.only(plan.settings.games)
    plan = replace(plan, settings=within_reach(replace(plan.settings, limits=limits)))
    settings, ledger = plan.settings, Ledger(plan)
    target = settings.target.written_flags() if settings.target else ""
    origin = Origin(plan.command, settings.seed if plan.command == "fuzz" else None, target)

    def emit(event: Event) -> None:
        if plan.log and isinstance(event, Noted) and event.quotes_a_request:
            # Real traffic stays out of the report.
            return
        if writer and isinstance(event, Found):
            # A full disk is told of at the end, if it is still full.
            event = Found(writer.write(origin, event.findings).findings)
        elif writer and isinstance(event, Concluded):
            findings, disputes, error = writer.write(origin, event.findings, event.disputes)
            event = event._replace(findings=findings, disputes=disputes)
            if error:
                emit(Stopped(error))
        for hear in filter(None, (ledger.hear, *listeners)):
            hear(event)

    emit(Began(plan))
    if writer and writer.saves and plan.command != "replay":
        check_writable(settings.corpus, folder=True)
    if plan.baseline.needs_a_record and not settings.update_baseline:
        emit(Stopped(lacks_a_record(settings)))
    else:
        run(plan, emit)
    return ledger.report()


def lacks_a_record(settings: Settings) -> str:
    return (
        f"{settings.baseline} has format 1, with no record of requests, so nothing can be held against it: "
        "run misdeal fuzz --update-baseline once, on a build that you accept"
    )


def baseline_of(settings: Settings) -> Baseline:
    return read_baseline(settings.baseline) if settings.baseline else Baseline()


def is_the_record(settings: Settings, baseline: Baseline) -> bool:
    """Whether to ask only the baseline's record. On new hands, its unnamed bugs would pass for new ones."""
    is_gated = not (settings.against or settings.update_baseline)
    return is_gated and settings.seed in (None, baseline.seed or 0) and baseline.has_unnamed_bugs


def ready_to_fuzz(settings: Settings, baseline: Baseline) -> Settings:
    """The settings with a seed and a budget. Without `--time` no shrink is timed, so that a run repeats."""
    has_budget = settings.time or settings.cases or (settings.max_requests and settings.target)
    if not has_budget and settings.update_baseline:
        settings = replace(settings, cases=_CASES_OF_AN_UPDATE)
    elif not has_budget:
        settings = replace(settings, time=DEFAULT_SECONDS)
    seed = (baseline.seed or 0) if is_the_record(settings, baseline) else settings.seed
    return replace(
        settings,
        seed=secrets.randbelow(10**9) if seed is None else seed,
        shrink_time=settings.shrink_time or (_SHRINK_SECONDS if settings.time else None),
    )


def generated(settings: Settings, mix: Mix) -> Generated:
    """The source of new cases. A slow target, such as a service, gets only the most telling ones."""
    assert settings.seed is not None
    target = settings.target
    quick = target is not None and (target.kind in ("cmd", "py") or target.value == "reference")
    # With no cap, the whole suite is replayed, and that rules out each misreading.
    most = min(settings.cases or math.inf, settings.max_requests or 0)
    is_dear = most >= _LEAST_FOR_CHOOSING and not settings.time
    source = DrawnByHypothesis if settings.generator == "hypothesis" else Generated
    return source(settings.seed, mix, settings.cases, thrifty=not quick, is_dear=is_dear)


def fuzz(settings: Settings, listener: Listener | None = None, *, saves: bool = True) -> Report:
    require_a_target(settings, "fuzz")
    writer = CorpusWriter(settings) if saves else None
    is_new = settings.replay and settings.usual_corpus is not None and not settings.corpus.exists()
    if settings.update_baseline:
        report = _update(settings, writer, listener)
    else:
        report = concluded(carry_out(plan_to_fuzz(settings, baseline_of(settings)), writer, listener))
    if is_new and report.exit_code == 0 and settings.target:
        return _with_a_new_corpus(report, settings)
    return report


def plan_to_fuzz(settings: Settings, baseline: Baseline) -> Plan:
    """Loads the corpus and plans the run. A corpus that contradicts the reference is refused here."""
    settings = ready_to_fuzz(settings, baseline)
    notes = check_corpus(settings.corpus) if settings.replay else []
    every = corpus.load_all(settings.corpus) if settings.replay else []
    saved, left_out = of_chosen_games(every, settings.scope)
    plan = Plan(command="fuzz", settings=settings, baseline=baseline, saved=saved, notes=[*notes, *left_out])
    if is_the_record(settings, baseline):
        return replace(plan, is_the_record=True, notes=[*plan.notes, _THE_RECORD_IS_THE_RUN])
    if is_the_record(replace(settings, seed=None), baseline):
        plan = replace(plan, notes=[*plan.notes, _ON_ANOTHER_SEED])
    return replace(plan, source=partial(generated, settings))


def _update(settings: Settings, writer: CorpusWriter | None, listener: Listener | None) -> Report:
    """Runs `--update-baseline`, on the baseline's seed, so that the file changes only where answers did."""
    if settings.baseline is None:
        raise MisdealError("--update-baseline needs --baseline FILE, or baseline in the config")
    check_writable(settings.baseline)
    updater = Updater(settings.baseline)
    seed = updater.old.seed if settings.seed is None else settings.seed
    whole = replace(settings, seed=seed, against=None, exact=False, max_findings=None)
    plan = plan_to_fuzz(whole, updater.old)
    return updater.update(carry_out(plan, writer, updater.hear, listener))


def _with_a_new_corpus(report: Report, settings: Settings) -> Report:
    """Creates a corpus that did not exist, unless the pass was had by leaving the usual one out."""
    if missed := _cases_left_out(settings):
        return replace(report, error=missed)
    with suppress(OSError):
        settings.corpus.mkdir(parents=True, exist_ok=True)
    return _noting(report, [f"The corpus {settings.corpus} is new, so only the bundled cases were replayed."])


def _noting(report: Report, notes: Iterable[str]) -> Report:
    return replace(report, notes=[*report.notes, *notes])


def require_the_corpus(settings: Settings) -> None:
    if settings.corpus_flag and not settings.corpus.exists():
        raise MisdealError(f"the corpus {settings.corpus} does not exist: check the path, or create it")


def _cases_left_out(settings: Settings) -> str | None:
    usual = settings.usual_corpus
    if usual is None or settings.corpus.exists() or not holds_own_cases(usual):
        return None
    return (
        f"the corpus {settings.corpus} does not exist, and the cases in {usual} were left out: "
        "create it if that is meant"
    )


def replay(settings: Settings, names: Sequence[str] = (), listener: Listener | None = None) -> Report:
    require_a_target(settings, "replay")
    notes = []
    if names:
        saved = corpus.select(settings.corpus, names)
    else:
        notes += check_corpus(settings.corpus)
        require_the_corpus(settings)
        if missed := _cases_left_out(settings):
            raise MisdealError(missed)
        saved, left_out = of_chosen_games(corpus.load_all(settings.corpus), settings.scope)
        notes += left_out
    if carried_rules := {case.rules for case in saved if case.path is None}:
        if len(carried_rules) > 1:
            raise MisdealError("these cases carry different rules: replay them one at a time")
        settings = replace(settings, rules=carried_rules.pop().updated(settings.rule_flags))
    baseline = baseline_of(settings)
    plan = Plan(
        command="replay",
        settings=replace(settings, shard=(1, 1), time=None),
        baseline=baseline,
        saved=saved,
        is_gate=not names,
        is_the_record=not names and is_the_record(replace(settings, seed=None), baseline),
        notes=notes,
    )
    report = concluded(carry_out(plan, CorpusWriter(settings), listener))
    return _noting(report, _why_skipped(saved if names else (), settings, report))


def _why_skipped(cases: Iterable[SavedCase], settings: Settings, report: Report) -> Iterator[str]:
    for case in cases:
        if lacking := settings.scope.not_chosen(case.request, case.checked_ruling()):
            flags = " ".join(f"--{'with' if name in OPTIONS else 'game'} {name}" for name in sorted(lacking))
            yield f"{case.id} is sent only with {flags}."
        elif report.saved.get(case.id) == "skipped" and case.rules != settings.rules:
            flags = " ".join(f"--rule {name}={value}" for name, value in case.rules.changes().items())
            yield f"{case.id} was saved under {flags or 'the default rules'}."


def sweep(settings: Settings, bounds: Bounds, listener: Listener | None = None) -> Report:
    require_a_target(settings, "sweep")
    limits, ante = settings.scope.limits, bounds.ante
    if limits.nearest_big_blind(BIG_BLIND) != BIG_BLIND or limits.nearest_ante(ante, BIG_BLIND) != ante:
        raise MisdealError(f"a sweep plays blinds of 1 and 2 with an ante of {ante}, outside the [limits]")
    untimed = replace(settings, time=None)
    plan = Plan(
        command="sweep", settings=untimed, baseline=baseline_of(settings), source=partial(Swept, bounds)
    )
    report = carry_out(plan, CorpusWriter(settings), listener)
    has_the_most = settings.max_findings is not None and len(report.new_findings) >= settings.max_findings
    is_complete = not (report.error or report.cut_short or has_the_most)
    report = concluded(report)
    is_said = not (is_complete and report.problem)
    return _noting(report, [statement(bounds, report, complete=is_complete)] if is_said else [])


def shrink(settings: Settings, drafts: Sequence[Draft], listener: Listener | None = None) -> Report:
    require_a_target(settings, "shrink")
    cases = [ruled(draft, settings.rules) for draft in drafts]
    # A request that was handed in may keep what it has.
    without = settings.without.difference(*(features_of(case.request, case.ruling) for case in cases))
    limits = NO_LIMITS if any(settings.limits.breach(case.request) for case in cases) else settings.limits
    ungated = replace(
        with_games_of(cases, settings), baseline=None, against=None, without=without, limits=limits
    )
    plan = Plan(command="shrink", settings=ungated, handed_in=drafts, is_gate=False)
    report = concluded(carry_out(plan, CorpusWriter(ungated), listener))
    agrees = ["The target agrees with the reference, so there is nothing to shrink."]
    return _noting(report, agrees if report.exit_code == 0 else [])


def audit(
    settings: Settings,
    paths: Sequence[str],
    tell: Callable[[Row], None],
    listener: Listener | None = None,
    *,
    logged: bool = False,
    notation: Notation | None = None,
    saves: bool = False,
) -> Report:
    """Audits the traffic in `paths`. `notation` is the log's, if that is not the target's."""
    settings = replace(
        settings, baseline=None, against=None, workers=1, shard=(1, 1), time=None, max_findings=None
    )
    if logged and (given := settings.flagged.intersection(TARGET_KINDS)):
        raise MisdealError(f"--logged asks no target, so it does not go with --{min(given)}")
    if logged or settings.target is None:
        log = TargetSpec(kind="log", value=settings.target.kind if settings.target else "")
        settings = replace(settings, target=log, shrink_calls=0, max_requests=None)
    for path in (path for path in paths if path != STDIN and not os.path.exists(path)):
        raise MisdealError(f"cannot read {path}: there is no such file or folder")
    unread: list[MisdealError] = []
    # The file has no name, so nothing of a real request is left behind, however the process ends.
    with tempfile.TemporaryFile() as spool:
        traffic = traffic_in(paths, house_rules_of(settings.rules), unread.append)
        auditing = Audit(traffic, notation or settings.notation, spool, tell)
        plan = Plan(command="audit", settings=settings, log=auditing, is_gate=False)
        report = carry_out(plan, CorpusWriter(settings, saves=saves), listener)
    return with_the_traffic(report, auditing, unread)
