"""`misdeal mistakes`"""

import textwrap
from collections.abc import Iterator
from difflib import get_close_matches

import click

from misdeal.curation.mistakes import by_topic, smallest_hand
from misdeal.errors import MisdealError
from misdeal.explaining import Story, explain_ruling
from misdeal.explaining.mismatches import point_of
from misdeal.text.json_writing import flat
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.misreadings import MISREADINGS, Misreading
from misdeal_oracles.misreadings.showing import wrong_with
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
    said = f"The parser {mistake.does}. {mistake.rule.right} ({mistake.rule.source})."
    if mistake.house_rule:
        said += f" If that is the house rule, run with --rule {mistake.house_rule}."
    story, wrong = Story(op, request, ruling.rules), wrong_with(mistake.name, request, ruling)
    does = ", and ".join(point_of(story, each, each.topic, "The parser", None).headline for each in wrong)
    blocks = [
        f"{mistake.name} ({mistake.rule.topic})",
        textwrap.fill(said, 79),
        "\n".join(explain_ruling(story)),
        textwrap.fill(f"A parser with this mistake {does}.", 79),
        f"The request, to {op}:\n{flat(request)}",
    ]
    click.echo("\n\n".join(blocks))
