"""Settings from `misdeal.toml`, or `[tool.misdeal]` in `pyproject.toml`, with flags on top."""

from __future__ import annotations

import math
import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from importlib import resources
from pathlib import Path
from typing import Any

from misdeal.cases import rules_from
from misdeal.config.finding import PYPROJECT, config_in, find_config, refuse_misnamed_config, section_of
from misdeal.errors import MisdealError
from misdeal.settings import DEFAULT_CORPUS, ReplyMapping, Settings, TargetSpec
from misdeal_oracles.rules import CHOICES, DEFAULT_RULES
from misdeal_oracles.verdicts import FIELDS
from misdeal_strategies.features import known_features

TARGET_KINDS = ("cmd", "py", "url", "engine")
_PRESETS = ("solver",)
_FOR_A_TARGET = {
    "headers",
    "rate",
    "retries",
    "reply",
    "in_process",
    "timeout",
    "baseline",
    "against",
    "exact",
    "pytest",
}


def _text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise ValueError("must be a string that is not empty")
    return value


def _path(value: Any) -> Path:
    return value if isinstance(value, Path) else Path(_text(value))


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def _whole(least: float, most: float = math.inf) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            bounds = f" from {least} to {most}" if most < math.inf else f", at least {least}"
            raise ValueError(f"must be a whole number{bounds if least > -math.inf else ''}, not {value!r}")
        return value

    return check


def _positive(value: Any) -> float:
    if type(value) not in (int, float) or not 0 < value <= 10**6:
        raise ValueError(f"must be a number above 0 and up to a million, not {value!r}")
    return float(value)


