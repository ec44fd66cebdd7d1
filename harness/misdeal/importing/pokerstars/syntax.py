"""The lines of a history, as patterns. Runs of white space have become single spaces by then."""

from __future__ import annotations

import re
from decimal import Decimal

# Each writes PokerStars' format under its own name. Other sites only resemble it, and would be misread.
SITES = {site.lower(): site for site in ("PokerStars", "Betfair", "Full Tilt", "PokerMaster", "PokerBros")}

# Any few characters pass for a currency sign, since a wrong guess at the encoding garbles it.
_MONEY = r"(?:Rs\. ?|[^\d\s(),./-]{0,3})(\d[\d,]{0,20}(?:\.\d{1,9})?)€?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("MONEY", _MONEY), re.ASCII | re.IGNORECASE)


# "Full Tilt Poker Game" heads that site's own, older format.
HEADER = _pattern(rf"({'|'.join(SITES)})(?! Poker Game)[a-z. ]{{0,24}}(?:Hand|Game) #(\d{{1,20}}):")
NO_LIMIT_HOLDEM = _pattern(r"Hold\W{0,3}em No Limit|No Limit (?:Texas )?Hold\W{0,3}em")
HOLDEM_VARIANT = _pattern(r"(?:6\+|Split|Swap|Tempest|Deep Water) Hold")
# A mixed game names the round's game inside the brackets, before the stakes.
STAKES = _pattern(r"(?:\(|, )MONEY/MONEY(?: - MONEY Cap)?")
BUTTON = _pattern(r"Seat #(\d{1,2}) is the button$")
SEAT = _pattern(r"Seat (\d{1,2}): (.+) \((MONEY) in chips(?:, [^()]*)?\)(.*)")
SECTION = _pattern(r"\*\*\* ?([A-Z -]+?) ?\*\*\*(?:.*\[([^][]*)\])?")

# What follows `name: `.
POST = _pattern(r"posts (the ante|ante|small blind|big blind|small & big blinds|straddle) MONEY(?: and .*)?")
MOVE = _pattern(
    r"(fold|check|call|bet|raise)s(?: MONEY)?(?: to MONEY)?( and is all.in| and has reached the .* cap)?"
    r"(?: \[([^][]*)\])?(?: \([a-z ]+\))?"
)
SHOW = _pattern(r"(?:shows|mucks) \[([^][]*)\].*")

ABOUT_CHIPS = re.compile(r": (?:posts|folds|checks|calls|bets|raises)\b| collected \S+ from ")
DEALT = _pattern(r"Dealt to (.+) \[([^][]*)\]")
RETURNED = _pattern(r"Uncalled bet \(MONEY\) returned to (.+)")
COLLECTED = _pattern(r"(.+) collected MONEY from (?:the )?(main |side )?pot(?:-(\d))?")

# The summary.
TOTAL = _pattern(r"Total pot MONEY")
POT = _pattern(r"(?:Main|Side) pot(?:-\d)? MONEY")
RAKE = _pattern(r"\| Rake MONEY")
OUTCOME = _pattern(r"Seat (\d{1,2}): (.*)")
SEEN = _pattern(r"(?:showed|mucked) \[([^][]*)\]")
WON = _pattern(r" (?:won|collected) \(MONEY\)")


def amount(text: str) -> Decimal:
    """A comma before the last one or two digits is a decimal comma. Any other groups thousands."""
    text = text.rstrip(",")
    if "," in text[-3:] and "." not in text:
        whole, _, cents = text.rpartition(",")
        text = f"{whole}.{cents}"
    return Decimal(text.replace(",", ""))
