"""pokerkit's faults are the departures that the second oracle already knows and corrects for."""

from __future__ import annotations

from functools import partial

from conformance.fault import Fault
from conformance.finding import Finding
from misdeal_oracles.departures import DEPARTURES, Departure
from misdeal_oracles.second_opinion import second_opinion

_RULES = {
    "short_blind_lowers_price": 1,
    "wrong_player_opens": 2,
    "covering_poster_is_skipped": 2,
    "last_player_is_asked": 6,
    "later_short_all_in_closes": 5,
    "first_short_all_in_reopens": 5,
    "pots_merge_before_split": 8,
    "odd_chips_to_one_seat": 8,
}
# It needs Omaha.
_BEYOND_THE_SURVEY = ("missing_blind_lowers_pot_limit",)
_NAMES = {
    "wrong_player_opens": "poster_opens",
    "last_player_is_asked": "last_player_stays_in_the_queue",
    "later_short_all_in_closes": "all_ins_forgotten_at_largest_lift",
    "pots_merge_before_split": "pots_merged_before_split",
}
_HOUSE_RULES = {
    "short_blind_lowers_price": "`--rule short_blind=posted`",
    "odd_chips_to_one_seat": "`--rule odd_chips=first_winner`",
}


def _needs(departure: Departure, finding: Finding) -> bool:
    return departure in second_opinion(finding.op, finding.request, finding.rules).departures


FAULTS = tuple(
    Fault(
        departure.name,
        departure.topic,
        _RULES[departure.name],
        departure.summary,
        partial(_needs, departure),
        _HOUSE_RULES.get(departure.name, ""),
        (departure.name, _NAMES.get(departure.name, "")),
    )
    for departure in DEPARTURES
    if departure.name not in _BEYOND_THE_SURVEY
)
