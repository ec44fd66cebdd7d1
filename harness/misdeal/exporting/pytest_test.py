"""A case as a pytest test that needs nothing of misdeal."""

import os
import pprint
import shlex
from importlib import resources
from typing import Any

import jinja2

from misdeal.config.settings import Settings
from misdeal.errors import MisdealError
from misdeal.exporting.endpoint import endpoint_of
from misdeal.exporting.right_answers import legal_offers, past_moves, right_values
from misdeal.exporting.subject import Subject
from misdeal.targets.notation import OFFSETS
from misdeal.targets.secrets import Secrets
from misdeal.targets.translating import Translation
from misdeal.text.safe import LOG_COMMAND
from misdeal_oracles.comparing import POT_SIZE_TOLERANCE


def render(subject: Subject, settings: Settings) -> str:
    target, ruling = settings.target, subject.ruling
    if target is None or target.kind == "engine":
        raise MisdealError("a standalone test needs your own target: give --py, --cmd or --url")
    if ruling.status == "unsupported":
        raise MisdealError(f"there is nothing to test: {ruling.message}")
    if Translation.of(settings, Secrets()).reads:
        raise MisdealError("a standalone test cannot call the adapter's to_verdict: use misdeal replay")
    hand = ruling.hand if ruling.status == "ok" else None
    return _template().render(
        subject=subject,
        op=ruling.op,
        kind=target.kind,
        target=_target(target.kind, target.value, settings, ruling.op),
        request=subject.request_to_send(settings),
        reply=settings.reply,
        # A standalone test lacks the function that reads this field.
        paths={name: path for name, path in settings.reply.fields.items() if "stacks_from(" not in path},
        illegal_on=[name.replace(":", ".").rpartition(".")[2] for name in settings.illegal_on],
        certificates=[
            each and str(each) for each in (settings.ca_cert, settings.client_cert, settings.client_key)
        ],
        past=past_moves(hand) if hand and ruling.op == "decide" else None,
        timeout=settings.timeout,
        statuses=["ok", "illegal"] if ruling.status == "open" else [ruling.status],
        right=right_values(ruling, hand) if hand else None,
        hand=hand if ruling.op == "decide" else None,
        offers=legal_offers(ruling, hand) if hand and ruling.op == "decide" else None,
        notation=settings.notation,
        offset=OFFSETS[settings.notation](hand) if hand and hand.waiting else 0,
        tolerance=POT_SIZE_TOLERANCE,
    )


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters["py"] = _literal
    return environment.from_string(resources.files(__package__).joinpath("test_case.py.jinja").read_text())


def _literal(value: Any, margin: int = 0) -> str:
    text = pprint.pformat(value, width=100 - margin, sort_dicts=False, compact=True)
    # pprint cuts a long string into pieces, which are one value only in brackets.
    text = f"({text})" if isinstance(value, str) and "\n" in text and text[0] != "(" else text
    return LOG_COMMAND.sub(r"\\x23", text).replace("\n", "\n" + " " * margin)


def _target(kind: str, value: str, settings: Settings, op: str) -> Any:
    if kind == "url":
        return endpoint_of(settings, op)
    if kind == "cmd":
        try:
            return shlex.split(value)
        except ValueError as error:
            raise MisdealError(f"--cmd cannot be split into words: {error}") from None
    module, _, function = value.partition(":")
    if not module or not function:
        raise MisdealError(f"{value!r} is not MODULE:FUNCTION")
    folder, module = os.path.split(module.removesuffix(".py"))
    return {"folder": folder, "name": f"{module}:{function}"}
