"""The public Hypothesis strategies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, assume, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from misdeal_oracles import Rules
from misdeal_oracles.rules import DEFAULT_RULES, OPEN_MATTERS
from misdeal_strategies.aiming import aimed, handed_out, known_situations
from misdeal_strategies.features import HOLE_CARDS, known_features, turns_on_hole_cards
from misdeal_strategies.games import DEFAULT_GAMES, known_games, known_options
from misdeal_strategies.hands import matter_case, ruled
from misdeal_strategies.limits import Limits
from misdeal_strategies.playing import Play, Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.scripts import HypothesisChoices, scripted_play
from misdeal_strategies.seating import draw_table
from misdeal_strategies.situations.decisions import decision_situations
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Case, Draft, Request, legal_case, write_request
from misdeal_strategies.wrong_forms import Forms, wrong_table
from misdeal_strategies.wrong_moves import wrong_decision, wrong_ending, wrong_pause

Names = str | Iterable[str]
Players = int | tuple[int, int] | None


def tables(
    *,
    rules: Rules = DEFAULT_RULES,
    without: Iterable[str] = (),
    players: Players = None,
    limits: Mapping[str, Any] | None = None,
    game: Names = DEFAULT_GAMES,
    with_: Names = (),
) -> st.SearchStrategy[Request]:
    """Requests with a legal table, no entries and no hole cards, to build on."""
    return _tables(checked_scope(rules, without, players, limits, game, with_))


def decisions(
    *,
    rules: Rules = DEFAULT_RULES,
    without: Iterable[str] = (),
    situation: str | Iterable[str] = (),
    players: Players = None,
    limits: Mapping[str, Any] | None = None,
    game: Names = DEFAULT_GAMES,
    with_: Names = (),
) -> st.SearchStrategy[Case]:
    """Legal `decide` cases."""
    scope = checked_scope(rules, without, players, limits, game, with_)
    wanted = known_situations(situation)
    return aimed(_decisions(scope, wanted), scope, wanted, ("decide", "ok"))


def finished_hands(
    *,
    rules: Rules = DEFAULT_RULES,
    without: Iterable[str] = (),
    situation: str | Iterable[str] = (),
    players: Players = None,
    limits: Mapping[str, Any] | None = None,
    game: Names = DEFAULT_GAMES,
    with_: Names = (),
) -> st.SearchStrategy[Case]:
    """Legal `settle` cases."""
    scope = checked_scope(rules, without, players, limits, game, with_, "settle")
    return aimed(_finished_hands(scope), scope, known_situations(situation), ("settle", "ok"))


def illegal_requests(
    *,
    rules: Rules = DEFAULT_RULES,
    without: Iterable[str] = (),
    situation: str | Iterable[str] = (),
    players: Players = None,
    limits: Mapping[str, Any] | None = None,
    game: Names = DEFAULT_GAMES,
    with_: Names = (),
) -> st.SearchStrategy[Case]:
    """Cases that the reference rules illegal, each wrong in one way only."""
    scope = checked_scope(rules, without, players, limits, game, with_, "illegal")
    return aimed(_illegal_requests(scope), scope, known_situations(situation), ("illegal",))


def open_requests(
    *,
    rules: Rules = DEFAULT_RULES,
    without: Iterable[str] = (),
    situation: str | Iterable[str] = (),
    players: Players = None,
    limits: Mapping[str, Any] | None = None,
    game: Names = DEFAULT_GAMES,
    with_: Names = (),
) -> st.SearchStrategy[Case]:
    """Cases that raise an open matter: a parser may answer either way, but must not crash."""
    scope = checked_scope(rules, without, players, limits, game, with_, "open")
    if not (matters := _open_matters(rules)):
        raise InvalidArgument("these rules leave no matter open")
    return aimed(_open_requests(scope, matters), scope, known_situations(situation), ("open",))


def cases(
    *,
    rules: Rules = DEFAULT_RULES,
    without: Iterable[str] = (),
    situation: str | Iterable[str] = (),
    players: Players = None,
    limits: Mapping[str, Any] | None = None,
    game: Names = DEFAULT_GAMES,
    with_: Names = (),
) -> st.SearchStrategy[Case]:
    """Any of the four kinds."""
    scope = checked_scope(rules, without, players, limits, game, with_)
    wanted = known_situations(situation)
    return aimed(_cases(scope, wanted), scope, wanted, ())


def examples(run_seed: str, mix: Mix, count: int) -> list[Case]:
    """What Hypothesis draws for a seed. Mismatches are collected, as it would stop at the first."""
    drawn: list[Case] = []
    scope = replace(mix, without=mix.without | ({"settle"} if mix.settle_chance < 1 else set()))

    @seed(run_seed)
    @settings(
        max_examples=max(1, count),
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(_cases(scope, frozenset()))
    def collect(case: Case) -> None:
        drawn.append(case)

    collect()
    return drawn[:count]


def checked_scope(
    rules: Rules,
    without: Iterable[str],
    players: Players,
    limits: Mapping[str, Any] | None,
    game: Names = DEFAULT_GAMES,
    with_: Names = (),
    essential: str = "",
) -> Scope:
    if not isinstance(rules, Rules):
        raise InvalidArgument(f"rules must be a Rules, not {rules!r}")
    sizes = (
        {} if players is None else {"players": (players, players) if isinstance(players, int) else players}
    )
    try:
        scope = Scope(
            rules=rules,
            without=known_features(without),
            limits=Limits.of({**(limits or {}), **sizes}),
            games=known_games(game),
            options=known_options(with_),
        )
    except (TypeError, ValueError) as error:
        raise InvalidArgument(str(error)) from None
    if essential in scope.without:
        raise InvalidArgument(f"this strategy cannot do without {essential!r}")
    if not all(scope.of_game(name).sizes for name in scope.games):
        raise InvalidArgument("no number of players is left")
    return scope


def _open_matters(rules: Rules) -> list[str]:
    # `judge` rules on a request with fields left out, so it would not bear such a case out.
    return [matter for matter in OPEN_MATTERS if rules[matter] == "open" and matter != "omitted_fields"]


@st.composite
def _cases(draw: st.DrawFn, scope: Scope, wanted: frozenset[str]) -> Case:
    kinds = [_decisions(scope, wanted)] * 7
    kinds += [] if "settle" in scope.without else [_finished_hands(scope)] * 4
    kinds += [] if "illegal" in scope.without else [_illegal_requests(scope)] * 8
    if "open" not in scope.without and (matters := _open_matters(scope.rules)):
        kinds.append(_open_requests(scope, matters))
    return draw(HypothesisChoices(draw).pick(kinds))


@st.composite
def _tables(draw: st.DrawFn, scope: Scope) -> Request:
    choices = HypothesisChoices(draw)
    table = draw_table(choices, scope, shallow=choices.chance(0.5))
    return {"request_id": "misdeal", **write_request(table, (), {})}


@st.composite
def _decisions(draw: st.DrawFn, scope: Scope, wanted: frozenset[str]) -> Case:
    choices = HypothesisChoices(draw)
    spots = scripted_play(draw, scope, stops=True).decisions
    fitting = [spot for spot in spots if wanted and wanted.issubset(decision_situations(spot.hand))]
    return handed_out(
        legal_case(choices, fitting[0] if fitting else _a_late_one(choices, spots), scope.without)
    )


def _a_late_one(choices: HypothesisChoices, spots: Sequence[Spot]) -> Spot:
    """The last decision, or a rare one that a hand soon plays past, such as facing a short all-in."""
    raised = [spot for spot in spots if _short_raises(spot)[-3:] == [True, True, False]]
    if raised and choices.chance(0.5):
        return raised[0]
    unanswerable = [spot for spot in spots if spot.hand.may_raise and not spot.hand.raise_is_answerable]
    if unanswerable and choices.chance(0.5):
        return unanswerable[0]
    rare = [spot for spot in spots if spot.hand.actor in spot.hand.acted_at and any(_short_raises(spot)[-1:])]
    return choices.pick(rare) if rare and choices.chance(0.7) else spots[-1]


def _short_raises(spot: Spot) -> list[bool]:
    return [move.short for move in spot.hand.moves if move.kind == "raise"]


@st.composite
def _finished_hands(draw: st.DrawFn, scope: Scope) -> Case:
    choices = HypothesisChoices(draw)
    case = legal_case(choices, scripted_play(draw, scope, stops=False).spot, scope.without)
    assume(not (HOLE_CARDS in scope.without and turns_on_hole_cards(case.request, case.ruling)))
    return handed_out(case)


@st.composite
def _illegal_requests(draw: st.DrawFn, scope: Scope) -> Case:
    choices = HypothesisChoices(draw)
    play = scripted_play(draw, scope, stops=True)
    case = ruled(_damaged(choices, play, scope), scope.rules)
    assume(case.ruling.status == "illegal" and scope.admits(case.request, case.ruling))
    return handed_out(case)


def _damaged(choices: HypothesisChoices, play: Play, scope: Scope) -> Draft:
    if "format" not in scope.without and choices.chance(0.5):
        if choices.chance(0.25) and not play.spot.hand.table.has_button_blind:
            return wrong_table(choices, play.spot.hand.table, scope)
        return Forms(choices).broken(play.spot)
    if play.pauses and choices.chance(0.2):
        return wrong_pause(choices, play.pauses[-1])
    if play.finished and choices.chance(0.25):
        return wrong_ending(choices, play.spot)
    return wrong_decision(choices, _a_late_one(choices, play.decisions))


@st.composite
def _open_requests(draw: st.DrawFn, scope: Scope, matters: list[str]) -> Case:
    choices = HypothesisChoices(draw)
    case = matter_case(choices, choices.pick(matters), scope)
    assume(case.ruling.status == "open" and scope.admits(case.request, case.ruling))
    return handed_out(case)
