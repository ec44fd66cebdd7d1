"""The Markdown summary, for a CI job page. Other people's text appears only as code, never as markup."""

import re
from collections.abc import Iterable, Sequence

from misdeal.explaining import explain, headline
from misdeal.explaining.layout import clipped
from misdeal.model.report import Report
from misdeal.reports.untested import untested
from misdeal.reports.wording import Section, facts, finding_of_saved, outcome, sections, tags, whereabouts
from misdeal.text.safe import inert

# GitHub drops a job summary of more than 1 MiB, so a section is cut short, and says so.
_MOST_EXPLAINED = 20
_MOST_LISTED = 100


def render(report: Report) -> str:
    blocks = [f"## misdeal {_code(report.command)}: {outcome(report)[1]}"]
    if report.problem:
        blocks.append(f"**This run is no pass:** {_code(report.problem)}")
    blocks.append("\n".join(f"- {name}: {_code(value)}" for name, value in facts(report).items()))
    blocks += _list("Notes", report.notes)
    for section in sections(report):
        blocks += _section(section)
    blocks += _list("Fixed: these pass now, and can leave the baseline", report.fixed)
    for result in ("failed", "skipped"):
        ids = [_saved_case(report, name) for name, given in report.saved.items() if given == result]
        blocks += _folded(f"Saved cases {result}: {len(ids):,}", _bullets(ids)) if ids else []
    gaps = [f"- {title}: {_code(', '.join(items))}" for title, items in untested(report).items()]
    blocks += ["### Not tested", "\n".join(gaps)] if gaps else []
    return "\n\n".join(blocks) + "\n"


def _fence_for(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    text = inert(clipped(" ".join(text.split()), 1000)) or " "
    fence, padding = _fence_for(text, 1), " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}"


def _code_block(lines: Iterable[str]) -> str:
    text = inert("\n".join(lines))
    fence = _fence_for(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _bullets(items: Sequence[str]) -> str:
    more = [f"- and {len(items) - _MOST_LISTED:,} more"] if len(items) > _MOST_LISTED else []
    return "\n".join([*(f"- {_code(item)}" for item in items[:_MOST_LISTED]), *more])


def _list(title: str, items: Sequence[str]) -> list[str]:
    return [f"### {title}", _bullets(items)] if items else []


def _folded(summary: str, *blocks: str) -> list[str]:
    return [f"<details><summary>{summary}</summary>", *blocks, "</details>"]


def _section(section: Section) -> list[str]:
    if section.kind == "lax":
        lines = (
            f"{each.id}: {headline(each)}\n  {each.replay}".rstrip()
            for each in section.findings[:_MOST_LISTED]
        )
        return _folded(f"{section.title}: {len(section.findings):,}", section.remark, _code_block(lines))
    blocks = [f"### {section.title}", *filter(None, [section.remark])]
    for finding in section.findings[:_MOST_EXPLAINED]:
        blocks.append(f"#### {_code(finding.topic)} {_code(headline(finding))}")
        blocks.append(f"{_code(finding.id)}, {'; '.join(tags(finding))}")
        where = whereabouts(finding)
        account = _code_block([*explain(finding), *([""] if where else []), *where])
        blocks += [account] if section.kind in ("new", "changed") else _folded("The hand", account)
    if rest := section.findings[_MOST_EXPLAINED:]:
        blocks += [f"#### {len(rest):,} more", _bullets([f"{each.id}: {headline(each)}" for each in rest])]
    return blocks


def _saved_case(report: Report, name: str) -> str:
    """Its id, with why it was skipped or the finding that it fails for."""
    finding = finding_of_saved(report, name)
    said = report.saved_skipped.get(name) or (finding and finding.id != name and f"see {finding.id}")
    return f"{name}: {said}" if said else name
