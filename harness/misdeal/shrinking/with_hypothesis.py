"""Hypothesis's shrinker, set loose on a sketch.

The reducer's passes each change one thing. Hypothesis also lowers several numbers together and trades one
against another, which can open the way for the reducer again.
"""

from __future__ import annotations

import contextlib
import random
from dataclasses import replace
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis import strategies as st
from hypothesis.errors import HypothesisException
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider

from misdeal.shrinking.replaying import AS_IS, drafts_of
from misdeal.shrinking.search import Search
from misdeal.shrinking.sketch import Sketch

_MOST_EXAMPLES = 120


class _Largest(PrimitiveProvider):
    """A backend that draws the top of every range. With `_parts_of`, that is the failing case itself.

    Hypothesis shrinks only what it has generated, and this is how it is handed a case from elsewhere.
    """

    def draw_integer(self, min_value: int | None = None, max_value: int | None = None, **_: Any) -> int:
        assert max_value is not None
        return max_value

    def _unused(self, *_: Any, **__: Any) -> Any:
        raise AssertionError("only integers are drawn")

    draw_boolean = draw_float = draw_string = draw_bytes = _unused


AVAILABLE_PROVIDERS["misdeal-largest"] = _Largest


class _Done(BaseException):
    pass


@st.composite
def _parts_of(draw: st.DrawFn, sketch: Sketch) -> Sketch:
    """Sketches with some of the players and steps of `sketch`, and no number larger."""
    unit = max(1, sketch.big_blind // 2)

    def kept() -> bool:
        return bool(draw(st.integers(0, 1)))

    def up_to(chips: int) -> int:
        # Small blinds and odd chips are drawn apart, so that shrinking also makes a number round.
        return unit * draw(st.integers(0, chips // unit)) + draw(st.integers(0, chips % unit))

    players = [(kept(), player._replace(stack=max(1, up_to(player.stack)))) for player in sketch.players]
    steps = [
        (kept(), step._replace(total=up_to(step.total)) if step.kind == "raise" and not step.all_in else step)
        for step in sketch.steps
    ]
    names = {player.name for keep, player in players if keep}
    return replace(
        sketch,
        ante=up_to(sketch.ante),
        players=tuple(player for keep, player in players if keep),
        steps=tuple(step for keep, step in steps if keep and step.player in names),
    )


def shrink_with_hypothesis(search: Search, sketch: Sketch) -> None:
    examples = 0

    def fails(candidate: Sketch) -> bool:
        nonlocal examples
        examples += 1
        if examples > _MOST_EXAMPLES:
            raise _Done
        return any(search.fails(draft) for draft in drafts_of(candidate, AS_IS, search.rules))

    plan = settings(
        backend="misdeal-largest",
        database=None,
        deadline=None,
        derandomize=False,
        max_examples=2,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    # The search keeps the best case itself, so neither the result nor a failure to reach one matters.
    with contextlib.suppress(_Done, HypothesisException):
        find(_parts_of(sketch), fails, settings=plan, random=random.Random(0))
