"""Why a request is not `ok`: the place, the reason, and what would have been legal."""

from collections.abc import Mapping
from typing import NamedTuple

from misdeal.explaining import betting, quotes
from misdeal.explaining.layout import as_json, in_one_line
from misdeal.explaining.story import Story, name
from misdeal.text.request_paths import nearest_object
from misdeal_oracles.betting import Hand
from misdeal_oracles.entries import WAGERS, WORDS
from misdeal_oracles.names import STREETS
from misdeal_oracles.rules import OPEN_MATTERS
from misdeal_oracles.variants import GAMES


class Fault(NamedTuple):
    what: str
    """A noun phrase, such as "a raise to 299 when the minimum is 300"."""
    why: list[str]
    rule: str = ""


_SEATING = "Clockwise is rising seat number, and the blinds are the next occupied seats after the button."
_CARDS_FOR_DECIDE = "A decide request shows the hole cards of the player to act, and nobody else's."
_FORMS: Mapping[str, tuple[str, str]] = {
    "missing_field": ("a request without {path}", ""),
    "wrong_type": ("the wrong type of value for {path}", ""),
    "not_a_number": ("a non-number for {path}", ""),
    "fractional_number": ("a fraction for {path}", ""),
    "number_too_small": ("too small a number for {path}", ""),
    "player_count": ("too few or too many players", ""),
    "duplicate_seat": ("two players in one seat", ""),
    "empty_seat": ("an empty seat for {path}", ""),
    "wrong_small_blind": (
        "a small blind in the wrong seat",
        _SEATING + " Heads-up the button is the small blind.",
    ),
    "wrong_big_blind": ("a big blind in the wrong seat", _SEATING),
    "wrong_straddle": ("a straddle in the wrong seat", "The straddle is the seat after the big blind."),
    "straddle_needs_four": ("a straddle with under 4 players", "For no straddle, straddle_seat is -1."),
    "bad_card": (
        "a card that does not exist",
        "The ranks are 23456789TJQKA, from the 6 in short deck, and the suits cdhs.",
    ),
    "duplicate_card": ("a card that appears twice", ""),
    "wrong_card_count": ("the wrong number of cards", ""),
    "unknown_action": ("an unknown action", f"An action is {', '.join(WORDS)}, or the board's cards."),
    "no_cards_shown": ("a request without the actor's hole cards", _CARDS_FOR_DECIDE),
    "extra_cards_shown": ("hole cards for a player who is not to act", _CARDS_FOR_DECIDE),
    "showdown_cards_missing": ("a showdown without everyone's hole cards", ""),
}


def fault_of(story: Story) -> Fault:
    """The objection to a request that is illegal, open or unsupported."""
    if (hand := story.ruling.hand) is None:
        return _in_the_words_of_the_reference(story)
    fault = _illegal_move(story, hand) or _out_of_turn(story, hand) or _in_the_words_of_the_reference(story)
    if story.ruling.entry is not None:
        fault.why.append(betting.legal_moves(hand))
    return fault


def _illegal_move(story: Story, hand: Hand) -> Fault | None:
    match story.ruling.reason:
        case "below_minimum":
            verdict = (
                f"{_wager(story).capitalize()} is less, and leaves {name(hand, hand.actor)} chips behind."
            )
            what = f"{_wager(story)} when the minimum is {hand.minimum}"
            return Fault(what, [f"{betting.minimum(hand)} {verdict}"], quotes.MINIMUM)
        case "not_reopened":
            what = f"a raise by {name(hand, hand.actor)}, for whom the betting is not reopened"
            return Fault(what, [betting.right_to_raise(hand)], quotes.REOPENING)
        case "no_opponent":
            return Fault("a raise when every opponent is all-in", [betting.right_to_raise(hand)])
        case "not_above_bet" if not hand.current_bet:
            return Fault(
                _wager(story), [f"A bet of nothing is no bet. {betting.minimum(hand)}"], quotes.MINIMUM
            )
        case "not_above_bet":
            what = f"{_wager(story)} when the bet is already {hand.current_bet}"
            if not hand.can_exceed_bet:
                return Fault(what, [betting.right_to_raise(hand)])
            return Fault(what, [_sentence(story.ruling.message)], quotes.AMOUNTS)
        case "over_stack":
            why = f"{betting.all_in_total(hand)} {_wager(story).capitalize()} is more than that."
            return Fault(
                f"{_wager(story)} by a player who can only reach {hand.all_in}", [why], quotes.AMOUNTS
            )
        case "wrong_allin_amount":
            why = f"{betting.all_in_total(hand)} An allin entry must say exactly {hand.allin_amount()}."
            rule = quotes.AMOUNTS if hand.rules.allin_amount == "street_total" else quotes.CHIPS_BEHIND
            return Fault(f"{_wager(story)} when all-in is {hand.allin_amount()}", [why], rule)
        case "over_pot_limit":
            why = f"{betting.pot_limit(hand)} {_wager(story).capitalize()} is more than that."
            return Fault(f"{_wager(story)} when the pot limit is {hand.limit}", [why], quotes.POT_LIMIT)
        case "not_all_in":
            word = story.unplayed[0]["action"].lower()
            move = _wager(story) if word in WAGERS else "a limp" if word == "call" else "a check"
            return Fault(f"{move} in all-in-or-fold", [betting.all_in_total(hand)], quotes.ALL_IN_OR_FOLD)
        case "check_facing_bet":
            why = f"{betting.price(hand)} A check is not possible."
            return Fault(f"a check with {hand.to_call} to call", [why])
    return None


