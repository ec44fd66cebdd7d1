"""`misdeal export`: one case in a form that needs no misdeal."""

from typing import Any

import click

from misdeal.cli.check import question, requests_named, settle_option
from misdeal.cli.options import corpus_option, rule_option, settings_from, target_options
from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.explaining import Story
from misdeal.exporting.subject import Subject
from misdeal.text.json_writing import pretty
from misdeal_strategies.fitting import written_out


@click.command("export")
@click.argument("case", metavar="ID_OR_FILE")
@click.option(
    "--as",
    "form",
    type=click.Choice(["request", "curl", "pytest", "phh"]),
    default="request",
    show_default=True,
    help="The bare request, a curl command, a standalone test, or a hand history for pokerkit.",
)
@target_options
@settle_option
@rule_option
@corpus_option
def command(case: str, form: str, settle: bool, **flags: Any) -> None:
    """Print a case as a request, curl command, pytest test or PHH.

    The case is a saved one, by its id or a unique start of it, or a file that holds one request. curl and
    pytest take their target from the flags or the config file. Credentials become ${VARIABLE} references.
    """
    settings = settings_from(**flags)
    item, *others = requests_named([case], settings)
    if others:
        raise MisdealError(f"{case} holds {len(others) + 1:,} requests, and export takes one")
    op, rules = question(item, settings, settle)
    is_a_test = form == "pytest"
    request = item.by_itself().request if form in ("curl", "pytest") else item.request
    # As in a replay, since a parser may insist on the optional fields.
    if is_a_test and not (item.saved and item.saved.needs_its_omissions):
        request = written_out(request, rules)
    click.echo(_rendered(form, Subject(Story(op, request, rules, for_target=is_a_test)), settings), nl=False)


def _rendered(form: str, subject: Subject, settings: Settings) -> str:
    # Each form is imported only when it is asked for: pokerkit alone takes a second.
    if form == "curl":
        from misdeal.exporting import curl

        return curl.render(subject, settings)
    if form == "pytest":
        from misdeal.exporting import pytest_test

        return pytest_test.render(subject, settings)
    if form == "phh":
        from misdeal.exporting import phh

        return phh.render(subject)
    return pretty(subject.story.request) + "\n"