def _share(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= 1:
        raise ValueError(f"must be a number from 0 to 1, not {value!r}")
    return float(value)


def _features(value: Any) -> frozenset[str]:
    listed = [value] if isinstance(value, str) else value
    if not isinstance(listed, list | tuple | set | frozenset):
        raise ValueError("must be a list of features")
    return known_features(name.strip() for each in listed for name in str(each).split(",") if name.strip())


def _shard(value: Any) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", str(value))
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ValueError(f"must be I/N with I from 1 to N, not {value!r}")
    return int(match[1]), int(match[2])


def _old_build(value: Any) -> TargetSpec:
    kind, _, name = _text(value).partition(":")
    if kind not in TARGET_KINDS or not name.strip():
        # The value is not repeated, as a URL may hold a key.
        raise ValueError(
            "must be KIND:VALUE, where KIND is cmd, py, url or engine, as in py:old_parser:parse"
        )
    return TargetSpec(kind=kind, value=name.strip())


def _texts(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping) or not all(isinstance(each, str) for each in value.values()):
        raise ValueError("must be a table of strings")
    return dict(value)


def _reply(value: Any) -> ReplyMapping:
    if not isinstance(value, Mapping):
        raise ValueError("must be a table")
    _check_keys(value, ("preset", "illegal_status", "illegal_when", "unsupported_when", "fields"))
    if "preset" in value:
        _check_keys([value["preset"]], _PRESETS, "preset")
        preset = tomllib.loads(
            resources.files("misdeal").joinpath(f"presets/{value['preset']}.toml").read_text()
        )
        value = {**preset, **value, "fields": preset["fields"] | _texts(value.get("fields", {}))}
    fields = _texts(value.get("fields", {}))
    _check_keys(fields, FIELDS["decide"], "verdict field")
    statuses = value.get("illegal_status", ReplyMapping.illegal_status)
    if not isinstance(statuses, list | tuple):
        raise ValueError("illegal_status must be a list of HTTP status codes")
    conditions = {key: _text(value[key]) for key in ("illegal_when", "unsupported_when") if key in value}
    return ReplyMapping(illegal_status=tuple(map(_whole(200, 599), statuses)), fields=fields, **conditions)


_READERS: Mapping[str, Callable[[Any], Any]] = {
    **dict.fromkeys(TARGET_KINDS, _text),
    "headers": _texts,
    "rate": _positive,
    "retries": _whole(0, 10),
    "reply": _reply,
    "in_process": _flag,
    "timeout": _positive,
    "rules": _texts,
    "without": _features,
    "corpus": _path,
    "baseline": _path,
    "against": _old_build,
    "exact": _flag,
    "seed": _whole(-math.inf),
    "cases": _whole(1),
    "time": _positive,
    "workers": _whole(1, 256),
    "shard": _shard,
    "replay": _flag,
    "pytest": _flag,
    "max_findings": _whole(1),
    "pokerkit_share": _share,
    "shrink_calls": _whole(0),
    "shrink_time": _positive,
}


def _check_keys(keys: Collection[Any], known: Collection[str], kind: str = "key") -> None:
    for key in keys:
        if not isinstance(key, str) or key not in known:
            close = get_close_matches(str(key).lower().replace("-", "_"), known, n=1)
            hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
            if known is _READERS and key in CHOICES:
                hint = "it belongs under [rules]"
            raise ValueError(f"unknown {kind} {key!r}: {hint}")


def _checked(given: Mapping[str, Any], file: Path | None) -> dict[str, Any]:
    """`given` with each value checked and converted. Errors name the file's key, or else the flag."""
    prefix = f"{file}: " if file else ""
    try:
        _check_keys(given, _READERS)
    except ValueError as error:
        raise MisdealError(f"{prefix}{error}") from None
    values = {}
    for key, value in given.items():
        try:
            values[key] = _READERS[key](value)
        except ValueError as error:
            name = key if file else "--" + key.replace("_", "-")
            raise MisdealError(f"{prefix}{name}: {error}") from None
    kinds = [kind for kind in TARGET_KINDS if kind in values]
    if len(kinds) > 1:
        raise MisdealError(f"{prefix}give one target, not both {kinds[0]} and {kinds[1]}")
    for kind in kinds:
        values["target"] = TargetSpec(kind=kind, value=values.pop(kind), from_config=file is not None)
    return values


def load_settings(config: Path | None, flags: Mapping[str, Any], *, upwards: bool = True) -> Settings:
    """Settings from `config`, or the file found in the working directory or above. `flags` win."""
    path = config or (find_config if upwards else config_in)(Path())
    # A file that was found speaks of its own folder, wherever misdeal was started.
    home = path.parent if path and not config and path.parent != Path() else None
    values: dict[str, Any] = {}
    rules = DEFAULT_RULES
    if path:
        if (section := section_of(path)) is None:
            raise MisdealError(f"{path} has no [tool.misdeal] table")
        values = _checked(section, path)
        values |= {key: path.parent / values[key] for key in ("corpus", "baseline") if key in values}
        values |= {key: replace(values[key], folder=home) for key in ("target", "against") if key in values}
        rules = rules_from(values.get("rules", {}), str(path))

    given = _checked(flags, None)
    if "cases" in given or "time" in given:
        # A budget on the command line replaces the file's, whichever kind that is.
        values |= {"cases": None, "time": None}
    given["headers"] = values.get("headers", {}) | given.get("headers", {})
    given["rule_flags"] = given.get("rules", {})
    given["rules"] = rules_from(given["rule_flags"], "--rule", rules)
    default = _default_corpus(path, at_home=home is not None and "target" not in given)
    corpora = [each["corpus"] for each in (given, values, {"corpus": default}) if "corpus" in each]
    given |= {"corpus_flag": "corpus" in given, "corpus": corpora[0], "usual_corpus": [*corpora, None][1]}
    return Settings(**values | given, config=config, config_found=path)


def _default_corpus(config: Path | None, *, at_home: bool) -> Path:
    """`corpus` beside the config, or in the working directory. One that exists comes first."""
    places = [DEFAULT_CORPUS, config.parent / DEFAULT_CORPUS if config else DEFAULT_CORPUS]
    if at_home:
        places.reverse()
    return next((place for place in places if place.is_dir()), places[0])


def refuse_a_lost_target(settings: Settings) -> None:
    """With no target the oracles are compared. That must not pass for the gate that somebody meant to run."""
    path = settings.config_found
    way_out = "give --cmd, --py, --url or --engine, or run misdeal init"
    if path is None:
        refuse_misnamed_config(Path())
    else:
        keys = set(section_of(path) or ())
        beside = path.with_name(PYPROJECT)
        if path != beside and not settings.config and beside.is_file() and section_of(beside):
            raise MisdealError(f"{path} names no target, and hides the settings in {beside}: remove one")
        if not keys or keys & _FOR_A_TARGET:
            raise MisdealError(f"{path} names no target, so no parser would be tested: {way_out}")
    if settings.baseline or settings.against or settings.headers:
        raise MisdealError(f"there is no target, so no parser would be tested: {way_out}")
