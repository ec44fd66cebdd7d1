"""The keys of the config file. Flags and the Python API's arguments are held to the same."""

from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta

from misdeal.config.settings import Notation
from misdeal.storage.declared import Misfit, fitted, must_be
from misdeal_oracles.rules import CHOICES
from misdeal_oracles.variants import GAMES
from misdeal_oracles.verdicts import COMPARED

Text = Annotated[str, must_be("a string that is not empty", pattern=r"^(?=\s*\S)[^\x00]*$")]
Texts = Annotated[dict[str, str], must_be("a table of strings")]
Positive = Annotated[float, must_be("a number above 0 and up to a million", gt=0, le=10**6)]
AtLeastOne = Annotated[int, Meta(ge=1)]
Names = Annotated[Text | list[Text], must_be("a name, or a list of names")]
Statuses = Annotated[list[Annotated[int, Meta(ge=200, le=599)]], must_be("a list of HTTP status codes")]
_Count = Annotated[int, Meta(ge=0)]
_Size = Annotated[float, Meta(ge=0)]
WholeRange = Annotated[tuple[_Count, _Count], must_be("[least, most], in whole numbers")]
Range = Annotated[tuple[_Size, _Size], must_be("[least, most], in numbers from 0")]
SHARD = "I/N with I from 1 to N"


class ReplyKeys(TypedDict, total=False):
    """How an HTTP service's own reply becomes a verdict. Expressions are JMESPath over the body."""

    preset: Literal["solver", "strategy_grid", "action_line"]
    illegal_status: Statuses
    unsupported_status: Statuses
    illegal_when: Text
    unsupported_when: Text
    fields: Texts
    """From a verdict field to where the reply has it."""


class GameLimitKeys(TypedDict, total=False):
    """The tables that the parser serves. Each range includes its ends."""

    players: WholeRange
    stack_bb: Range
    """Starting stacks, in big blinds."""
    big_blind: Range
    ante_bb: Range
    antes_bb: Annotated[list[_Size], must_be("a list of antes, in big blinds", min_length=1)]
    """The only antes that are served, in place of a range."""


_OfAGame = Annotated[GameLimitKeys, must_be("a table")]


class LimitKeys(GameLimitKeys, total=False):
    """The tables that the parser serves. A game's own table has the values that differ for it."""

    nlhe: _OfAGame
    bomb: _OfAGame
    aof: _OfAGame
    plo4: _OfAGame
    plo5: _OfAGame
    plo6: _OfAGame
    shortdeck: _OfAGame
    outside: Literal["open", "reject"]
    """With reject, a table one step outside each limit must not be answered ok."""


class RequestKeys(TypedDict, total=False):
    add: Annotated[dict[str, Any], must_be("a table")]
    """Merged into every request as it is sent."""
    game_type: Texts
    """From a game_mode_code, such as bomb, to the game_type that must go with it."""


# A class cannot declare a key that is a word of Python's.
_With = TypedDict("_With", {"with": Annotated[str | list[str], must_be("a list of options")]}, total=False)


class ConfigFile(_With, total=False):
    """misdeal.toml, or [tool.misdeal] in pyproject.toml. Paths are relative to the file."""

    cmd: Text
    py: Text
    url: Text
    engine: Text
    headers: Texts
    rate: Positive
    """Requests a second, over all workers."""
    retries: Annotated[int, Meta(ge=0, le=10)]
    reply: Annotated[ReplyKeys, must_be("a table")]
    request: Annotated[RequestKeys, must_be("a table")]
    notation: Notation
    """How the target writes the size of a bet."""
    adapter: Text
    """A MODULE or FILE.py with to_request, to_verdict or both."""
    limits: Annotated[LimitKeys, must_be("a table")]
    concurrency: Annotated[int, Meta(ge=1, le=256)]
    """HTTP requests in flight."""
    wait: Annotated[float, must_be("a number from 0 to a million", ge=0, le=10**6)]
    """Seconds for the service to come up."""
    ca_cert: Text
    client_cert: Text
    client_key: Text
    python: Text
    """The interpreter that runs a py target, if not misdeal's own."""
    illegal_on: Names
    """Exceptions by which a py target refuses a request."""
    invariant: Names
    """MODULE:FUNCTION, called with each case and its verdict."""
    in_process: bool
    timeout: Positive
    """Seconds for each case."""
    rules: Texts
    game: Names
    """The games to send: nlhe unless set."""
    without: Annotated[str | list[str], must_be("a list of features")]
    corpus: Text
    baseline: Text
    against: Text
    """The old build, as KIND:VALUE."""
    build: Text
    """A shell command that builds the copy of the repository that against = "git:REV" runs in."""
    exact: bool
    seed: int
    generator: Literal["steered", "hypothesis"]
    cases: AtLeastOne
    time: Positive
    max_requests: AtLeastOne
    workers: Annotated[int, Meta(ge=1, le=256)]
    shard: Annotated[str, must_be(SHARD, pattern=r"^\d{1,6}/\d{1,6}$")]
    replay: bool
    pytest: bool
    max_findings: AtLeastOne
    pokerkit_share: Annotated[float, must_be("a number from 0 to 1", ge=0, le=1)]
    shrink_calls: Annotated[int, Meta(ge=0)]
    shrink_time: Positive


KEYS = tuple(ConfigFile.__annotations__)


def checked_keys(given: Mapping[str, Any]) -> ConfigFile:
    """A config's keys, checked. Raises `Misfit`, also for an unknown key, as that is a slip."""
    _refuse_unknown(given, KEYS, "")
    keys = fitted(given, ConfigFile)
    for name, table in (("reply", ReplyKeys), ("request", RequestKeys), ("limits", LimitKeys)):
        _refuse_unknown(given.get(name, ()), table.__annotations__, name)
    for game in GAMES:
        _refuse_unknown(
            given.get("limits", {}).get(game, ()), GameLimitKeys.__annotations__, f"limits.{game}"
        )
    _refuse_unknown(keys.get("reply", {}).get("fields", ()), COMPARED["decide"], "reply", "verdict field")
    return keys


def _refuse_unknown(given: Iterable[str], known: Collection[str], place: str, kind: str = "key") -> None:
    for key in (key for key in given if key not in known):
        close = get_close_matches(key.lower().replace("-", "_"), known, n=1)
        hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
        if not place and key in CHOICES:
            hint = "it belongs under [rules]"
        elif not place and key in LimitKeys.__annotations__:
            hint = "it belongs under [limits]"
        elif place and key in KEYS:
            hint = "it belongs above the first table"
        raise Misfit(place, f"unknown {kind} {key!r}: {hint}")
