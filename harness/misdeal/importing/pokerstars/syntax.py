"""The lines of a history, as patterns. Runs of white space have become single spaces by then."""

import re
from decimal import Decimal

# Each writes PokerStars' format under its own name. Other sites only resemble it, and would be misread.
SITES = {
    site.lower(): site
    for site in ("PokerStars", "Betfair", "Full Tilt", "PokerMaster", "PokerBros", "SupremaPoker")
}
GGPOKER = "GGPoker"

# Any few characters pass for a currency sign, since it is garbled in joined files that differ in encoding.
_MONEY = r"(?:Rs\. ?|[^\d\s(),./-]{{0,3}})({}\d[\d,]{{0,20}}(?:\.\d{{1,9}})?)(?:€|\xe2\u201a\xac|\udc80)?"


def _pattern(text: str) -> re.Pattern[str]:
    """Compiles a pattern in which `MONEY` is an amount in a group, and `MONEY<name>` one in a named group."""
    text = re.sub(r"MONEY(<\w+>)?", lambda word: _MONEY.format(f"?P{word[1]}" if word[1] else ""), text)
    return re.compile(text, re.ASCII | re.IGNORECASE)


# "Full Tilt Poker Game" heads that site's own, older format. GGPoker gives no name, and so must be told
# from the likes of "CoinPoker Hand #1" by the start of the line or by the letters in its numbers.
HEADER = _pattern(
    rf"(?:(?P<site>{'|'.join(SITES)})(?! Poker Game)[a-z. ]{{0,24}}|(?:^|GG ?|(?=Poker Hand #[a-z]))Poker )"
    r"(?:Hand|Game) #(?P<number>[a-z_]{0,5}\d{1,20}):"
)
_LIMIT = r"Pot Limit Pre-?Flop, No Limit Post-?Flop|(?:No|Pot|Fixed) Limit|Limit|\(NL postflop\)"
GAME = _pattern(
    rf"(?:(?P<limit_first>{_LIMIT}) )?(?:(?P<cards_first>\d)[ -]Card )?"
    r"(?:(?P<kind>6\+|Short ?Deck|Split|Swap|Tempest|Deep Water) )?(?:Texas )?"
    r"\b(?P<family>Hold\W{0,3}em|NLH|Short ?Deck|Omaha|PLO)(?:-?(?P<cards>\d))?"
    rf"(?P<low> Hi\W?Low?| H/L)?(?: (?P<limit>{_LIMIT})|(?= ?[-\u2013(),]|$))"
)
AROUND_THE_GAME = _pattern(
    r"^.*Tournament #\d+, (?:\S+\+\S+ (?:(?-i:[A-Z]{3}) )?)?|(?: - |(?: \(|, )\W{0,3}\d).*"
)
ALL_IN_OR_FOLD = _pattern(r"\b(?:All.?in|Push|Jam).or.Fold\b|\b(?-i:AoF|AOF)")
# A mixed game names the round's game inside the brackets, before the stakes. Short deck has one blind.
STAKES = _pattern(
    r"(?:\(|, )(?:MONEY<small>/|Button Blind )?MONEY<big>"
    r"(?:(?: ?\(| - Ante )MONEY<ante>)?(?: - MONEY<cap> Cap)?"
)
BUTTON = _pattern(r"Seat #(\d{1,2}) is the button$")
SEAT = _pattern(r"Seat (\d{1,2}): (.+) \((MONEY) in chips(?:, [^()]*)?\)(.*)")
SECTION = _pattern(r"\*\*\* ?([A-Z -]+?) ?\*\*\*(?:.*\[([^][]*)\])?")
BRACKETS = re.compile(r"\[([^][]*)\]")
SECOND_BOARD = _pattern(
    r"\*\*\* ?(?:(?:SECOND|2ND) |(?:FLOP|TURN|RIVER) \(?(?:2|SECOND)|FLOP ?\*\*\*(?: \[\S+ \S+ \S+\]){2})"
)

# What follows `name: `.
POST = _pattern(
    r"(?:posts (?:the )?((?:big blind |bomb pot )?ante|bomb pot|dead|small & big blinds|straddle"
    r"|(?:small|big|button|missed|dead) blind)|straddles?) MONEY(?: and .*)?"
)
MOVE = _pattern(
    r"(fold|check|call|bet|raise)s(?: MONEY)?(?: to MONEY)?( and is all.in| and has reached the .* cap)?"
    r"(?: \[([^][]*)\])?(?: \([a-z ]+\))?"
)
SHOW = _pattern(r"(?:shows|mucks) \[([^][]*)\].*")

BETTING = re.compile(r": (?:checks|calls|bets|raises)\b")
ABOUT_CHIPS = re.compile(r": (?:posts|straddles?|folds|checks|calls|bets|raises)\b| collected \S+ from ")
DEALT = _pattern(r"Dealt to (.+) \[([^][]*)\]")
RETURNED = _pattern(r"Uncalled bet \(MONEY\) returned to (.+)")
COLLECTED = _pattern(r"(.+) collected MONEY from (?:the )?(main |side )?pot(?:-(\d))?")

# The summary.
TOTAL = _pattern(r"Total pot MONEY")
POT = _pattern(r"(?:Main|Side) pot(?:-\d)? MONEY")
# After the rake GGPoker lists a jackpot, bingo, fortune and tax, and all come out of the pot.
FEE = _pattern(r"\| [a-z][a-z ]{0,20} MONEY")
BOARD = _pattern(r"Board \[([^][]*)\]")
OUTCOME = _pattern(r"Seat (\d{1,2}): (.*)")
SEEN = _pattern(r"(?:showed|mucked) \[([^][]*)\]")
WON = _pattern(r" (?:won|collected) \(MONEY\)")


def amount(text: str) -> Decimal:
    """Reads an amount. A comma is a decimal one before the last one or two digits, and only there."""
    text = text.rstrip(",")
    if "," in text[-3:] and "." not in text:
        whole, _, cents = text.rpartition(",")
        text = f"{whole}.{cents}"
    return Decimal(text.replace(",", ""))
