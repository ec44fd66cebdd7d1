"""`misdeal corpus`"""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from misdeal.cli import options
from misdeal.cli.mistakes import listing
from misdeal.cli.options import settings_from
from misdeal.config.settings import NOTATIONS, Settings
from misdeal.curation.changing import promote, remove
from misdeal.curation.listing import Filter, cases_in, folder_of, list_cases, situations_in
from misdeal.curation.mistakes import Measure, by_topic, mistakes_in
from misdeal.curation.redundancy import REGRESSION, redundant_cases
from misdeal.curation.schemas import NAMES, schema
from misdeal.curation.suite import suite_lines
from misdeal.curation.verifying import Unverifiable, to_verify, verify
from misdeal.errors import MisdealError
from misdeal.runner.choosing import as_asked, of_chosen_games
from misdeal.runner.commands import require_the_corpus
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import DISPUTES, GOLDEN, REGRESSIONS, save, select
from misdeal.storage.corpus_place import check_corpus
from misdeal.text.json_writing import flat, pretty
from misdeal.text.safe import inert
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.names import JUDGED, OPS, TOPICS
from misdeal_strategies import Case

_bundled_option = click.option("--bundled", is_flag=True, help="Include the cases that ship with misdeal.")
_place_options = options.together(options.corpus_option, options.config_option)
_scope_options = options.together(
    options.game_options, options.rule_option, options.without_option, _place_options
)
_status_only_option = click.option(
    "--status-only", is_flag=True, help="For a parser that only accepts or refuses decisions."
)


def _say(text: str) -> None:
    click.echo(inert(text.replace("\n", " ")))


@click.group("corpus")
def command() -> None:
    """List, verify, measure, grow and export the saved cases."""


@command.command("list")
@click.option("--folder", type=click.Choice([GOLDEN, REGRESSIONS, DISPUTES]))
@click.option("--topic", type=click.Choice(TOPICS))
@click.option("--op", type=click.Choice(OPS))
@click.option("--status", type=click.Choice(JUDGED), help="The expected status.")
@click.option("--situation", metavar="WORDS", help="Part of a situation's name, such as 'short all-in'.")
@click.option("--text", metavar="WORDS", help="Part of the id, title, source or note.")
@_bundled_option
@click.option("--json", "as_json", is_flag=True, help="Print each case whole, one a line.")
@_place_options
def list_command(
    corpus: Path | None, config: Path | None, bundled: bool, as_json: bool, **filters: Any
) -> None:
    """List the cases that pass every filter given."""
    root = settings_from(config, corpus=corpus).corpus
    cases = list_cases(root, Filter(**filters), bundled=bundled)
    width = max((len(case.id) for case in cases), default=0)
    for case in cases:
        folder = folder_of(root, case)
        if as_json:
            about = {"id": case.id, "file": str(case.path), "folder": folder}
            click.echo(flat({**case.to_json(), **about, "situations": situations_in(case)}))
        else:
            _say(f"{case.id:<{width}}  {folder:<11}  {case.op}  {case.expected['status']:<7}  {case.title}")
    hint = "" if cases or bundled else " (--bundled adds those that ship with misdeal)"
    click.echo(inert(f"Cases listed from {root}: {len(cases):,}{hint}"), err=True)


@command.command("verify")
@click.argument("names", nargs=-1, metavar="[ID or FILE]...")
@_bundled_option
@_place_options
def verify_command(names: tuple[str, ...], bundled: bool, **flags: Any) -> int:
    """Check cases against the schema and both oracles.

    Nothing is rewritten. Exit status: 0 all are sound, 1 some are not, 2 there are none, or one expects
    a field that does not exist.
    """
    root = settings_from(**flags).corpus
    for note in () if names else check_corpus(root):
        _say(note)
    if not (every := to_verify(root, names, bundled=bundled)):
        raise MisdealError(f"{root} has no cases to verify (--bundled adds those that ship with misdeal)")
    opinions: Counter[str] = Counter()
    unverifiable: list[MisdealError] = []
    for each in every:
        try:
            opinions[verify(each)] += 1
        except MisdealError as error:
            _say(str(error))
            unverifiable += [error] if isinstance(error, Unverifiable) else []
    _say(
        f"Sound: {opinions.total():,} of {len(every):,}. pokerkit agrees on {opinions['agrees']:,}, departs "
        f"in known ways on {opinions['departs']:,} and abstains on {opinions['abstains']:,}."
    )
    if opinions["outdated"]:
        _say(f"Runs skip {opinions['outdated']:,}, which expect what an earlier release ruled.")
    if unverifiable:
        raise unverifiable[0]
    return 0 if opinions.total() == len(every) else 1


@command.command("promote")
@click.argument("name", metavar="ID")
@click.option("--note", required=True, metavar="TEXT", help="Why the case is worth keeping.")
@_place_options
def promote_command(name: str, note: str, **flags: Any) -> None:
    """Move a regression to golden, with a note."""
    root = settings_from(**flags).corpus
    (case,) = select(root, [name])
    _say(f"Promoted {case.id} to {promote(root, case, note).path}")


