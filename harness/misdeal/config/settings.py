"""Everything that shapes a run."""

import os
import re
import shlex
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from misdeal_oracles import Rules
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies.games import DEFAULT_GAMES
from misdeal_strategies.limits import NO_LIMITS, Limits
from misdeal_strategies.scope import Scope

TargetKind = Literal["cmd", "py", "url", "engine"]
OldBuildKind = Literal[TargetKind, "git"]

Notation = Literal["street_total", "raise_by", "chips_added", "hand_total"]
NOTATIONS: tuple[Notation, ...] = get_args(Notation)
STREET_TOTAL: Notation = "street_total"

Generator = Literal["steered", "hypothesis"]
TARGET_KINDS: tuple[TargetKind, ...] = get_args(TargetKind)
DEFAULT_CORPUS = Path("corpus")
_LOGGED = "--logged"
DEFAULT_SECONDS = 10.0
VARIABLE = re.compile(r"\$\{(\w+)\}|\$(\w+)")
PLACEHOLDER = re.compile(VARIABLE.pattern + r"|\$\((.+)\)$")
"""A variable, or at the very end, a command whose output is meant."""


@dataclass(frozen=True, kw_only=True)
class ReplyMapping:
    """How an HTTP service's own reply becomes a verdict. Expressions are JMESPath over the body."""

    illegal_status: tuple[int, ...] = (400, 422)
    unsupported_status: tuple[int, ...] = ()
    illegal_when: str = ""
    unsupported_when: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    optional: frozenset[str] = frozenset()
    """Fields of a preset that a service need not have."""
    of_preset: frozenset[str] = frozenset()
    """Fields whose paths the user did not write."""


