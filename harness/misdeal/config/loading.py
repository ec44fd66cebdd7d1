"""Settings from `misdeal.toml`, or `[tool.misdeal]` in `pyproject.toml`, with flags on top."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from misdeal.config.keys import SHARD, ReplyKeys, checked_keys
from misdeal.config.locating import PYPROJECT, config_in, find_config, refuse_misnamed_config, section_of
from misdeal.config.settings import DEFAULT_CORPUS, TARGET_KINDS, ReplyMapping, Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.storage.declared import Misfit, fitted, rules_from
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies.features import known_features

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


def _features(listed: str | list[str]) -> frozenset[str]:
    text = listed if isinstance(listed, str) else ",".join(listed)
    return known_features(name.strip() for name in text.split(",") if name.strip())


def _shard(text: str) -> tuple[int, int]:
    place, total = map(int, text.split("/"))
    if not 1 <= place <= total:
        raise ValueError(f"must be {SHARD}, not {text!r}")
    return place, total


def _old_build(text: str) -> TargetSpec:
    kind, _, name = text.partition(":")
    if kind not in TARGET_KINDS or not name.strip():
        # The value is not repeated, as a URL may hold a key.
        raise ValueError(
            "must be KIND:VALUE, where KIND is cmd, py, url or engine, as in py:old_parser:parse"
        )
    return TargetSpec(kind=kind, value=name.strip())


def _reply(keys: ReplyKeys) -> ReplyMapping:
    if name := keys.get("preset"):
        text = Path(__file__).with_name("presets").joinpath(f"{name}.toml").read_text(encoding="utf-8")
        preset = fitted(tomllib.loads(text), ReplyKeys)
        keys = {**preset, **keys, "fields": preset["fields"] | keys.get("fields", {})}
    return ReplyMapping(
        illegal_status=tuple(keys.get("illegal_status", ReplyMapping.illegal_status)),
        illegal_when=keys.get("illegal_when", ""),
        unsupported_when=keys.get("unsupported_when", ""),
        fields=keys.get("fields", {}),
    )


_AS_SETTING: Mapping[str, Callable[[Any], Any]] = {
    "reply": _reply,
    "without": _features,
    "corpus": Path,
    "baseline": Path,
    "against": _old_build,
    "shard": _shard,
}


def _checked(given: Mapping[str, Any], file: Path | None) -> dict[str, Any]:
    """`given` as the fields of `Settings`. Errors name the file's key, or else the flag."""

    def refusal(key: str, problem: object) -> MisdealError:
        name = key if file else key and "--" + key.replace("_", "-")
        return MisdealError(": ".join(str(part) for part in (file, name, problem) if part))

    try:
        values: dict[str, Any] = dict(
            checked_keys({key: str(each) if isinstance(each, Path) else each for key, each in given.items()})
        )
    except Misfit as misfit:
        raise refusal(misfit.place, misfit.problem) from None
    for key in (key for key in _AS_SETTING if key in values):
        try:
            values[key] = _AS_SETTING[key](values[key])
        except ValueError as error:
            raise refusal(key, error) from None
    kinds = [kind for kind in TARGET_KINDS if kind in values]
    if len(kinds) > 1:
        raise refusal("", f"give one target, not both {kinds[0]} and {kinds[1]}")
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
