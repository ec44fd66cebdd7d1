"""Cutting a file into hands, and reading a hand's TOML values as what they must be."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from reprlib import repr as brief
from typing import Any

from misdeal.importing.lines import Block, Line, blocks
from misdeal.importing.records import MOST_CHARACTERS, UNREADABLE, Skip

FIELD = re.compile(r"""\s*["']?(?:variant|starting_stacks|blinds_or_straddles)["']?\s*=""")

# A name with a dot is a table within a hand, and one with a leading underscore is the user's own.
_HAND_TABLE = re.compile(r"""\s*+\[\s*+(?:[^\W_][\w-]*+|"[^"]*+"|'[^']*+')\s*+\]\s*+(?:#.*)?$""")


def split(lines: Iterable[Line]) -> Iterator[Block]:
    # A hand pasted from a web page brings no-break spaces and code fences with it.
    plain = ((number, "" if line.startswith("```") else line.replace("\xa0", " ")) for number, line in lines)
    for block in blocks(plain, _HAND_TABLE.match, MOST_CHARACTERS):
        if block.too_long or any(line.strip()[:1] not in ("", "#") for line in block.lines):
            yield block


def load(block: Block) -> dict[str, Any]:
    try:
        fields = tomllib.loads("\n".join(block.lines), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + block.line - 1), str(error))
        raise Skip(UNREADABLE, f"not TOML: {place[:200]}") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise Skip(UNREADABLE, "a number is too long, or the nesting too deep") from None
    return next(iter(fields.values())) if _HAND_TABLE.match(block.lines[0]) else fields


def required(fields: Mapping[str, Any], key: str) -> Any:
    if key not in fields:
        raise Skip(UNREADABLE, f"{key} is missing")
    return fields[key]


def number(value: Any, key: str) -> Decimal:
    if type(value) not in (int, Decimal):
        raise Skip(UNREADABLE, f"{key} has {brief(value)} where a number belongs")
    return Decimal(value)


def numbers(fields: Mapping[str, Any], key: str, count: int | None = None) -> list[Decimal]:
    values = required(fields, key)
    if not isinstance(values, list) or count not in (None, len(values)):
        raise Skip(UNREADABLE, f"{key} must list one number for each player")
    return [number(value, key) for value in values]


def forced_amounts(fields: Mapping[str, Any], key: str, count: int) -> list[Decimal]:
    """Forced bets in the order of the players. Heads-up the format lists the button first, and only here."""
    value = required(fields, key)
    # pokerkit also takes one number for everyone, and a list without its last zeros.
    values = value + [0] * (count - len(value)) if isinstance(value, list) else [value] * count
    amounts = numbers({key: values}, key, count)
    return amounts[::-1] if count == 2 else amounts
