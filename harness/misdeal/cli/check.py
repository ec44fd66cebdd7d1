"""`misdeal check`: the reference's ruling on requests."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

import click

from misdeal.cli.options import config_option, corpus_option, rule_option, settings_from
from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.explaining import Story, explain_ruling
from misdeal.explaining.hints import hint_for
from misdeal.storage import carried
from misdeal.storage.corpus import select
from misdeal.storage.request_files import RequestItem, read_requests
from misdeal.text.files import STDIN
from misdeal.text.json_writing import flat
from misdeal.text.safe import inert
from misdeal_oracles import Rules, judge
from misdeal_oracles.names import Op
from misdeal_oracles.variants import GAMES


def requests_named(names: Sequence[str], settings: Settings) -> list[RequestItem]:
    """The requests in each file, and the saved case for each name that is an id instead."""
    items: list[RequestItem] = []
    for name in names:
        is_file = name == STDIN or os.path.exists(name) or not name or os.sep in name or "." in name
        if is_file and not carried.is_word(name):
            items += read_requests(name)
        else:
            (case,) = select(settings.corpus, [name])
            items.append(RequestItem(str(case.path or case.id), case.request, case.op, case.rules, case))
    return items


def question(item: RequestItem, settings: Settings, settle: bool) -> tuple[Op, Rules]:
    """The op and the rules for `item`: its own where it has them, with `--rule` on top."""
    rules = settings.rules if item.rules is None else item.rules.updated(settings.rule_flags)
    return item.op or ("settle" if settle else "decide"), rules


settle_option = click.option(
    "--settle", is_flag=True, help="Bare requests are finished hands to pay out, not decisions."
)


@click.command("check")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@settle_option
@click.option("--json", "as_json", is_flag=True, help="Print one verdict a line.")
@rule_option
@corpus_option
@config_option
def command(files: tuple[str, ...], settle: bool, as_json: bool, **flags: Any) -> int:
    """Give the reference's ruling on requests.

    A FILE holds requests or saved cases: one, JSON Lines or an array. Comments and trailing commas are
    allowed. Give - for standard input, or the id of a saved case.

    Exit status: 0 all are legal or open, 1 some request is illegal, 2 nothing could be judged.
    """
    settings = settings_from(**flags)
    # Everything is read first, so that an unreadable file never leaves half an answer.
    items = requests_named(files, settings)
    statuses: Counter[str] = Counter()
    for item in items:
        op, own_rules = question(item, settings, settle)
        ruling = judge(op, item.request, own_rules)
        hint = hint_for(item.request, ruling)
        if as_json:
            click.echo(flat(ruling.verdict() | ({"hint": hint} if hint else {})))
        else:
            place = "" if ruling.entry is None else f" at entry {ruling.entry}"
            status = f"{ruling.status}{place} ({ruling.reason})" if ruling.reason else ruling.status
            heading = inert(f"{item.where}: {status}".replace("\n", " "))
            lines = [heading, "", *explain_ruling(Story(op, item.request, own_rules), hint)]
            click.echo("\n" * bool(statuses) + "\n".join(lines))
        statuses[ruling.status] += 1

    if len(items) > 1 and not as_json:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        click.echo(f"\n{len(items):,} requests: {counts}")
    if statuses["unsupported"] == len(items):
        raise MisdealError(f"nothing was judged: the games in scope are {', '.join(GAMES)}")
    return 1 if statuses["illegal"] else 0
