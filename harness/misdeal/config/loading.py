"""Settings from `misdeal.toml`, or `[tool.misdeal]` in `pyproject.toml`, with flags on top."""

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast, get_args

from misdeal.config.keys import SHARD, ReplyKeys, RequestKeys, checked_keys
from misdeal.config.locating import PYPROJECT, config_in, find_config, refuse_misnamed_config, section_of
from misdeal.config.settings import (
    DEFAULT_CORPUS,
    TARGET_KINDS,
    OldBuildKind,
    ReplyMapping,
    Settings,
    TargetSpec,
)
from misdeal.errors import MisdealError
from misdeal.storage.declared import Misfit, fitted, rules_from
from misdeal_oracles import Ruling
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies.features import known_features
from misdeal_strategies.games import DEFAULT_GAMES, known_games, known_options
from misdeal_strategies.hands import first_spot
from misdeal_strategies.limits import Limits
from misdeal_strategies.seating import plainest_table
from misdeal_strategies.writing import write_request


def _shard(text: str) -> tuple[int, int]:
    place, total = map(int, text.split("/"))
    if not 1 <= place <= total:
        raise ValueError(f"must be {SHARD}, not {text!r}")
    return place, total


def _old_build(text: str) -> TargetSpec:
    kind, _, name = text.partition(":")
    if kind not in get_args(OldBuildKind) or not name.strip():
        # The value is not repeated, as a URL may hold a key.
        raise ValueError(
            "must be KIND:VALUE, where KIND is git, cmd, py, url or engine, as in git:origin/main"
        )
    return TargetSpec(kind=cast(OldBuildKind, kind), value=name.strip())


def _listed(names: str | list[str]) -> tuple[str, ...]:
    text = names if isinstance(names, str) else ",".join(names)
    return tuple(name.strip() for name in text.split(",") if name.strip())


def _invariants(names: str | list[str]) -> tuple[TargetSpec, ...]:
    return tuple(TargetSpec(kind="py", value=name) for name in _listed(names))


def _preset(name: str | None) -> dict[str, Any]:
    path = Path(__file__).with_name("presets") / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if name else {}


def _with_a_preset(own: dict[str, Any]) -> dict[str, Any]:
    """The keys with a preset's beneath them. `reply_mapping` sees to its reply."""
    preset = _preset(own.get("reply", {}).get("preset"))
    merged = _merged({key: preset[key] for key in preset if key != "reply"}, own)
    without = [*preset.get("without", ()), *_listed(own.get("without", []))]
    return merged | ({"without": without} if without else {})


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    # The two ways to give antes stand for each other.
    base = {key: base[key] for key in base if not (key == "antes_bb" and "ante_bb" in own)}
    tables = [key for key in own if isinstance(own[key], dict) and isinstance(base.get(key), dict)]
    return base | own | {key: _merged(base[key], own[key]) for key in tables}


def reply_mapping(own: ReplyKeys) -> ReplyMapping:
    preset = fitted({"fields": {}, **_preset(own.get("preset")).get("reply", {})}, ReplyKeys)
    keys: ReplyKeys = {**preset, **own}
    if "illegal_when" in own and "unsupported_when" not in own:
        # The preset's would come first, and take an error that only the user knows of for "no model".
        keys.pop("unsupported_when", None)
    unsupported = tuple(keys.get("unsupported_status", ()))
    if both := set(unsupported).intersection(keys.get("illegal_status", ())):
        raise ValueError(f"{min(both)} is in both illegal_status and unsupported_status")
    of_preset = frozenset(preset["fields"].keys() - own.get("fields", {}).keys())
    return ReplyMapping(
        illegal_status=tuple(keys.get("illegal_status", ReplyMapping.illegal_status)),
        unsupported_status=unsupported,
        illegal_when=keys.get("illegal_when", ""),
        unsupported_when=keys.get("unsupported_when", ""),
        fields=preset["fields"] | own.get("fields", {}),
        optional=of_preset - {"actor", "offers"},
        of_preset=of_preset,
    )


def _additions(keys: RequestKeys) -> JsonObject:
    additions = keys.get("add", {})
    try:
        json.dumps(additions, allow_nan=False)
    except (TypeError, ValueError):
        raise ValueError("add holds a date, inf or nan, which JSON lacks: put it in quotes") from None
    hand = additions.get("hand", {})
    if not isinstance(hand, dict):
        raise ValueError("add.hand must be a table")
    players, actions = hand.get("players", {}), hand.get("actions", {})
    entries = actions.get("entries", {}) if isinstance(actions, dict) else None
    # These are left out of some requests on purpose, and what was added would mend them.
    for part, ours in (
        (hand, {"big_blind", "dealer_seat", "sb_seat", "bb_seat", "small_blind"}),
        (players, {"seat_no", "stack", "hole_cards"}),
        (entries, {"action", "amount", "seat_no"}),
    ):
        if not isinstance(part, dict) or ours & part.keys():
            raise ValueError("add may not set the hand's own stakes, seats, players or entries")
    return additions


