"""The right readings, each with its source. Numbered rules are those of docs/rules.md."""

from typing import NamedTuple

from misdeal_oracles import names


class Rule(NamedTuple):
    topic: names.Topic
    right: str
    source: str


_PROTOCOL = "the request format"

MINIMUM = Rule(
    "min_raise",
    "The minimum is the current bet plus the last full raise; only an all-in may be less",
    "TDA 2024 rule 43-A",
)
INCREMENT = Rule(
    "min_raise",
    "A full raise is the street's largest bet or raise so far, and at least the largest blind",
    "TDA 2024 rule 43-A",
)
STRADDLE = Rule("min_raise", "A straddle is the largest blind, and sets the size of a full raise", "rule 3")
REOPENING = Rule(
    "reopening", "Only a full raise reopens the betting for a player who has acted", "TDA 2024 rule 47-A"
)
ADDING_UP = Rule(
    "reopening",
    "The betting is open to whoever has not acted, or faces a full raise in all since acting",
    "TDA 2024 rule 47-A",
)
RAISING = Rule(
    "reopening",
    "To raise, a player needs more chips than a call takes, and an opponent who is not all-in",
    "rules 5 and 6",
)
NO_CAP = Rule("amounts", "No-limit and pot-limit have no cap on the number of raises", "TDA 2024 rule 48")
ORDER = Rule(
    "order",
    "Play starts after the largest blind, later after the button, and skips folded and all-in seats",
    "rule 2",
)
HEADS_UP = Rule(
    "order",
    "Heads-up the button is the small blind, and acts first before the flop and last after it",
    "TDA 2024 rule 34-B",
)
OPTION = Rule("order", "Posting is not acting, so the blinds keep their option", "rule 2")
CLOSING = Rule(
    "order",
    "Betting closes when all with chips have acted and matched the bet, or the last has nothing to match",
    "rule 6",
)
CHECKING = Rule("order", "Only a player who has matched the current bet may check", _PROTOCOL)
SEATING = Rule(
    "order", "Clockwise is rising seat number, whatever the gaps and the order of the list", _PROTOCOL
)
BLIND_SEATS = Rule(
    "format", "The blinds and then a straddle follow the button, which heads-up is the small blind", _PROTOCOL
)
BLINDS = Rule(
    "amounts",
    "Antes come first and are no bet; a short stack pays what it has, and the price stays the full blind",
    "rule 1",
)
AMOUNTS = Rule(
    "amounts", "An amount is the player's total on the street, with blinds and without antes", _PROTOCOL
)
STACK = Rule(
    "amounts",
    "A player may put in the whole stack and never more: by allin, by a call, or by a raise above the bet",
    _PROTOCOL,
)
REFUSING = Rule("amounts", "A request with an illegal move is refused, and not mended", _PROTOCOL)
WAGER = Rule("amounts", "A bet or raise must exceed the current bet", _PROTOCOL)
POT = Rule(
    "amounts",
    "The pot is every chip put in, and a fraction is of the pot after the call",
    "the verdict format",
)
WHOLE_CHIPS = Rule("amounts", "Amounts are exact whole numbers of any size", _PROTOCOL)
UNCALLED = Rule("side_pots", "The largest total is cut back to the second largest, folded or not", "rule 7")
POTS = Rule(
    "side_pots",
    "Pots are cut at the live players' totals, and folded chips fill the layers they reach",
    "rule 7",
)
SPLITTING = Rule("side_pots", "Each pot is split by itself among its best hands", "TDA 2024 rule 21")
ODD_CHIPS = Rule(
    "side_pots",
    "Odd chips go one each to a pot's winners, from the button's left",
    "Robert's Rules, Ties; TDA 2024 rule 20",
)
KNOCKOUTS = Rule("side_pots", "A busted player is knocked out by all the winners of their last pot", "rule 9")
RANKING = Rule(
    "showdown", "The best five cards decide, in the usual order of hands, and equal hands share", "rule 8"
)
FORM = Rule("format", "A malformed request is refused", _PROTOCOL)
HARMLESS = Rule("format", "Optional, harmless and unknown fields change nothing", _PROTOCOL)

DEAD_BUTTON = Rule(
    "order",
    "The button or the small blind may fall on an empty seat, and play still starts left of the button",
    "Robert's Rules, section 4",
)
BOMB_POT = Rule(
    "order",
    "In a bomb pot all pay the ante, no blind is posted, and betting starts on the flop",
    "BARGE, Bomb Pot",
)
BOMB_MINIMUM = Rule("min_raise", "The least bet in a bomb pot is one big blind", "the default house rule")
ALL_IN_OR_FOLD = Rule("amounts", "In all-in-or-fold those are the only two moves", "BARGE, Jam-or-Fold")
POT_LIMIT = Rule(
    "amounts",
    "The largest raise is to the current bet plus the pot after the call, even for an all-in",
    "Robert's Rules, section 14",
)
FULL_BLINDS = Rule(
    "amounts",
    "Dead and short blinds count as full in the pot limit before the flop, and only then",
    "TDA 2024 rule 54",
)
OMAHA = Rule(
    "amounts",
    "Omaha is pot-limit, and deals four, five or six cards of which exactly two play",
    "BARGE, Omaha; for six cards, the request format",
)
TWO_CARDS = Rule(
    "showdown",
    "An Omaha hand is exactly two hole cards and three from the board",
    "BARGE, Omaha, for four and five cards",
)
SHORT_DECK = Rule(
    "showdown",
    "Short deck has no card below a six, A-6-7-8-9 is its lowest straight, and a flush beats a full house",
    "BARGE, Short Deck",
)
BUTTON_BLIND = Rule(
    "order", "In short deck the button may post the only blind, and its left then opens", _PROTOCOL
)
BB_ANTE = Rule(
    "amounts",
    "The big blind pays the big-blind ante for the table, and it is no part of a bet",
    "BARGE, Big Blind Ante; rule 1",
)
BLIND_FIRST = Rule("amounts", "A big blind who cannot cover both pays the blind first", "TDA 2024 RP-11")
DEAD_ANTE = Rule(
    "side_pots",
    "The big-blind ante is dead money in the main pot, which any live player can win",
    "Poker Timer help, Big Blind Ante",
)

ONLY_IN = {
    **dict.fromkeys((BOMB_POT, BOMB_MINIMUM), ("bomb",)),
    ALL_IN_OR_FOLD: ("aof",),
    **dict.fromkeys((POT_LIMIT, FULL_BLINDS, OMAHA, TWO_CARDS), names.OMAHA),
    **dict.fromkeys((SHORT_DECK, BUTTON_BLIND), ("shortdeck",)),
    **dict.fromkeys((BB_ANTE, BLIND_FIRST, DEAD_ANTE), (names.BB_ANTE,)),
}
"""The games, or `bb_ante`, that have a rule which not all have."""
