"""What every way of reaching a parser has in common."""

import math
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from misdeal.model.answer import Answer
from misdeal.targets.meter import Meter, Purpose
from misdeal.targets.secrets import Secrets
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import Failure
from misdeal_strategies import Case

LONGEST_REPLY = 2**20
UNAVAILABLE = (502, 503, 504)
"""The statuses by which a service says that it is down for now."""

_LEAST_PATIENCE = 0.2


class NoVerdict(Exception):
    """The target crashed, hung or broke the protocol. That is passed on as its answer."""

    def __init__(self, status: Failure, reason: str, *, unconfirmed: bool = False) -> None:
        super().__init__(reason)
        self.answer = Answer(status, {"status": status, "reason": reason}, unconfirmed=unconfirmed)


@dataclass
class Wire:
    """What happens to every request on its way to a target, and what was noticed there."""

    meter: Meter = field(default_factory=Meter)
    additions: JsonObject = field(default_factory=dict)
    game_types: Mapping[str, str] = field(default_factory=dict)
    purpose: Purpose | None = None
    """Whatever the run is doing, requests to the old build are counted as such."""
    sent: int = 0
    secrets: Secrets = field(default_factory=Secrets)
    deadline: float = math.inf
    """When the run's time is up, by `time.monotonic`. Nothing is waited for much beyond it."""
    adds_id: bool = True
    """False where an adapter writes the request. Then only an id that is there is renewed."""
    wants_raw_reply: bool = False
    """Whether a function's or a service's reply is to come as it is, under `RAW_REPLY`, for an adapter."""
    unmatched_fields: Mapping[str, str] = field(default_factory=dict)
    """The fields of a reply mapping that no reply so far has had, with their paths."""
    remarks: list[str] = field(default_factory=list)
    """What a reader should know of how the requests went."""

    def __post_init__(self) -> None:
        self.secrets.add_values(self.additions)

    def send(self, request: Any) -> Any:
        """Counts the request, and gives it as it is to be sent, with an id that no cache has seen."""
        self.meter.spend(1, self.purpose)
        self.sent += 1
        if isinstance(request, dict) and request.get("request_id", "" if self.adds_id else None) is not None:
            request = {**request, "request_id": f"misdeal-{self.sent}"}
        return self.completed(request)

    def completed(self, request: Any) -> Any:
        """The request with what the config adds to it."""
        if self.game_types and isinstance(request, dict) and isinstance(hand := request.get("hand"), dict):
            mode = str(hand.get("game_mode_code"))
            if mode in self.game_types:
                request = {**request, "hand": {**hand, "game_type": self.game_types[mode]}}
        return with_additions(request, self.additions) if self.additions else request


class Care(NamedTuple):
    """How much trouble to take over one request."""

    watchful: bool = False
    """Also notice damage that the target does only after its reply."""
    afresh: bool = False
    """From a clean start where that is possible, with nothing else in flight, and with the full timeout."""
    as_health_check: bool = False
    """Only to learn whether the target is up, so without a long wait for it to come back."""

    @property
    def is_special(self) -> bool:
        """Whether the answer must be a new one, and is worth the full timeout."""
        return self.afresh or self.as_health_check


PLAINLY = Care()


class Target:
    """A way of asking a parser. A kind of target needs only `answer`."""

    #: Whether it can go down and come back by itself.
    remote = False
    #: How many requests it works on at once.
    width = 1
    #: Whether `restart` makes it forget all earlier requests.
    can_restart = False

    def __init__(self, wire: Wire | None = None) -> None:
        self.wire = wire or Wire()

    @property
    def busy(self) -> bool:
        """Whether `answer_all` has requests in flight, so that nothing else may be asked now."""
        return False

    def expect(self, case: Case) -> None:
        """Says that `answer` may soon be called for this case. That changes only how long it takes."""

    def forget(self) -> None:
        """Drops the requests that were expected, as they will not be asked for after all."""

    def restart(self) -> None:
        """Makes the next request the target's first, if it `can_restart`."""

    def answer(self, case: Case, care: Care = PLAINLY) -> Answer:
        """The verdict on one case, with nothing else in flight."""
        raise NotImplementedError

    def answer_all(self, cases: Iterable[Case]) -> Generator[tuple[Case, Answer], None, None]:
        for case in cases:
            yield case, self.answer(case)

    def trust(self, case: Case) -> None:
        """Note that the target has answered `case` properly, and so is known to be up."""

    def close(self) -> None:
        """Let go of every process and connection."""


class Patience:
    """How long to wait for a reply.

    A target that hangs once tends to hang often, and the full timeout each time would use up the run. So
    after a real hang the wait is cut to well above the slowest reply seen. A hang seen that way is marked
    `unconfirmed`, and counts only if it repeats with the full timeout.
    """

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self.has_hung = False
        self.slowest = 0.0

    def seconds(self, *, full: bool = False) -> float:
        if full or not self.has_hung:
            return self.timeout
        return min(self.timeout, max(_LEAST_PATIENCE, 5 * self.slowest))

    def hang(self, waited: float) -> NoVerdict:
        self.has_hung = True
        return NoVerdict("hang", f"no reply within {self.timeout:g} s", unconfirmed=waited < self.timeout)


def skip(reason: str) -> Answer:
    return Answer("unsupported", {"status": "unsupported", "reason": reason})


def json_in(reply: bytes) -> Any:
    """The JSON in a reply, with whole numbers of any size exact. Raises `ValueError`."""
    try:
        return msgspec.json.decode(reply)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from None


def with_additions(value: Any, additions: JsonObject) -> Any:
    """A value with the additions merged in beneath its own. A table that meets a list goes into each item."""
    if isinstance(value, list):
        return [with_additions(item, additions) for item in value]
    if not isinstance(value, dict):
        return value
    merged = dict(value)
    for key, added in additions.items():
        if key not in value:
            merged[key] = added
        elif isinstance(added, dict):
            merged[key] = with_additions(value[key], added)
    return merged
