"""When two requests ask the same, and the names by which a question is known."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, TypedDict

import orjson

from misdeal_oracles import Rules
from misdeal_oracles.names import Op


class Question(TypedDict):
    op: Op
    request: Any


def without_request_id(request: Any) -> Any:
    if not isinstance(request, dict):
        return request
    return {key: value for key, value in request.items() if key != "request_id" or value is None}


def digest(op: Op, request: Any, rules: Rules, after: Sequence[Question] = ()) -> str:
    """Names a case by what is asked, whatever its `request_id`."""
    text = json.dumps([op, without_request_id(request), rules.changes(), *after], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def question_key(op: Op, request: Any) -> bytes:
    """A key that is equal for the same question under any rules, and quick to take of every request."""
    question = op, without_request_id(request)
    try:
        text = orjson.dumps(question, option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError:
        text = json.dumps(question, sort_keys=True).encode()
    return hashlib.blake2b(text, digest_size=12).digest()
