"""`misdeal import`"""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from misdeal.cli.options import config_option, corpus_option, rule_option, settings_from
from misdeal.errors import MisdealError
from misdeal.explaining.layout import counted
from misdeal.importing.formats import OtherSite, UnknownKind
from misdeal.importing.keeping import Keeper
from misdeal.importing.lines import files_under
from misdeal.importing.other_sites import ADVICE
from misdeal.importing.records import Disagreement
from misdeal.importing.run import Tally, import_file
from misdeal.storage.corpus import GOLDEN
from misdeal.text.files import check_writable
from misdeal.text.safe import inert


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@corpus_option
@click.option("--all", "keep_all", is_flag=True, help="Save every decision and payout, new or not.")
@click.option("--dry-run", is_flag=True, help="Check the hands and save nothing.")
@click.option("--show-skipped", is_flag=True, help="Name every skipped hand and file, not only the first.")
@rule_option
@config_option
def command(files: tuple[str, ...], keep_all: bool, dry_run: bool, show_skipped: bool, **flags: Any) -> int:
    """Turn real hand histories into golden cases.

    FILE is a PHH file, a PokerStars or GGPoker history, a JSON Lines log of requests, a folder of these,
    or - for standard input. The reference is compared with what each record states. Decisions and payouts
    that add a situation to the corpus are saved, without player names.

    Exit status: 0 imported (even if hands were skipped), 1 a record disagrees with the reference, 2 a
    file could not be read.
    """
    settings = settings_from(**flags)
    if not dry_run:
        check_writable(settings.corpus / GOLDEN, folder=True)
    inputs = list(files_under(files))
    errors: list[MisdealError] = []
    passed_over = 0
    by_site: dict[str, list[str]] = {}
    console = Console(stderr=True)
    # While the bar shows, rich prints standard output above it. That must not happen to a redirected one.
    bar = Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=Console().is_terminal,
    )
    keeper, tally = Keeper(settings.corpus, keep_all=keep_all, dry_run=dry_run), Tally()
    with bar:
        advance = partial(bar.advance, bar.add_task("Importing", total=_size([name for name, _ in inputs])))
        for name, was_named in inputs:
            try:
                for place, problem in import_file(name, settings.rules, keeper, tally, advance):
                    if isinstance(problem, Disagreement):
                        print(inert(f"{place}: disagrees: {problem}"))
                    elif show_skipped:
                        print(inert(f"{place}: skipped: {problem}"))
            except MisdealError as error:
                # Only the first error is told in full.
                if isinstance(error, OtherSite) and (errors or not was_named):
                    by_site.setdefault(error.site, []).append(name)
                if was_named or not isinstance(error, UnknownKind):
                    errors.append(error)
                    continue
                passed_over += not isinstance(error, OtherSite)
                if show_skipped:
                    print(inert(f"passed over: {error}"))

    for site, names in by_site.items():
        first = f"{'first ' if len(names) > 1 else ''}{names[0]}"
        click.echo(inert(f"Passed over {counted(len(names), 'file')} from {site} ({first}): {ADVICE}."))
    if tally.hands:
        for line in _summary(tally, passed_over, None if dry_run else settings.corpus / GOLDEN):
            click.echo(inert(line))
    if errors:
        more = f" ({counted(len(errors) - 1, 'more file')} failed too)" if len(errors) > 1 else ""
        raise MisdealError(f"{errors[0]}{more}")
    if not tally.hands:
        raise MisdealError(f"found no hands in {', '.join(files)}")
    return 1 if tally.disagreed else 0


def _size(names: Sequence[str]) -> int | None:
    return sum(map(os.path.getsize, names)) if all(map(os.path.isfile, names)) else None


def _summary(tally: Tally, passed_over: int, folder: Path | None) -> Iterator[str]:
    yield f"Read {counted(tally.hands, 'hand')}."
    yield f"{tally.agreed:>9,} agree with their recorded result"
    if tally.without_result:
        yield f"{tally.without_result:>9,} are legal, and record no result"
    for rule, count in tally.implied.most_common():
        yield f"{count:>13,} only with {rule}, which the record implies"
    yield f"{tally.disagreed:>9,} disagree"
    yield f"{tally.skipped.total():>9,} skipped"
    for reason, count in tally.skipped.most_common():
        place, in_full = tally.first_skipped[reason]
        example = f"{'first ' if count > 1 else ''}at {place}{in_full.removeprefix(reason)}"
        yield f"{count:>13,} {reason} ({example})"
    if passed_over:
        yield f"Passed over {counted(passed_over, 'file')} of no known kind."
    cases = f"{counted(tally.cases_saved, 'new case')} from {counted(tally.hands_kept, 'hand')}"
    yield f"Saved {cases} in {folder}." if folder else f"Would save {cases}."