@command.command("redundant")
@click.option("--remove", "removing", is_flag=True, help="Delete the redundant regressions.")
@click.option("--imported", is_flag=True, help="With --remove, delete redundant imported cases too.")
@_place_options
def redundant_command(removing: bool, imported: bool, **flags: Any) -> None:
    """Show the cases that add nothing to the others.

    Rulings with a source and promoted cases are never redundant, nor is the only case to catch a mistake.
    """
    if imported and not removing:
        raise MisdealError("--imported goes with --remove")
    settings = settings_from(**flags)
    found = list(redundant_cases(settings.corpus, settings.rules))
    removed = 0
    for case, kind, why in found:
        goes = removing and (imported or kind == REGRESSION)
        if goes:
            remove(case)
            removed += 1
        _say(f"{case.id}  {kind}, {why}{': removed' if goes else ''}")
    needed = "--remove" if all(each.kind == REGRESSION for each in found) else "--remove --imported"
    hint = f" {needed} deletes them all." if removed < len(found) else ""
    _say(f"Redundant: {len(found):,}. Removed: {removed:,}.{hint}")


def _asked(settings: Settings, *, bundled: bool) -> list[tuple[SavedCase, Case]]:
    """The saved cases as a run would send them."""
    root, scope = settings.corpus, settings.scope
    for note in check_corpus(root):
        click.echo(inert(note), err=True)
    every, _ = of_chosen_games(cases_in(root, bundled=bundled), scope)
    return [(saved, case) for saved in every if (case := as_asked(saved, scope, settings))]


@command.command("suite")
@click.option("--notation", metavar="NAME", help=f"How to write a bet: {', '.join(NOTATIONS)}.")
@_scope_options
def suite_command(**flags: Any) -> None:
    """Print your cases and the bundled ones as one file of JSON Lines, for use without misdeal.

    It has those that hold under these rules and games, the most telling first.
    """
    settings = settings_from(**flags)
    require_the_corpus(settings)
    asked = sorted(_asked(settings, bundled=True), key=lambda pair: not pair[0].is_of_the_suite)
    click.echo("\n".join(map(flat, suite_lines(asked, settings.scope, settings.notation))))


@command.command("score")
@_status_only_option
@_bundled_option
@click.option("--json", "as_json", is_flag=True, help="Print the mistakes caught and missed, by topic.")
@_scope_options
def score_command(status_only: bool, bundled: bool, as_json: bool, **flags: Any) -> None:
    """Say which known mistakes your cases would miss, by topic."""
    settings = settings_from(**flags)
    require_the_corpus(settings)
    cases = [case for _, case in _asked(settings, bundled=bundled)]
    score = Measure(mistakes_in(settings.scope), settings.scope, status_only).score(cases)
    topics = {
        topic: {
            "caught": [each.name for each in mistakes if score[each.name]],
            "missed": [each.name for each in mistakes if not score[each.name]],
        }
        for topic, mistakes in by_topic([MISREADINGS[name] for name in score]).items()
    }
    if as_json:
        click.echo(flat({"cases": len(cases), "topics": topics}))
        return
    missed = [MISREADINGS[name] for name, is_caught in score.items() if not is_caught]
    lines = ["Missed", "", *listing(missed)] if missed else []
    lines.append(f"{'Topic':<12}Caught  Missed")
    lines += [f"{name:<12}{len(each['caught']):>6}{len(each['missed']):>8}" for name, each in topics.items()]
    click.echo("\n".join([*lines, ""]))
    _say(f"Cases that hold under these rules, in {settings.corpus}{' or bundled' * bundled}: {len(cases):,}.")
    way_on = " misdeal corpus grow adds cases for the rest." if missed else ""
    _say(f"They catch {len(score) - len(missed)} of {len(score)} known mistakes.{way_on}")


@command.command("grow")
@_status_only_option
@click.option("--dry-run", is_flag=True, help="Save nothing.")
@_scope_options
def grow_command(status_only: bool, dry_run: bool, **flags: Any) -> None:
    """Add the smallest case for each known mistake that your cases would miss."""
    settings = settings_from(**flags)
    cases, added = [case for _, case in _asked(settings, bundled=False)], 0
    for saved in Measure(mistakes_in(settings.scope), settings.scope, status_only).grown(cases):
        _say(f"{(saved if dry_run else save(settings.corpus, GOLDEN, saved)).id}  {saved.title}")
        added += 1
    _say(f"Cases {'that would be added' if dry_run else 'added'} to {settings.corpus / GOLDEN}: {added:,}.")


@command.command("schema")
@click.argument("name", type=click.Choice(NAMES))
def schema_command(name: str) -> None:
    """Print a JSON Schema, complete in itself."""
    click.echo(pretty(schema(name)))