_RENAMED = {"request": "additions", "invariant": "invariants", "game": "games", "with": "options"}
_PATHS = ("corpus", "baseline", "ca_cert", "client_cert", "client_key")
_AS_SETTING: Mapping[str, Callable[[Any], Any]] = {
    "reply": reply_mapping,
    "request": _additions,
    "limits": Limits.of,
    "without": lambda names: known_features(_listed(names)),
    "game": lambda names: known_games(_listed(names)),
    "with": lambda names: known_options(_listed(names)),
    "illegal_on": _listed,
    "invariant": _invariants,
    "adapter": lambda name: TargetSpec(kind="py", value=name),
    "against": _old_build,
    "shard": _shard,
    **dict.fromkeys(_PATHS, Path),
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
    values = _with_a_preset(values)
    game_types = values.get("request", {}).get("game_type")
    for key in (key for key in _AS_SETTING if key in values):
        try:
            values[key] = _AS_SETTING[key](values[key])
        except ValueError as error:
            raise refusal(key, error) from None
    values |= {"game_types": game_types} if game_types else {}
    values = {_RENAMED.get(key, key): value for key, value in values.items()}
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
        values |= {key: path.parent / values[key] for key in _PATHS if key in values}
        values |= {key: replace(values[key], folder=home) for key in ("target", "against") if key in values}
        values["invariants"] = tuple(replace(each, folder=home) for each in values.get("invariants", ()))
        if "adapter" in values:
            values["adapter"] = replace(values["adapter"], folder=path.absolute().parent)
        rules = rules_from(values.get("rules", {}), str(path))

    given = _checked(flags, None)
    if "cases" in given or "time" in given:
        # A budget on the command line replaces the file's, whichever kind that is.
        values |= {"cases": None, "time": None}
    given["config_headers"] = frozenset(values.get("headers", {}).keys() - given.get("headers", {}).keys())
    own = (values[key] for key in ("target", "against") if key in values)
    given["config_urls"] = tuple(each.value for each in own if each.kind == "url")
    given["headers"] = values.get("headers", {}) | given.get("headers", {})
    given["rule_flags"] = given.get("rules", {})
    given["rules"] = rules_from(given["rule_flags"], "--rule", rules)
    default = _default_corpus(path, at_home=home is not None and "target" not in given)
    corpora = [each["corpus"] for each in (given, values, {"corpus": default}) if "corpus" in each]
    given |= {"corpus_flag": "corpus" in given, "corpus": corpora[0], "usual_corpus": [*corpora, None][1]}
    settings = Settings(**values | given, config=config, config_found=path, flagged=frozenset(flags))
    _refuse_an_empty_scope(settings)
    if settings.target is None or settings.target.kind != "url":
        settings = replace(settings, concurrency=1)
    # Both are kept by one process.
    return replace(settings, workers=1) if settings.max_requests or settings.concurrency > 1 else settings


def _refuse_an_empty_scope(settings: Settings) -> None:
    if not (settings.limits.ranges or settings.limits.games):
        return
    for scope in map(settings.scope.of_game, settings.games):
        if scope.sizes:
            hand = first_spot(plainest_table(scope), scope.rules).hand
            if hand.waiting and scope.admits(write_request(hand.table, (), {}), Ruling("decide", hand)):
                continue
        left_out = f" and without {', '.join(sorted(scope.without))}" if scope.without else ""
        game = "" if settings.games == DEFAULT_GAMES else f" in {scope.variant.title}"
        raise MisdealError(f"within these [limits]{left_out}, no player ever has a decision to make{game}")


def _default_corpus(config: Path | None, *, at_home: bool) -> Path:
    """`corpus` beside the config, or in the working directory. One that exists comes first."""
    places = [DEFAULT_CORPUS, config.parent / DEFAULT_CORPUS if config else DEFAULT_CORPUS]
    if at_home:
        places.reverse()
    return next((place for place in places if place.is_dir()), places[0])


def require_a_target(settings: Settings, command: str) -> None:
    """Raises if there is no target, or a run of nothing would pass for the gate that was meant."""
    if settings.target or settings.oracles:
        return
    path = settings.config_found
    way_out = "give --cmd, --py, --url or --engine, or run misdeal init"
    way_out += ". To check the two oracles against each other, give --oracles" * (
        command in ("fuzz", "sweep")
    )
    if path is None:
        refuse_misnamed_config(Path())
        raise MisdealError(f"{command} needs a target, and no config was found here: {way_out}")
    beside = path.with_name(PYPROJECT)
    if path != beside and not settings.config and beside.is_file() and section_of(beside):
        raise MisdealError(f"{path} names no target, and hides the settings in {beside}: remove one")
    raise MisdealError(f"{command} needs a target, and {path} names no target: {way_out}")


def for_the_oracles(settings: Settings) -> Settings:
    """The settings for `--oracles`, without the config's target and precedents."""
    if given := settings.flagged.intersection((*TARGET_KINDS, "baseline", "against")):
        raise MisdealError(f"--oracles tests no parser, so it does not go with --{min(given)}")
    return replace(settings, oracles=True, target=None, baseline=None, against=None, concurrency=1)