def _wager(story: Story) -> str:
    entry = story.request["hand"]["actions"]["entries"][story.ruling.entry or 0]
    kind = {"bet": "a bet of", "raise": "a raise to", "allin": "an all-in of"}[entry["action"].lower()]
    return f"{kind} {as_json(entry['amount'], 30)}"


def _out_of_turn(story: Story, hand: Hand) -> Fault | None:
    rule, more = quotes.CLOSING, ""
    match story.ruling.reason:
        case "wrong_player_shown":
            shown, rule = name(hand, min(hand.table.hole_cards)), quotes.ORDER
            what = f"{shown}'s cards when {name(hand, hand.actor)} is to act"
            more = f" But the request shows the cards of {shown}. {_CARDS_FOR_DECIDE}"
        case "board_too_early":
            what = f"board cards while {name(hand, hand.actor)} is still to act"
        case "board_is_due":
            what = f"a move when the {STREETS[hand.street + 1]} is due"
        case "after_the_end":
            what = "an entry after the hand's end"
        case "nobody_to_act":
            when = "the hand is over" if hand.finished else f"the {STREETS[hand.street + 1]} is due"
            by = [name(hand, it) + ", who is all-in," * (not hand.stacks[it]) for it in hand.table.hole_cards]
            what = f"a decision by {by[0]} when {when}" if len(by) == 1 else f"a decision when {when}"
            more = " A decide request must stop where a player acts."
        case "hand_unfinished":
            what, more = "a payout before the hand is over", " A settle request needs a finished hand."
        case _:
            return None
    return Fault(what, [betting.turn(hand) + more], rule)


def _sentence(message: str) -> str:
    """A message of the reference. One that starts with a field's name keeps its letter case."""
    first = message.partition(" ")[0]
    return (message[0].upper() + message[1:] if first.isalpha() and first != "hand" else message) + "."


def _in_the_words_of_the_reference(story: Story) -> Fault:
    ruling = story.ruling
    message = _sentence(in_one_line(ruling.message))
    excerpt = [] if ruling.entry is not None else _offending_json(story)
    if ruling.reason in OPEN_MATTERS:
        rule = (
            f"Nothing published settles this, so either answer passes. "
            f"Pin it with --rule {ruling.reason}=accept or =reject."
            if ruling.status == "open"
            else f"This table refuses that: {ruling.reason}=reject."
        )
        what = f"a request that {ruling.reason}=reject forbids: {in_one_line(ruling.message)}"
        return Fault(what, [message, *excerpt], rule)
    what, advice = _FORMS.get(ruling.reason, ("another game", f"The games are {', '.join(GAMES)}."))
    path = (ruling.path or "the request").replace("hand.actions.", "")
    return Fault(what.format(path=path), [f"{message} {advice}".strip(), *excerpt])


def _offending_json(story: Story) -> list[str]:
    """The innermost object that holds the field at fault."""
    if not story.ruling.path:
        return []
    path, value = nearest_object(story.request, story.ruling.path)
    # The entries were never read, and would bury the table.
    if path == "hand" and "actions" in value and not story.ruling.path.startswith("hand.actions"):
        rest = as_json({key: inner for key, inner in value.items() if key != "actions"}, 600)
        return [f"  hand = {rest.removesuffix('}')}, ...}}"]
    return [f"  {path or 'request'} = {as_json(value, 600)}"]
