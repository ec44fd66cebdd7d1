"""`misdeal mistakes`"""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

import click

from misdeal.checking.findings import finding_of
from misdeal.curation.mistakes import by_topic, smallest_hand
from misdeal.errors import MisdealError
from misdeal.explaining import explain
from misdeal.model.answer import Answer
from misdeal.model.finding import Diagnosis
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.text.json_writing import flat
from misdeal_oracles.comparing import differences
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.misreadings import MISREADINGS, Misreading
from misdeal_oracles.misreadings.showing import EVERY_FIELD, verdict_with
from misdeal_oracles.reference import expectation


@click.command("mistakes", short_help="List the known mistakes, or explain one.")
@click.argument("name", required=False)
@click.option("--topic", type=click.Choice(list(by_topic(MISREADINGS.values()))))
@click.option("--json", "as_json", is_flag=True, help="Print one mistake a line.")
def command(name: str | None, topic: str | None, as_json: bool) -> None:
    """List the wrong readings of the rules that misdeal can name. With a NAME, show its smallest hand."""
    if name is not None:
        _explain(_named(name), as_json)
        return
    listed = [each for each in MISREADINGS.values() if topic in (None, each.rule.topic)]
    if as_json:
        click.echo("\n".join(flat(_about(each)) for each in listed))
    else:
        click.echo("\n".join(listing(listed)))
        click.echo(f"{len(listed)} mistakes. misdeal mistakes NAME shows the smallest hand of one.")


def listing(mistakes: list[Misreading]) -> Iterator[str]:
    width = max(len(each.name) for each in mistakes)
    for topic, of_topic in by_topic(mistakes).items():
        yield f"{topic}: a parser that"
        yield from (f"  {each.name:<{width}}  {each.does}" for each in of_topic)
        yield ""


def _named(name: str) -> Misreading:
    if name not in MISREADINGS:
        close = get_close_matches(name, MISREADINGS, n=1)
        hint = f"did you mean {close[0]}?" if close else "misdeal mistakes lists them"
        raise MisdealError(f"no mistake is called {name!r}: {hint}")
    return MISREADINGS[name]


def _about(mistake: Misreading) -> JsonObject:
    topic, right, source = mistake.rule
    about = {"name": mistake.name, "topic": topic, "does": mistake.does, "rule": right, "source": source}
    return {**about, "only_in": list(mistake.only_in), "house_rule": mistake.house_rule or None}


def _explain(mistake: Misreading, as_json: bool) -> None:
    if (case := smallest_hand(mistake.name)) is None:
        raise MisdealError(f"the bundled cases have no hand that shows {mistake.name}: reinstall misdeal")
    op, request, ruling = case
    if as_json:
        asked = {"rules": ruling.rules.changes(), "op": op, "request": request}
        click.echo(flat({**_about(mistake), **asked, "expected": expectation(ruling)}))
        return
    answer = Answer.of(verdict_with(frozenset([mistake.name]), request, ruling, EVERY_FIELD) or {})
    wrong = differences(ruling, answer.verdict)
    finding = finding_of(
        Judgement(Outcome(case, answer, wrong)), wrong[0].symptom, Diagnosis(mistake.rule.topic)
    )
    blocks = [
        textwrap.fill(f"{mistake.name} ({mistake.rule.topic}): a parser that {mistake.does}", 79),
        "\n".join(explain(replace(finding, misreading=mistake.name))),
        f"The request, to {op}:\n{flat(request)}",
    ]
    click.echo("\n\n".join(blocks))
