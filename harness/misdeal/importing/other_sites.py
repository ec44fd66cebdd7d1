"""Histories that are not read, known by their headers so that the user is told what they have."""

import re

ADVICE = "convert the hands to PokerStars format or PHH"

_STARS = r"\*{3,6} ?"
_HEADERS = {
    "888poker": rf"{_STARS}(?:888|Cassava|Pacific|LuckyAce).{{0,30}}Hand History",
    "Betfair (its old format)": rf"{_STARS}Betfair Poker Hand History",
    "partypoker": rf"{_STARS}(?:party ?poker )?Hand History for Game",
    "Ongame": rf"{_STARS}History for hand",
    "Winamax": r"Winamax Poker - ",
    "iPoker": r"(?-i:GAME #\d+:? )|<session sessioncode=|<game gamecode=",
    "Winning Poker Network (ACR)": r"Game started at: \d|(?:Game )?Hand #\d+ - \w",
    "Ignition/Bovada": r"(?:Ignition|Bovada|Bodog)[\w. ]{0,10} Hand #",
    "Full Tilt (its old format)": r"Full ?Tilt ?Poker(?:\.\w+)? Game #",
    "Merge": r'Merge Game #|<description type=|<game id="\d+-\d+" starttime=',
    "Microgaming": r'\*\* Game ID \d|<Game (?:hhversion=|id="\d+" date=)',
    "Absolute Poker": r"Stage #\w?\d+",
    "UltimateBet": r"Hand #\d+-\d+ at ",
    "Poker Mavens": r"Hand #\d+-\d+ - \d",
    "Unibet": r"Unibet Hand #|Game #\d+: (?:Table|Tournament) ",
    "Betclic": r"Site: Betclic",
    "KingsClub": r"#\d+: (?:(?:No|Pot) )?Limit .{1,40} - \d",
    "Cake": r"Hand#\w+ - ",
    "Entraction": r"Game # \d+ - ",
    "PKR": r"Table #\d+ - ",
    "Everleaf": r"Everleaf Gaming Game #",
    "Everest": r"<SESSION time=",
    "Boss Media": r"GTech G\d Game #|<HISTORY ID=",
    "Poker Now": r'entry,at,order$|"?-- starting hand #',
    "Open Hand History": r'\{? ?"ohh" ?:',
}
_SITES = list(_HEADERS)
# CoinPoker, WePlay, Run It Once and many more put their name where PokerStars has its own.
_NAMES_ITSELF = (
    r"(?!Poker(?:Stars| ))(?-i:([A-Z][\w.]{1,20}(?: [A-Z][\w.]{0,12}){0,3}) (?:Hand|Game)) #\d+[:,]"
)
_HEADER = re.compile(
    r"(?:<\?xml[^>]*> ?)?(?:<root> ?)?(?:"
    + "|".join([*(f"({header})" for header in _HEADERS.values()), _NAMES_ITSELF])
    + ")",
    re.ASCII | re.IGNORECASE,
)


def other_site(line: str) -> str:
    """The site or program whose histories have this header, if any. Spaces are single by now."""
    if not (header := _HEADER.match(line)) or header.lastindex is None:
        return ""
    return _SITES[header.lastindex - 1] if header.lastindex <= len(_SITES) else header[header.lastindex]
