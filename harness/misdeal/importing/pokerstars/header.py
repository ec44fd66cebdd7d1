"""The first lines of a hand: the site, the game and the stakes."""

import re
from decimal import Decimal
from typing import NamedTuple

from misdeal.importing.games import ALL_IN_OR_FOLD, DOUBLE_BOARD, OMAHA_BY_CARDS, SHORT_DECK, played_as
from misdeal.importing.other_sites import ADVICE, other_site
from misdeal.importing.pokerstars import syntax
from misdeal.importing.records import CUT_OFF, OTHER_GAME, Skip
from misdeal_oracles.variants import HOLDEM, Variant

_LONGEST_NAME = 60


class Stakes(NamedTuple):
    """The forced bets that a header states. Each is zero if it is left out."""

    small: Decimal
    big: Decimal
    ante: Decimal
    cap: Decimal


class Header(NamedTuple):
    site: str
    number: str
    game: Variant
    stakes: Stakes


def read_header(first: str, second: str) -> Header:
    if not (header := syntax.HEADER.match(first)):
        if site := other_site(first):
            raise Skip("another site", f"{site}; {ADVICE}")
        raise Skip(CUT_OFF, "the start of the hand is missing")
    # A header with nothing after it may have been cut before it named its game.
    if not second:
        raise Skip(CUT_OFF, "the summary is missing")
    # A home game's header has the club's name in braces.
    about = first[header.end() :].rpartition("}")[2]
    # A tournament's name comes first, and may hold anything.
    *_, named = None, *syntax.GAME.finditer(about)
    if named is None:
        # A mixed game names the round's game in brackets.
        name = syntax.AROUND_THE_GAME.sub("", about).rpartition("(")[2]
        raise Skip(OTHER_GAME, name.strip(" )")[-_LONGEST_NAME:])
    game = _game(named)
    table = second if second.startswith("Table") else ""
    if header["number"].upper().startswith("AF") or syntax.ALL_IN_OR_FOLD.search(f"{about} {table}"):
        game = played_as(ALL_IN_OR_FOLD, game)
    stakes = syntax.STAKES.search(about, named.end())
    amounts = stakes.groupdict("0") if stakes else {}
    return Header(
        syntax.SITES.get((header["site"] or "").lower(), syntax.GGPOKER),
        header["number"],
        game,
        Stakes(*(syntax.amount(amounts.get(name, "0")) for name in Stakes._fields)),
    )


def _game(named: re.Match[str]) -> Variant:
    kind, family = (named["kind"] or "").lower(), named["family"].lower()
    implied = {"plo": "pot limit", "nlh": "no limit"}.get(family, "")
    limit = (named["limit"] or named["limit_first"] or implied).lower()
    if kind == "split":
        raise Skip(OTHER_GAME, f"{named[0]}, which has {DOUBLE_BOARD}")
    if family in ("omaha", "plo"):
        cards = int(named["cards"] or named["cards_first"] or min(OMAHA_BY_CARDS))
        if limit == "pot limit" and not kind and not named["low"] and cards in OMAHA_BY_CARDS:
            return OMAHA_BY_CARDS[cards]
    elif limit == "no limit" and (kind.startswith(("6+", "short")) or family.startswith("short")):
        return SHORT_DECK
    elif limit == "no limit" and not kind:
        return HOLDEM
    raise Skip(OTHER_GAME, named[0])