@dataclass(frozen=True, kw_only=True)
class TargetSpec:
    kind: Literal[OldBuildKind, "log"]
    """`log` stands for the replies that an audit finds beside the requests."""
    value: str
    from_config: bool = False
    folder: Path | None = None
    """Where it runs, if not in the working directory."""
    function: Callable[..., Any] | None = None
    """Given through the Python API in place of its name."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """Added to the environment of its process."""
    revision: str = ""
    """For an old build that runs in a copy of the repository, what `git:` named."""

    def shown_value(self) -> str:
        """The value as the terminal shows it. Where a URL could hold a key, only variables are kept."""
        if self.kind != "url":
            return self.value
        value = re.sub(r"(?<=//)(?![^/:]*:?\$\{?\w+\}?@)[^/]*@", "", self.value)
        return re.sub(r"(?<=[?&])([^=&]*=)(?!\$)[^&]*", r"\1...", value)

    def flags(self) -> str:
        """The flag that names this target, as the terminal shows it."""
        return _LOGGED if self.kind == "log" else f"--{self.kind} {shlex.quote(self.shown_value())}"

    def as_old_build(self) -> str:
        """The value of `--against` that names it, as the terminal shows it."""
        return f"git:{self.revision}" if self.revision else f"{self.kind}:{self.shown_value()}"

    def written_value(self) -> str:
        """What a file may say of it. A key can be anywhere in a command, or in a URL but for its origin."""
        if self.kind == "url":
            origin = re.match(r"\w+://[^/?#]*/?|\$\{?\w+\}?$", url := self.shown_value())
            start = origin[0] if origin else ""
            return url if start == url else f"{start}..."
        return "..." if self.kind == "cmd" else self.value

    def written_flags(self) -> str:
        return _LOGGED if self.kind == "log" else f"--{self.kind} {shlex.quote(self.written_value())}"

    def digest(self) -> str:
        """Tells two targets apart, and is too short to give a key away."""
        return f"{zlib.crc32(self.as_old_build().encode(errors='replace')) % 16**5:05x}"


@dataclass(frozen=True, kw_only=True)
class Settings:
    target: TargetSpec | None = None
    oracles: bool = False
    """Whether the two oracles are to be checked against each other, in place of a target."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Values may name environment variables, which are read only when a request is sent."""
    config_headers: frozenset[str] = frozenset()
    """The names of those that the config gave."""
    config_urls: tuple[str, ...] = ()
    rate: float | None = None
    retries: int = 3
    reply: ReplyMapping = ReplyMapping()
    additions: JsonObject = field(default_factory=dict)
    """Merged into every request as it is sent."""
    game_types: Mapping[str, str] = field(default_factory=dict)
    """By `game_mode_code`, the `game_type` that a request is sent with."""
    notation: Notation = STREET_TOTAL
    adapter: TargetSpec | None = None
    concurrency: int = 1
    wait: float = 0.0
    ca_cert: Path | None = None
    client_cert: Path | None = None
    client_key: Path | None = None
    python: str | None = None
    illegal_on: tuple[str, ...] = ()
    invariants: tuple[TargetSpec, ...] = ()
    in_process: bool = False
    timeout: float = 5.0

    rules: Rules = DEFAULT_RULES
    games: tuple[str, ...] = DEFAULT_GAMES
    options: tuple[str, ...] = ()
    without: frozenset[str] = frozenset()
    limits: Limits = NO_LIMITS
    corpus: Path = DEFAULT_CORPUS
    usual_corpus: Path | None = None
    """If `corpus` was named, the one that would have been used otherwise."""
    corpus_flag: bool = False
    baseline: Path | None = None
    update_baseline: bool = False
    against: TargetSpec | None = None
    build: str | None = None
    exact: bool = False

    seed: int | None = None
    generator: Generator = "steered"
    cases: int | None = None
    time: float | None = None
    max_requests: int | None = None
    workers: int = 1
    shard: tuple[int, int] = (1, 1)
    replay: bool = True
    max_findings: int | None = None
    pokerkit_share: float = 0.004
    shrink_calls: int = 1000
    shrink_time: float | None = None

    pytest: bool = False
    """Whether a plain pytest run includes the gate."""

    config: Path | None = None
    """The settings file, if it was named rather than found."""
    config_found: Path | None = None
    """The settings file, whether named or found."""
    rule_flags: Mapping[str, str] = field(default_factory=dict)
    flagged: frozenset[str] = frozenset()
    """The settings that were given as flags, and that the config therefore does not have."""

    @property
    def scope(self) -> Scope:
        return Scope(
            rules=self.rules, without=self.without, limits=self.limits, games=self.games, options=self.options
        )

    def headers_for(self, service: TargetSpec) -> Mapping[str, str]:
        """The headers for a service. The config's hold credentials, so no other origin gets them."""
        if not self.config_urls or _origin(service.value) in map(_origin, self.config_urls):
            return self.headers
        return {name: value for name, value in self.headers.items() if name not in self.config_headers}

    def replay_command(self, case: str, *, is_carried: bool = False, gated: bool = False) -> str:
        """The shell command that runs one case as this run did.

        One that `is_carried` needs no file. One that is `gated` fails only beside its precedent.
        """
        if self.target and self.target.kind == "log":
            return f"misdeal check {shlex.quote(case)}"
        words = ["misdeal replay"]
        if self.config:
            words.append(f"--config {shlex.quote(str(self.config))}")
        if self.target is None:
            words.append("--engine pokerkit")
        elif not self.target.from_config:
            words.append(self.target.flags())
        if self.target and self.target.kind == "url" and "headers" in self.flagged:
            for name, value in self.headers_for(self.target).items():
                words.append(
                    "--header " + shlex.quote(f"{name}: {value if PLACEHOLDER.search(value) else '...'}")
                )
        repeated: dict[str, tuple[object, ...]] = {
            "notation": (self.notation,),
            "adapter": (self.adapter and self.adapter.value,),
            "python": (self.python,),
            "ca_cert": (self.ca_cert,),
            "client_cert": (self.client_cert,),
            "client_key": (self.client_key,),
            "illegal_on": self.illegal_on,
            "invariant": tuple(each.value for each in self.invariants),
        }
        for key in (key for key in repeated if key in self.flagged):
            words += [f"--{key.replace('_', '-')} {shlex.quote(str(value))}" for value in repeated[key]]
        for key, names in (("game", self.games), ("with", self.options)):
            words += [f"--{key} {','.join(names)}"] if key in self.flagged and names else []
        words += [f"--rule {name}={value}" for name, value in self.rule_flags.items() if not is_carried]
        if self.timeout != Settings.timeout:
            words.append(f"--timeout {self.timeout:g}")
        if gated and self.against:
            words.append(f"--against {shlex.quote(self.against.as_old_build())}")
        elif gated and "baseline" in self.flagged:
            words.append(f"--baseline {shlex.quote(str(self.baseline))}")
        if self.baseline and (self.exact or self.against):
            # Or a name in the config's baseline could let the case pass.
            words.append("--exact")
        if self.corpus != DEFAULT_CORPUS and not is_carried:
            words.append(f"--corpus {shlex.quote(str(self.corpus))}")
        return " ".join([*words, shlex.quote(case)])


def _origin(url: str) -> tuple[str, str]:
    scheme, _, rest = os.path.expandvars(url).lower().partition("://")
    host = re.split(r"[/?#]", rest)[0].rpartition("@")[2]
    return scheme, host.removesuffix(":443" if scheme == "https" else ":80")
