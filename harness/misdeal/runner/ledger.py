"""A run's events added up, and the one place where they become a report."""

import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import assert_never

from misdeal.checking.visibility import unseen_situations
from misdeal.config.settings import Settings
from misdeal.gate.sufficiency import ACCEPTS_NOTHING
from misdeal.model.counts import Coverage
from misdeal.model.judgement import RESULTS
from misdeal.model.report import ILLEGAL_MOVES, UNFINISHED, Report, SavedResult
from misdeal.runner import events
from misdeal.runner.limits import in_words
from misdeal.runner.plan import Plan
from misdeal.runner.remarks import remarks_on
from misdeal.runner.survey import never_matches
from misdeal.runner.tally import Counts
from misdeal.targets.meter import PURPOSES
from misdeal.targets.opening import features_beyond
from misdeal_strategies.situations.reach import needing_less_than


class Ledger:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._setup = plan, _setup_of(plan)
        self._started, self._date = time.monotonic(), datetime.now(UTC).isoformat(timespec="seconds")
        self._total = Counts()
        self._saved: dict[str, events.ReplayResult] = {}
        self._why_skipped: dict[str, str] = {}
        self._stopped: events.Stopped | None = None
        self._is_cut_short = False
        self._notes = dict.fromkeys(plan.notes)
        self._end = events.Concluded()

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Tallied(tally):
                self._total.add(tally)
            case events.Replayed(name, result, why):
                self._why_skipped[name] = why
                # Two folders may each have a case of this name.
                self._saved[name] = "failed" if self._saved.get(name) == "failed" else result
            case events.Noted(sentence):
                self._notes[sentence] = None
            case events.Found(findings):
                self._end = events.Concluded(findings)
            case events.Stopped(cause, outage):
                self._stopped = events.Stopped(cause, outage or bool(self._stopped and self._stopped.outage))
            case events.CutShort():
                self._is_cut_short = True
            case events.Concluded():
                self._end = event
            case events.Began() | events.Progressed():
                pass
            case _:
                assert_never(event)

    def unfinished(self) -> Report:
        """The report to leave on disk, in case the process is killed now."""
        return replace(self._figures(), error=UNFINISHED)

    def report(self) -> Report:
        report = self._figures()
        error = report.error or (None if report.new_findings else self._misuse(report))
        return replace(report, error=error, notes=[*remarks_on(report, self._total), *report.notes])

    def _misuse(self, report: Report) -> str | None:
        """An error, if the answers suggest that the target is not called or read as it should be."""
        settings, tested = self._plan.settings, self._total.tested
        if self._plan.is_gate:
            if settings.against and report.gate["changed"] and not self._total.old_statuses["ok"]:
                return "the old build accepts no legal request, so any bug would pass: check how it is called"
            is_mapped = tested.accepted and settings.target and settings.target.kind == "url"
            for name, path in settings.reply.fields.items() if is_mapped else ():
                if name not in settings.reply.optional and f"decide.{name}" not in tested.compared:
                    return never_matches(name, path, f"{tested.accepted:,} accepted requests")
        elif self._end.refuses_probes and not tested.accepted:
            return ACCEPTS_NOTHING
        elif report.unchecked and report.cases == report.skipped and not settings.in_process:
            return "tested nothing: the target does not give the fields that these cases are about"
        return None

    def _figures(self) -> Report:
        command, settings, end = self._plan.command, self._plan.settings, self._end
        total, tested = self._total, self._total.tested
        saved: dict[str, SavedResult] = {
            name: "skipped" if result == "unchecked" else result for name, result in self._saved.items()
        }
        without = settings.without | features_beyond(settings.target)
        refusals_tested, is_a_gate = "illegal" not in without, self._plan.is_gate and settings.target
        unseen = (
            unseen_situations(tested.compared, refusals_tested=refusals_tested) if tested.accepted else set()
        )
        coverage = tested.coverage()
        unseen |= {name for name in needing_less_than(settings.limits.stack_bb[0]) if not coverage[name, ""]}
        return Report(
            command=command,
            target=settings.target.flags() if settings.target else "",
            seed=settings.seed if command == "fuzz" else None,
            rules=settings.rules,
            games=[*settings.games, *settings.options],
            without=sorted(without),
            shard="{}/{}".format(*settings.shard),
            cases=len(saved) if command == "replay" else total.cases,
            skipped=list(saved.values()).count("skipped") if command == "replay" else total.skipped,
            seconds=time.monotonic() - self._started,
            saved=saved,
            saved_skipped={name: self._why_skipped[name] for name in saved if saved[name] == "skipped"},
            findings=list(end.findings),
            disputes=list(end.disputes),
            departures=list(end.departures),
            fixed=list(end.fixed),
            second_opinions=total.second_opinions if settings.target else total.cases - total.skipped,
            compared=sorted(tested.compared),
            coverage=Coverage(
                {cell: n for cell, n in coverage.items() if tested.accepted and cell[0] not in unseen}
            ),
            notes=list(self._notes),
            error=self._stopped.cause if self._stopped else None,
            outage=bool(self._stopped and self._stopped.outage),
            against=settings.against.as_old_build() if settings.against else "",
            baseline=str(settings.baseline or ""),
            exact=settings.exact,
            recorded=total.recorded,
            gate={result: total.results[result] if settings.target else 0 for result in RESULTS},
            excused=_excused(total, settings),
            unchecked=[name for name, result in self._saved.items() if result == "unchecked"],
            unseen=sorted(unseen),
            limits=in_words(settings.limits),
            requests={purpose: total.requests[purpose] for purpose in PURPOSES if total.requests[purpose]},
            max_requests=settings.max_requests,
            started=self._date,
            skip_reasons=dict(tested.skip_reasons.most_common(5)),
            answers=sum(count for (_, _, skipped), count in tested.asked.items() if not skipped),
            cut_short=self._is_cut_short,
            answered=sorted(tested.answered.union(situation for situation, _ in coverage) - without),
            unanswered=_nested(tested.unanswered),
            sent={ILLEGAL_MOVES: {}, **_nested(tested.statuses)} if is_a_gate else {},
            setup=self._setup,
        )


def _excused(total: Counts, settings: Settings) -> dict[str, int]:
    counts = {"against" if settings.against else "record": total.results["known"], "misreading": total.named}
    return {excuse: count for excuse, count in counts.items() if count}


def _nested(counts: Mapping[tuple[str, str], int]) -> dict[str, dict[str, int]]:
    nested: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (outer, inner), count in sorted(counts.items()):
        nested[outer][inner] = count
    return dict(nested)


def _setup_of(plan: Plan) -> dict[str, str]:
    settings = plan.settings
    if settings.shard[1] == 1:
        return {}
    budget = {"--cases": settings.cases, "--time": settings.time, "--max-requests": settings.max_requests}
    return {
        "budgets": " ".join(f"{flag} {value}" for flag, value in budget.items() if value),
        "generators": settings.generator,
        "baselines": plan.baseline.digest() if settings.baseline else "none",
        "targets": settings.target.digest() if settings.target else "none",
        "--against": settings.against.digest() if settings.against else "none",
    }
