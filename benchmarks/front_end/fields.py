"""Reading the fields of a request, and refusing it."""

from typing import Any, TypeVar, cast

T = TypeVar("T")


class Refused(Exception):
    """The request does not lead to a decision node."""


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)


def get(source: Any, key: str, kind: type[T], default: T | None = None) -> T:
    need(isinstance(source, dict), f"no object around {key}")
    value = source.get(key, default)
    need(type(value) is kind, f"bad or missing {key}")
    return cast(T, value)
