"""Why a request is not simply `ok`: one stable name for each way to break the rules."""

from collections.abc import Mapping

from misdeal_oracles.names import Status, Topic
from misdeal_oracles.rules import OPEN_MATTERS, Rules

# Each reason, with the topic under which a parser that misses it is reported.
REASONS: Mapping[str, Topic] = {
    "missing_field": "format",
    "wrong_type": "format",
    "not_a_number": "format",
    "fractional_number": "format",
    "number_too_small": "format",
    "player_count": "format",
    "duplicate_seat": "format",
    "empty_seat": "format",
    "wrong_small_blind": "format",
    "wrong_big_blind": "format",
    "wrong_straddle": "format",
    "straddle_needs_four": "format",
    "bad_card": "format",
    "duplicate_card": "format",
    "wrong_card_count": "format",
    "unknown_action": "format",
    "no_cards_shown": "format",
    "extra_cards_shown": "format",
    "showdown_cards_missing": "format",
    "wrong_player_shown": "order",
    "check_facing_bet": "order",
    "board_too_early": "order",
    "board_is_due": "order",
    "after_the_end": "order",
    "nobody_to_act": "order",
    "hand_unfinished": "order",
    "below_minimum": "min_raise",
    "not_reopened": "reopening",
    "no_opponent": "reopening",
    "not_above_bet": "amounts",
    "over_stack": "amounts",
    "wrong_allin_amount": "amounts",
    "over_pot_limit": "amounts",
    "not_all_in": "amounts",
    **dict.fromkeys(OPEN_MATTERS, "format"),
    "free_fold": "order",
    "unanswerable_raise": "reopening",
}


class Objection(Exception):
    """Stops the reading of a request. `path` names the JSON field, where one is to blame."""

    status: Status

    def __init__(self, reason: str, message: str, path: str = "") -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.path = path


class Illegal(Objection):
    status = "illegal"


class Open(Objection):
    status = "open"


class Unsupported(Objection):
    status = "unsupported"

    def __init__(self, reason: str, message: str = "", path: str = "") -> None:
        super().__init__(reason, message or reason, path)


class Matters:
    """The open matters met in one part of a request: the table, or one entry.

    They are decided only once that part has been read to its end, because a part that is both open
    and illegal is illegal.
    """

    __slots__ = ("met", "rules")

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.met: list[tuple[str, str, str]] = []

    def meet(self, matter: str, message: str, path: str = "") -> None:
        if self.rules[matter] != "accept":
            self.met.append((matter, message, path))

    def decide(self) -> None:
        for matter, message, path in self.met:
            if self.rules[matter] == "reject":
                raise Illegal(matter, message, path)
        if self.met:
            raise Open(*self.met[0])
