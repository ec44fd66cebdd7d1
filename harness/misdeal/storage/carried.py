"""A case as one shell word, so that the command which replays it needs no file."""

import base64
import json
import os
import zlib

from misdeal.errors import MisdealError
from misdeal.model.question import without_request_id
from misdeal.storage.cases import FORMAT, SavedCase
from misdeal.text.json_reading import one_value

PREFIX = "case1."
# zlib refers to this text, which halves a word's length. Words that were printed need it as it is.
_COMMON = (
    b'"reason":"below_minimum"not_reopened"status":"illegal"accepted:refused"side_pots"reopening"amounts"order'
    b'{"action":"fold"},{"action":"check"},{"action":"call"},{"action":"bet","amount":{"action":"allin","amount":'
    b'{"format":1,"topic":"min_raise","rules":{},"op":"decide","request":{"hand":{"big_blind":10,"ante":0,'
    b'"dealer_seat":0,"sb_seat":1,"bb_seat":2,"straddle_seat":-1,"post_seats":[],"players":[{"seat_no":1,'
    b'"stack":100},{"seat_no":0,"stack":100,"hole_cards":"AhKh"}],"actions":{"entries":[{"action":"raise",'
    b'"amount":20}]}}},"expected":{"status":"ok"},"found":{"symptom":"min_raise_to:low"}}'
)
_WHERE = "the case in the command"
_LONGEST = 2**22


def as_word(case: SavedCase) -> str:
    expected = {key: case.expected[key] for key in ("status", "reason") if key in case.expected}
    found = {key: value for key, value in (case.found or {}).items() if key in ("symptom", "misreading")}
    question = {"rules": case.rules.changes(), "op": case.op, "request": without_request_id(case.request)}
    data = {"format": FORMAT, "topic": case.topic, **question, "expected": expected, "found": found}
    data |= {"after": case.after} if case.after else {}
    packer = zlib.compressobj(9, zdict=_COMMON)
    packed = packer.compress(json.dumps(data, separators=(",", ":")).encode()) + packer.flush()
    return PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def is_word(name: str) -> bool:
    return name.startswith(PREFIX) and not (name.endswith(".json") or os.path.exists(name))


def from_word(word: str) -> SavedCase:
    try:
        unpacker = zlib.decompressobj(zdict=_COMMON)
        packed = unpacker.decompress(base64.urlsafe_b64decode(word.removeprefix(PREFIX) + "=="), _LONGEST)
        if not unpacker.eof:
            raise ValueError
        text = packed.decode()
    except (ValueError, zlib.error):
        raise MisdealError(
            f"{word[:20]}... is cut short or damaged: copy the whole word, on one line"
        ) from None
    return SavedCase.from_json(one_value(text, _WHERE), _WHERE)
