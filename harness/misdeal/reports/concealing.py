"""A report as a file may hold it: with no command line, and no path or query of a URL."""

import re
import shlex
from dataclasses import replace

from misdeal.config.settings import Settings, TargetSpec
from misdeal.model.report import FINDING_LISTS, Report

_COMMAND_IN_A_HEADER = re.compile(r"\$\(.+?\)(?=' )")


def for_a_file(report: Report, settings: Settings) -> Report:
    """The report without what could be a key. A replay command names an environment variable instead."""
    target, old = (
        spec if spec and _may_hold_a_key(spec) else None for spec in (settings.target, settings.against)
    )
    in_commands, in_words = dict[str, str](), dict[str, str]()
    if old:
        in_commands[f"--against {shlex.quote(old.as_old_build())}"] = '--against "$MISDEAL_AGAINST"'
        in_words |= {old.as_old_build(): f"{old.kind}:{old.written_value()}", old.value: old.written_value()}
    if target:
        in_commands[target.flags()] = f'--{target.kind} "$MISDEAL_{target.kind.upper()}"'
        in_words |= {target.flags(): target.written_flags(), target.value: target.written_value()}

    def command(text: str) -> str:
        return _COMMAND_IN_A_HEADER.sub("...", _replaced(text, in_commands))

    findings = {
        name: [replace(each, replay=command(each.replay)) for each in getattr(report, name)]
        for name in FINDING_LISTS
    }
    return replace(
        report,
        target=_replaced(report.target, in_words),
        against=_replaced(report.against, in_words),
        error=report.error and _replaced(report.error, in_words),
        notes=[_replaced(note, in_words) for note in report.notes],
        **findings,  # type: ignore[arg-type]
    )


def _may_hold_a_key(spec: TargetSpec) -> bool:
    return spec.written_value() != spec.shown_value()


def _replaced(text: str, others: dict[str, str]) -> str:
    """Replaces words in one pass, the longest first, and never inside another word."""
    pattern = "|".join(map(re.escape, sorted(others, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda match: others[match[0]], text) if others else text
