"""Holding data to the type that declares its format, and saying in words where it falls short."""

import re
from collections.abc import Callable, Mapping
from reprlib import repr as brief
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from misdeal.errors import MisdealError
from misdeal.text.json_writing import flat
from misdeal_oracles import Rules
from misdeal_oracles.rules import DEFAULT_RULES

T = TypeVar("T")

_PLACE = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$(.*)`)?", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]")
_MISSING = re.compile(r"Object missing required field `(\w+)`")


class Misfit(ValueError):
    """Data that does not fit its type. `place` is like `known[0].op`, and `problem` starts with its verb."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place or 'it'} {problem}")
        self.place, self.problem = place, problem


def must_be(words: str, **constraints: Any) -> msgspec.Meta:
    """Says in words what a type must be, where its own name does not."""
    return msgspec.Meta(extra={"must_be": words}, **constraints)


def fitted(data: Any, kind: type[T], custom: Mapping[type, Callable[[Any], Any]] = {}) -> T:
    """`data` as `kind`, without the keys that it lacks. `custom` reads our own classes. Raises `Misfit`."""

    def read_ours(ours: type, value: Any) -> Any:
        try:
            return custom[ours](value)
        except msgspec.ValidationError:
            # msgspec adds the place only to an error that is not its own.
            raise TypeError("malformed") from None

    try:
        return msgspec.convert(data, kind, dec_hook=read_ours)
    except msgspec.ValidationError as error:
        match = _PLACE.fullmatch(str(error))
        assert match
        raise _misfit(data, inspect.type_info(kind), match[2] or "", match[1]) from None


def read_saved(data: Any, kind: type[T], where: str, name: str, **options: Any) -> T:
    try:
        return fitted(data, kind, **options)
    except Misfit as misfit:
        raise MisdealError(f"{where}{':' if misfit.place else f' is not a saved {name}:'} {misfit}") from None


def format_of(data: Any, where: str, name: str, newest: int) -> int:
    """A file's format. It is read first, so that a later one is named as such, and not as a broken file."""
    if not isinstance(data, dict) or "format" not in data:
        raise MisdealError(f'{where} is not a saved {name}: it has no "format" number')
    if type(number := data["format"]) is not int or number < 1:
        raise MisdealError(f'{where}: "format" must be a whole number such as 1, not {flat(number)[:40]}')
    if number > newest:
        raise MisdealError(
            f"{where} has format {number}, and this misdeal reads up to {newest}: upgrade misdeal"
        )
    return number


def rules_from(changes: Any, where: str, base: Rules = DEFAULT_RULES) -> Rules:
    if not isinstance(changes, dict):
        raise MisdealError(f"{where}: rules must map each name to a value")
    try:
        return base.updated(changes) if changes else base
    except ValueError as error:
        raise MisdealError(f"{where}: {error}") from None


def _misfit(value: Any, kind: inspect.Type, path: str, complaint: str) -> Misfit:
    place = ""
    for step in _STEP.finditer(path):
        bare = _bare(kind)
        if step[1] and isinstance(bare, inspect.TypedDictType | inspect.DataclassType):
            value, kind = value[step[1]], next(each.type for each in bare.fields if each.name == step[1])
        elif step[2] and isinstance(bare, inspect.ListType) and isinstance(value, list):
            value, kind = value[int(step[2])], bare.item_type
        else:
            break
        place += step[0]
    if missing := _MISSING.match(complaint):
        return Misfit(place.lstrip("."), f"has no {missing[1]!r}")
    # What stands for a table of headers may well hold a credential.
    unshown = isinstance(value, Mapping | list) or isinstance(_bare(kind), inspect.DictType)
    instead = "" if unshown else f", not {brief(value)}"
    return Misfit(place.lstrip("."), f"must be {_in_words(kind)}{instead}")


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _in_words(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(type=inner, extra=extra):
            return str((extra or {}).get("must_be") or _in_words(inner))
        case inspect.UnionType(types=types):
            return " or ".join(map(_in_words, types))
        case inspect.LiteralType(values=values):
            *others, last = map(str, values)
            return f"{', '.join(others)} or {last}" if others else last
        case inspect.IntType(ge=least, le=most):
            bounds = f", at least {least}" if most is None else f" from {least} to {most}"
            return "a whole number" + ("" if least is None else bounds)
        case inspect.DictType(value_type=item) if not isinstance(item, inspect.AnyType):
            return f"an object in which each value is {_in_words(item)}"
    simple = {
        inspect.FloatType: "a number",
        inspect.StrType: "a string",
        inspect.BoolType: "true or false",
        inspect.NoneType: "null",
        inspect.ListType: "a list",
    }
    if isinstance(kind, inspect.CustomType) and issubclass(kind.cls, str):
        return "a string"
    return simple.get(type(kind), "an object")
