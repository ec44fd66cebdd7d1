"""A user's `to_request` and `to_verdict`. Whatever goes wrong in them is theirs, and never the parser's."""

import contextlib
import copy
import importlib.util
import json
import os
import sys
import traceback
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from misdeal.config.settings import Notation, TargetSpec
from misdeal.errors import AdapterError
from misdeal.targets.secrets import Secrets
from misdeal.targets.view import CaseView
from misdeal_oracles.entries import WORDS
from misdeal_oracles.names import FAILURES, STREETS
from misdeal_oracles.objections import REASONS, Unsupported
from misdeal_oracles.replies import Malformed, is_given, normal
from misdeal_oracles.verdicts import COMPARED, Verdict
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft

_STATUSES = ("ok", "illegal", "unsupported", *FAILURES)


class Adapter:
    def __init__(self, spec: TargetSpec, secrets: Secrets) -> None:
        self._name, self._secrets = spec.value, secrets
        self._file = os.path.abspath(os.path.join(spec.folder or "", spec.value))
        with contextlib.chdir(spec.folder or "."), self._blamed("could not be imported"):
            self._module = self._imported()
        self.writes, self.reads = (hasattr(self._module, name) for name in ("to_request", "to_verdict"))
        if not (self.writes or self.reads):
            raise AdapterError(f"the adapter {spec.value} defines neither to_request nor to_verdict")

    def request_for(self, case: Case, notation: Notation) -> Any:
        """What to send. Raises `Unsupported`, also where an illegal request's fault would not get through."""
        view = CaseView(case, notation)
        # Made now, so that the notation can refuse the case even if the adapter never looks at the request.
        request = view.request
        if _is_irregular(case):
            hand = copy.deepcopy(request.get("hand")) if isinstance(request, dict) else None
            with contextlib.suppress(AdapterError):
                if holds_hand(sent := self._call("to_request", view), hand):
                    return sent
            raise Unsupported("the adapter rewrites the hand, which could mend a malformed one")
        sent, twin = self._call("to_request", view), None
        if mended := _mended(case):
            with contextlib.suppress(Unsupported):
                twin = self._call("to_request", CaseView(mended, notation, view.request_id))
        if mended and twin == sent:
            raise Unsupported(f"the adapter writes {case.ruling.reason} as it writes the legal move")
        return sent

    def verdict_in(self, reply: Any, case: Case, notation: Notation) -> Verdict:
        try:
            verdict = self._call("to_verdict", reply, CaseView(case, notation))
        except Unsupported as skip:
            return {"status": "unsupported", "reason": skip.message}
        except AdapterError as error:
            if _is_irregular(case) and case.ruling.hand is None:
                return {"status": "unsupported", "reason": "the adapter needs a request with a sound table"}
            said = self._secrets.hide(json.dumps(reply))[:300]
            raise AdapterError(f"{error}. The reply was {said}") from None
        if not isinstance(verdict, dict) or verdict.get("status") not in _STATUSES:
            raise self._wrong("to_verdict", "must return a dict whose status is ok, illegal or unsupported")
        for name in COMPARED[case.op] if verdict["status"] == case.ruling.status == "ok" else ():
            if flaw := flaw_in(verdict, name):
                raise self._wrong("to_verdict", f"returned a wrong shape of {flaw}")
        return verdict

    def _imported(self) -> ModuleType:
        is_file = self._name.endswith(".py")
        sys.path.insert(0, os.path.dirname(self._file) if is_file else os.getcwd())
        spec = (
            importlib.util.spec_from_file_location("misdeal_adapter_file", self._file)
            if is_file
            else importlib.util.find_spec(self._name)
        )
        if not (spec and spec.loader and spec.origin and os.path.exists(spec.origin)):
            raise AdapterError(f"the adapter {self._name} does not exist: give a module, or a FILE.py")
        self._file = spec.origin
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def _call(self, function: str, *arguments: Any) -> Any:
        with self._blamed(f"failed in {function}"):
            result = getattr(self._module, function)(*arguments)
        try:
            # This also makes strings of seats that are keys.
            return json.loads(json.dumps(result, allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            raise self._wrong(function, f"returned what is not JSON: {error}") from None

    @contextlib.contextmanager
    def _blamed(self, doing: str) -> Iterator[None]:
        try:
            yield
        except (Unsupported, AdapterError):
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == self._file]
            line = lines[-1] if lines else getattr(error, "lineno", None)
            cause = self._secrets.hide(f"{type(error).__name__}: {error}")[:300]
            raise AdapterError(f"{self._place(line)}: the adapter {doing}: {cause}") from None

    def _wrong(self, function: str, problem: str) -> AdapterError:
        code = getattr(getattr(self._module, function), "__code__", None)
        place = self._place(code and code.co_firstlineno)
        return AdapterError(f"{place}: the adapter's {function} {self._secrets.hide(problem)}")

    def _place(self, line: int | None) -> str:
        return f"{os.path.relpath(self._file)}:{line}" if line else self._name


def flaw_in(verdict: Verdict, name: str) -> str | None:
    """What shows that a field was not put in the verdict's own form, as opposed to being a wrong answer."""
    if not is_given(verdict, name):
        return None
    try:
        value = normal(name, verdict[name])
    except Malformed as error:
        return str(error)
    if name == "street" and value not in STREETS:
        return f"street: {value!r:.40} is none of {', '.join(STREETS)}"
    if isinstance(value, dict) and not all(seat.lstrip("-").isdecimal() for seat in value):
        return f"{name}: its keys must be seat numbers"
    for offer in value if name == "offers" else ():
        if offer["action"].lower() not in WORDS:
            return f"offers: {offer['action']!r:.40} is none of {', '.join(WORDS)}"
    return None


def holds_hand(sent: Any, hand: Any) -> bool:
    """Whether `hand` is in what is sent, as it was or with no more than its hole cards taken out."""
    if not isinstance(sent, dict | list) or not isinstance(hand, dict):
        return False
    # As text, since True equals 1 and 400.0 equals 400.
    text = json.dumps(sent)
    return json.dumps(hand) in text or json.dumps(without_hole_cards(hand)) in text


def without_hole_cards(hand: Any) -> Any:
    if not (isinstance(hand, dict) and isinstance(hand.get("players"), list)):
        return hand
    players = [
        {key: each[key] for key in each if key != "hole_cards"} if isinstance(each, dict) else each
        for each in hand["players"]
    ]
    return {**hand, "players": players}


def _is_irregular(case: Case) -> bool:
    """Whether it is illegal or open by how it is written, and not by how the hand is played."""
    return REASONS.get(case.ruling.reason) == "format"


def _mended(case: Case) -> Case | None:
    """For the two faults that many a format has no room for, the same request with the legal move."""
    ruling, hand = case.ruling, case.ruling.hand
    if ruling.reason not in ("check_facing_bet", "wrong_allin_amount") or not hand or ruling.entry is None:
        return None
    request = copy.deepcopy(case.request)
    entries = request["hand"]["actions"]["entries"]
    right = {"action": "call"} if ruling.reason == "check_facing_bet" else {"amount": hand.allin_amount()}
    entries[ruling.entry] = entries[ruling.entry] | right
    return ruled(Draft(case.op, request), ruling.rules)
