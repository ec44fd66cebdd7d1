"""Playing a PHH hand history in pokerkit, to be sure that it loads as the hand that was meant."""

import warnings

import pokerkit

from misdeal_oracles.variants import Variant

_OMAHA = pokerkit.PotLimitOmahaHoldem


class NotReplayed(Exception):
    pass


def replayed(text: str, game: Variant) -> pokerkit.State:
    """The history as pokerkit plays it. Raises if its loader folds players to mend what it cannot follow."""
    history = _loader(game).loads(text)
    played, folds = 0, 0
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for state, action in history.state_actions:
                played += action is not None
                folds += action is not None and action.endswith(" f")
                if sum(isinstance(each, pokerkit.Folding) for each in state.operations) > folds:
                    break
            else:
                return state
    except (ValueError, AssertionError):
        pass
    place = repr(history.actions[played]) if played < len(history.actions) else "the end of the hand"
    raise NotReplayed(f"pokerkit plays by other rules, and does not allow {place}")


def how_to_load(game: Variant) -> str:
    """A comment for a history that pokerkit cannot load as it comes."""
    if not _needs_subclass(game):
        return ""
    return f"""#
# PHH has no code for Omaha with {game.hole_cards} cards. To load this, give pokerkit a subclass:
#     class Omaha(pokerkit.PotLimitOmahaHoldem): hole_dealing_count = {game.hole_cards}
#     pokerkit.HandHistory.game_types["PO"] = Omaha
"""


def _needs_subclass(game: Variant) -> bool:
    """Whether pokerkit has no variant for the game: its `PO` deals four cards."""
    return game.hole_cards > _OMAHA.hole_dealing_count


def _loader(game: Variant) -> type[pokerkit.HandHistory]:
    if not _needs_subclass(game):
        return pokerkit.HandHistory
    omaha = type("Omaha", (_OMAHA,), {"hole_dealing_count": game.hole_cards})
    return type("History", (pokerkit.HandHistory,), {"game_types": {"PO": omaha}})
