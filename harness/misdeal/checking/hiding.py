"""An outcome fit to be shown: only the verdict's own fields, and no echo of a secret."""

import re
from dataclasses import replace
from typing import Any

from misdeal.model.answer import Answer
from misdeal.model.outcome import Outcome
from misdeal.targets.secrets import SHORTEST, Secrets
from misdeal.text.json_writing import flat
from misdeal_oracles.entries import WORDS
from misdeal_oracles.names import FAILURES, STREETS
from misdeal_oracles.verdicts import COMPARED

# These stay even if a configured value spells one, so that the verdict compares as it did.
_OUR_WORDS = {"ok", "illegal", "unsupported", *FAILURES, *STREETS, *WORDS}
_SEAT = re.compile(r"-?\d{1,3}")
_KEYS_OF_ITEMS = ("action", "amount", "pot_size", "seat_no", "seats")
_DEEPEST, _LARGEST = 8, 1e99


def without_secrets(outcome: Outcome, secrets: Secrets) -> Outcome:
    case, answer = outcome.case, outcome.answer
    kept = ("status", *COMPARED[case.op])
    verdict = {name: _hidden(value, secrets) for name, value in answer.verdict.items() if name in kept}
    if reason := answer.verdict.get("reason") or _keys_in_words(answer):
        verdict["reason"] = secrets.hide(reason if isinstance(reason, str) else flat(reason))
    stderr, sent = secrets.hide(answer.stderr), hidden_in(answer.sent, secrets)
    return replace(outcome, answer=answer._replace(verdict=verdict, stderr=stderr, body=None, sent=sent))


def hidden_in(value: Any, secrets: Secrets) -> Any:
    """A JSON value with its secrets hidden. A short number stays, as it is most likely a seat or chips."""
    if isinstance(value, list):
        return [hidden_in(item, secrets) for item in value]
    if isinstance(value, dict):
        return {key: hidden_in(item, secrets) for key, item in value.items()}
    is_telling = value not in _OUR_WORDS if isinstance(value, str) else len(str(value)) >= SHORTEST
    return hidden if is_telling and (hidden := secrets.hide(str(value))) != str(value) else value


def _keys_in_words(answer: Answer) -> str:
    """Lists the keys of a reply that is no verdict, as nothing else of it is kept."""
    return "" if "status" in answer.verdict else f"it has the keys {', '.join(answer.verdict) or 'none'}"


def _hidden(value: Any, secrets: Secrets, depth: int = 0, *, is_item: bool = False) -> Any:
    """A verdict's value with its secrets hidden, and cut to what a saved case can hold."""
    if isinstance(value, str):
        return value if value.lower() in _OUR_WORDS else secrets.hide(value)
    if not isinstance(value, list | dict):
        return value if value is None or abs(value) < _LARGEST else _LARGEST
    if depth > _DEEPEST:
        return "..."
    if isinstance(value, list):
        return [_hidden(item, secrets, depth + 1, is_item=True) for item in value]
    return {
        key if is_item or _SEAT.fullmatch(key) else secrets.hide(key): _hidden(item, secrets, depth + 1)
        for key, item in value.items()
        if key in _KEYS_OF_ITEMS or not is_item
    }
