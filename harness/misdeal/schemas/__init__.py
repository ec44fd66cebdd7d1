"""The JSON Schemas of the request, the verdict, the saved case and the report."""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

NAMES = ("request", "verdict", "case", "report")


def schema(name: str) -> dict[str, Any]:
    """One schema with the files that it refers to folded in, so that it can be used alone."""
    folded: dict[str, Any] = {}

    def load(file: str, place: str) -> dict[str, Any]:
        def relink(node: dict[str, Any]) -> dict[str, Any]:
            link = node.get("$ref", "")
            if link.startswith("#"):
                node["$ref"] = place + link[1:]
            elif link:
                other = link.removesuffix(".json")
                node["$ref"] = f"#/$defs/{other}"
                folded[other] = load(other, node["$ref"])
                del folded[other]["$schema"]
            return node

        text = resources.files(__name__).joinpath(f"{file}.json").read_text(encoding="utf-8")
        loaded: dict[str, Any] = json.loads(text, object_hook=relink)
        return loaded

    whole = load(name, "#")
    if folded:
        whole.setdefault("$defs", {}).update(folded)
    return whole


def check_against(name: str, data: Any) -> str | None:
    """The first way in which `data` breaks the schema `name`, in one line. None if it conforms."""
    error = next(_validator(name).iter_errors(data), None)
    if error is None:
        return None
    # The message quotes the whole value, which can be a whole report.
    message = error.message.replace(repr(error.instance), brief(error.instance))
    place = error.json_path.removeprefix("$").removeprefix(".")
    return " ".join((f"{place}: {message}" if place else message).split())


@cache
def _validator(name: str) -> Validator:
    # jsonschema is slow to import, and most runs never need it.
    from jsonschema import Draft202012Validator, validators

    # JSON Schema counts 1.0 as an integer. The code that trusts these checks does not.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    strict = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    validator: Validator = strict(schema(name))
    return validator
