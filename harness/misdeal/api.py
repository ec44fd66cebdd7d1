"""The gate as Python functions. They read the same config as the command line, and arguments win."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from misdeal.checking.findings import finding_of
from misdeal.config.loading import for_the_oracles, load_settings
from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.explaining import explain, headline
from misdeal.model import finding, report
from misdeal.model.answer import Answer
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.runner import commands
from misdeal.targets.opening import features_beyond
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.rules import HOUSE_RULES
from misdeal_strategies import Case

Parser = Callable[..., Any]
Invariant = Callable[[Case, dict[str, Any]], object]

_MAY_BE_FUNCTIONS = ("py", "against", "invariant")


class Finding(finding.Finding):
    """One cause of mismatches, with the smallest case that shows it. Unlike ours, it may be changed."""

    __setattr__ = object.__setattr__


class Report(report.Report):
    """What one run found and reached. Unlike ours, it may be changed."""

    __setattr__ = object.__setattr__


def fuzz(
    *,
    cmd: str | None = None,
    py: str | Parser | None = None,
    url: str | None = None,
    engine: str | None = None,
    config: str | Path | None = None,
    rules: Mapping[str, str] | None = None,
    corpus: str | Path | None = None,
    baseline: str | Path | None = None,
    timeout: float | None = None,
    seed: int | None = None,
    cases: int | None = None,
    time: float | None = None,
    workers: int | None = None,
    shard: str | None = None,
    without: Iterable[str] | None = None,
    max_findings: int | None = None,
    replay: bool | None = None,
    against: str | Parser | None = None,
    exact: bool | None = None,
    limits: Mapping[str, Any] | None = None,
    max_requests: int | None = None,
    concurrency: int | None = None,
    wait: float | None = None,
    illegal_on: Iterable[str | type[BaseException]] | type[BaseException] | None = None,
    invariant: str | Invariant | None = None,
    generator: str | None = None,
    game: str | Iterable[str] | None = None,
    with_: str | Iterable[str] | None = None,
    notation: str | None = None,
    adapter: str | Path | None = None,
    oracles: bool = False,
) -> Report:
    """Do what `misdeal fuzz` does, without printing. Check `exit_code`: no findings is not always a pass.

    A function given as `py` or `against` is called in this process, with no timeout. Raises `MisdealError`
    if the run cannot start.
    """
    settings = _settings(locals(), but="oracles")
    return _handed_out(commands.fuzz(for_the_oracles(settings) if oracles else settings))


def replay(
    *cases: str | Path,
    cmd: str | None = None,
    py: str | Parser | None = None,
    url: str | None = None,
    engine: str | None = None,
    config: str | Path | None = None,
    rules: Mapping[str, str] | None = None,
    corpus: str | Path | None = None,
    baseline: str | Path | None = None,
    timeout: float | None = None,
    without: Iterable[str] | None = None,
    against: str | Parser | None = None,
    exact: bool | None = None,
    limits: Mapping[str, Any] | None = None,
    max_requests: int | None = None,
    concurrency: int | None = None,
    wait: float | None = None,
    illegal_on: Iterable[str | type[BaseException]] | type[BaseException] | None = None,
    invariant: str | Invariant | None = None,
    game: str | Iterable[str] | None = None,
    with_: str | Iterable[str] | None = None,
    notation: str | None = None,
    adapter: str | Path | None = None,
) -> Report:
    """Do what `misdeal replay` does, without printing. `cases` are ids or files; none means all."""
    settings = _settings(locals(), but="cases")
    return _handed_out(commands.replay(settings, [str(case) for case in cases]))


def configured(config: str | Path | None = None) -> dict[str, Any]:
    """The config's rules, games, limits and features left out, as arguments: `cases(**configured())`."""
    settings = load_settings(None if config is None else Path(config), {})
    if settings.config_found is None:
        raise MisdealError("no config was found here: run misdeal init, or name the file")
    beyond = features_beyond(settings.target) if settings.target else ()
    return {
        "rules": settings.rules,
        "game": settings.games,
        "with_": settings.options,
        "limits": settings.limits.as_keys(),
        "without": sorted(settings.without.union(beyond)),
    }


def assert_verdict(case: Case, verdict: Any) -> None:
    """Raises an `AssertionError` with the whole account, if `fuzz` would find fault with this verdict."""
    __tracebackhide__ = True
    if found := differences(case.ruling, verdict):
        answer = Answer.of(verdict if isinstance(verdict, dict) else {"status": verdict})
        judged = Judgement(Outcome(case, answer, found), faults=found)
        wrong = finding_of(judged, found[0].symptom, finding.Diagnosis(found[0].topic))
        lines = [f"The parser {headline(wrong)}", "", *explain(wrong), *_house_rules_for(case, verdict)]
        raise AssertionError("\n".join(lines))


def _house_rules_for(case: Case, verdict: Any) -> Iterator[str]:
    rules = case.ruling.rules
    for name, values in HOUSE_RULES.items():
        for value in (value for value in values if value != rules[name]):
            if not differences(judge(case.op, case.request, rules.updated({name: value})), verdict):
                yield f"\nThe answer is right under the house rule {name}={value}. If the parser is meant to"
                yield "play it, put it in the config, and draw cases with **misdeal.configured()."


def _handed_out(ours: report.Report) -> Report:
    lists = {name: [Finding(**vars(each)) for each in getattr(ours, name)] for name in report.FINDING_LISTS}
    values: dict[str, Any] = {**vars(ours), **lists}
    return Report(**values)


def _settings(arguments: Mapping[str, Any], *, but: str) -> Settings:
    """From the `arguments` of `fuzz` or `replay`. All `but` one are named after keys of the config."""
    given = {name: value for name, value in arguments.items() if value is not None and name != but}
    config = given.pop("config", None)
    flags = {name.removesuffix("_"): _as_in_a_config(name, value) for name, value in given.items()}
    settings = load_settings(None if config is None else Path(config), flags)
    functions = {name: given[name] for name in _MAY_BE_FUNCTIONS if callable(given.get(name))}
    if not functions:
        return settings
    if given.get("workers", 1) > 1:
        raise MisdealError("a function runs on one worker: name it as 'MODULE:FUNCTION' to use more")
    return replace(
        settings,
        workers=1,
        target=settings.target and replace(settings.target, function=functions.get("py")),
        against=settings.against and replace(settings.against, function=functions.get("against")),
        invariants=tuple(replace(each, function=functions.get("invariant")) for each in settings.invariants),
    )


def _as_in_a_config(name: str, value: Any) -> Any:
    """A config has lists and names where a program may give any iterable, a class or a function."""
    if name in ("without", "game", "with_") and not isinstance(value, str):
        return list(value)
    if name == "illegal_on":
        kinds = [value] if isinstance(value, str | type) else value
        return [each if isinstance(each, str) else each.__name__ for each in kinds]
    if name in _MAY_BE_FUNCTIONS and callable(value):
        qualified = f"{value.__module__}:{getattr(value, '__qualname__', type(value).__name__)}"
        return f"py:{qualified}" if name == "against" else qualified
    return value
