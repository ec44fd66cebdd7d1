"""One run against one target, phase by phase. All that comes of it leaves as events."""

from itertools import chain

from misdeal.errors import AdapterError, Outage, OutOfRequests, cause_in_words
from misdeal.runner.bench import open_bench
from misdeal.runner.events import CutShort, Listener, Noted, Stopped, Tallied
from misdeal.runner.findings import Findings
from misdeal.runner.hints import Hints
from misdeal.runner.phases import Phases
from misdeal.runner.plan import Plan


def run(plan: Plan, emit: Listener) -> None:
    """Asks all that the plan says. Only a failure to start raises: after that, nothing found is lost."""
    with open_bench(plan) as bench:
        hints = Hints(bench, emit)
        findings = Findings(plan, bench, hints.with_notes)
        phases = Phases(plan, bench, findings.glimpse, emit)
        was_stopped = False
        try:
            for tally in chain(
                phases.outside_the_limits(),
                phases.saved_cases(),
                phases.handed_in(),
                phases.logged(),
                phases.recorded(),
                phases.generated(),
                phases.met_on_the_way(findings.is_news),
            ):
                emit(Tallied(tally))
                findings.add(tally)
                hints.on_limits(tally)
                findings.investigate()
                if findings.are_enough():
                    break
            findings.investigate(last=True)
            hints.on_findings(findings.so_far())
        except (Exception, KeyboardInterrupt) as error:
            was_stopped = True
            _tell_of(error, emit)
        finally:
            unfinished = phases.unfinished()
        for tally in unfinished if was_stopped else ():
            emit(Tallied(tally))
            findings.add(tally)
        findings.conclude(was_stopped=was_stopped)
        if plan.log:
            plan.log.conclude(findings.finding_for)


def _tell_of(error: BaseException, emit: Listener) -> None:
    if isinstance(error, OutOfRequests):
        emit(CutShort())
        return
    emit(Stopped(cause_in_words(error), outage=isinstance(error, Outage | AdapterError)))
    if isinstance(error, Outage) and error.note:
        emit(Noted(error.note, quotes_a_request=True))
