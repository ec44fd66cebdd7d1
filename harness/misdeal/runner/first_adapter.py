"""A first adapter, guessed from where a target's own replies hold the values that the rules call for."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import permutations
from typing import Any

from misdeal.checking.hiding import hidden_in
from misdeal.config.settings import Settings
from misdeal.runner.survey import opening_case
from misdeal.serve import RAW_REPLY
from misdeal.targets.adapter import flaw_in
from misdeal.targets.base import Wire
from misdeal.targets.meter import Meter
from misdeal.targets.notation import OFFSETS
from misdeal.targets.opening import open_bare
from misdeal.text.json_writing import pretty
from misdeal_oracles.verdicts import COMPARED
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.hands import first_spot, ruled
from misdeal_strategies.limits import clamped
from misdeal_strategies.seating import plainest_table
from misdeal_strategies.wrong_moves import conclude

Place = tuple[str, ...]

_GUESSED = ("street", "actor", "to_call", "min_raise_to", "max_raise_to", "pot", "stacks", "bets")
_NO_REPLY = object()
_LONGEST_SAMPLE = 60
_TEXT = '''"""How the parser's reply becomes a verdict. `misdeal init` guessed this: check each line."""

# One reply was:
{sample}


def to_verdict(reply, case):
{body}
'''
_OFFERS = """\
# "offers": [{"action": "raise", "amount": 300, "pot_size": 0.75}], with pot_size as a fraction"""


def first_adapter(settings: Settings, meter: Meter) -> str | None:
    """The text of a module. None if the replies are verdicts already, or hold nothing that is known."""
    assert settings.target
    kind, (*legal, illegal) = settings.target.kind, _samples(settings)
    wire = Wire(meter, settings.additions, settings.game_types, wants_raw_reply=kind != "cmd")
    with closing(open_bare(settings.target, settings, wire)) as target:
        replies = []
        for case in (*legal, illegal):
            answer = target.answer(case)
            # A function that refuses by raising gives no reply, and the adapter is then not called.
            whole = answer.verdict if kind == "cmd" and not answer.failed else _NO_REPLY
            replies.append(answer.verdict.get(RAW_REPLY, whole))
            body = _body(replies[-1], kind)
            if case is not illegal and (not isinstance(body, dict) or _is_a_verdict(body, kind)):
                return None
    *bodies, refusal = (_body(reply, kind) for reply in replies)
    found = {name: _expression(name, legal, bodies) for name in _GUESSED}
    is_news = any(each not in (None, f"body[{name!r}]") for name, each in found.items())
    if not is_news and (kind != "cmd" or bodies[0].get("status") == "ok"):
        return None
    # Without an adapter these are compared, and they must not be lost to it.
    for name in (name for name in COMPARED["decide"] if name in bodies[0] and not found.get(name)):
        found[name] = None if flaw_in(bodies[0], name) else f"body.get({name!r})"
    lines = [
        *_refusing(kind, bodies, refusal, replies[-1]),
        "return {",
        '    "status": "ok",',
        *(f'    "{name}": {each},' if each else f'    # "{name}": not found' for name, each in found.items()),
        *([] if found.get("offers") else [f"    {_OFFERS}"]),
        "}",
    ]
    sample = pretty(hidden_in(replies[0], wire.secrets)).splitlines()[:_LONGEST_SAMPLE]
    return _TEXT.format(
        sample="\n".join(f"# {line[:200]}" for line in sample),
        body="\n".join(f"    {line}" for line in lines),
    )


def _samples(settings: Settings) -> list[Case]:
    """Legal hands with no bet, which read alike in every notation, and one with a bet too large in all."""
    scope, choices = settings.scope.of_game(settings.games[0]), RandomChoices("adapter")
    table = plainest_table(scope, 4)
    depths = scope.limits.stacks(table.big_blind)
    # Unequal, so that a stack is not taken for another.
    stacks = {seat: clamped(chips - 37 * seat - 11, depths) for seat, chips in table.stacks.items()}
    spots = [first_spot(replace(table, stacks=stacks), scope.rules)]
    while spots[-1].hand.waiting:
        spots.append(spots[-1].called().run_out())
    if len(spots) == 1:
        return [opening_case(table, scope.rules)] * 2
    decisions, first = spots[:-1], spots[0]
    too_large = first.after({"action": first.hand.opening_word, "amount": 3 * max(stacks.values())}, 0)
    chosen = [*(decisions[min(place, len(decisions) - 1)] for place in (2, 0, len(stacks) + 1)), too_large]
    return [ruled(conclude(choices, spot, go_on=False), scope.rules) for spot in chosen]


def _body(reply: Any, kind: str) -> Any:
    return reply.get("body") if kind == "url" and isinstance(reply, dict) else reply


def _is_a_verdict(body: dict[str, Any], kind: str) -> bool:
    is_framed = body.get("status") in ("ok", "illegal", "unsupported") or kind != "cmd"
    has_others = bool(body.keys() - {"status", "reason", "request_id", *COMPARED["decide"]})
    return is_framed and not has_others and str(body.get("street", "")).lower() == body.get("street", "")


def _refusing(kind: str, bodies: Sequence[Any], refusal: Any, whole: Any) -> Iterator[str]:
    if kind != "url":
        yield 'if case.op != "decide":'
        yield '    return {"status": "unsupported", "reason": "only decisions are mapped"}'
    yield 'body = reply["body"]' if kind == "url" else "body = reply"
    tests = ['reply["status"] >= 400'] if kind == "url" else []
    if isinstance(refusal, dict) and not (kind == "url" and whole["status"] >= 400):
        for key, value in refusal.items():
            usual = bodies[0].get(key)
            if usual != value and all(body.get(key) == usual for body in bodies) and key != "request_id":
                is_flag = isinstance(usual, bool | str)
                tests.append(f"body.get({key!r}) != {usual!r}" if is_flag else f"body.get({key!r})")
                break
    if isinstance(refusal, dict) or kind == "url":
        yield f"if {' or '.join(tests) or 'False'}:"
        yield '    return {"status": "illegal", "reason": str(body)}'
    elif refusal is None:
        yield "if body is None:"
        yield '    return {"status": "illegal"}'


def _expression(name: str, cases: Sequence[Case], bodies: Sequence[Any]) -> str | None:
    """Of those that give the right value in every reply, the one that is most like the field's name."""
    common = set.intersection(*(set(_giving(name, *each)) for each in zip(cases, bodies, strict=True)))
    return max(
        sorted(common), key=lambda text: SequenceMatcher(None, name, text.lower()).ratio(), default=None
    )


def _giving(name: str, case: Case, body: Any) -> Iterator[str]:
    if not (hand := case.ruling.hand) or case.ruling.status != "ok" or case.op != "decide":
        return
    right = case.ruling.field(name)
    is_a_size = name.endswith("raise_to") and right is not None
    values = [right - offset(hand) for offset in OFFSETS.values()] if is_a_size else [right]
    for place, value in _places(body, ()):
        path = "body" + "".join(f"[{step!r}]" for step in place)
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            for seat, chips in permutations(value[0], 2) if isinstance(right, dict) else ():
                if {str(item.get(seat)): item.get(chips) for item in value} == right:
                    yield f"{{each[{seat!r}]: each[{chips!r}] for each in {path}}}"
        elif isinstance(value, str) and value != right == value.lower():
            yield f"{path}.lower()"
        elif value in values and not isinstance(value, bool):
            yield path


def _places(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    """Each value in a reply, with its path. Lists are not entered, as their items move from hand to hand."""
    yield place, value
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from _places(item, (*place, key))
