"""The likely fix for a request that was typed by hand. A hint never changes a ruling."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from misdeal.text.request_paths import nearest_object
from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import DECK
from misdeal_oracles.entries import WORDS, Entry
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.legality import play
from misdeal_oracles.names import OMAHA, STREETS
from misdeal_oracles.objections import Matters, Objection
from misdeal_oracles.variants import GAMES

# Each field, with what people write for it. Letter case and punctuation are ignored.
_OTHER_NAMES: Mapping[str, tuple[str, ...]] = {
    "hand": ("game",),
    "big_blind": ("bb", "bigblindamount", "bigblindsize"),
    "ante": ("antes", "anteamount", "antesize"),
    "bb_ante": ("bigblindante", "bba"),
    "dealer_seat": ("dealer", "button", "btn", "buttonseat", "btnseat"),
    "sb_seat": ("smallblindseat",),
    "bb_seat": ("bigblindseat",),
    "straddle_seat": ("straddle", "straddler"),
    "post_seats": ("posts", "postseat"),
    "players": ("seats",),
    "seat_no": ("seat", "seatnumber", "seatid", "position"),
    "stack": ("stacksize", "chips", "startingstack"),
    "hole_cards": ("cards", "hand", "hole", "holecard"),
    "actions": ("history",),
    "entries": ("actions", "moves"),
    "action": ("type", "move", "act", "cards", "board"),
    "amount": ("size", "to", "total", "value", "chips", "raiseto"),
}
_OTHER_WORDS: Mapping[str, str] = {
    **dict.fromkeys(("allin", "shove", "jam", "push"), "allin"),
    **dict.fromkeys(("raiseto", "reraise", "3bet", "4bet", "open", "r"), "raise"),
    "limp": "call",
    "f": "fold",
    "x": "check",
    "b": "bet",
}
_FORCED_BETS = ("post", "posts", "blind", "sb", "bb", "smallblind", "bigblind", "ante", "straddle")
_SUIT_SIGNS = str.maketrans("\u2663\u2666\u2665\u2660\u2667\u2662\u2661\u2664", "cdhscdhs", "\ufe0f")
_WRITTEN_NUMBER = re.compile(r"[$\u20ac\xa3]?([1-9]\d{0,2}(,?\d{3}){0,6})")
_LONGEST_WORD = 40


def hint_for(request: Any, ruling: Ruling) -> str | None:
    """One sentence that names the place and what was probably meant, if anything suggests itself."""
    return _fix(request, ruling) or next(_ignored_fields(request), None)


def _fix(request: Any, ruling: Ruling) -> str | None:
    hand, path = ruling.hand, ruling.path
    holder = nearest_object(request, path)[1]
    value: Any = holder.get(path.rpartition(".")[2]) if isinstance(holder, dict) else holder
    match ruling.reason:
        case "missing_field":
            return _missing_field(request, ruling)
        case "wrong_type":
            return _wrong_type(value, ruling)
        case "bad_card" | "unknown_action" if path:
            return _unknown_word(value, ruling)
        case "wrong_card_count" if path:
            return _card_count(value, path)
        case "other_game" if isinstance(value, str):
            return _game_in_another_field(value, request["hand"])
        case "not_a_number" if isinstance(value, str) and (number := _WRITTEN_NUMBER.fullmatch(value)):
            return f"write {path} as the plain number {number[1].replace(',', '')}"
        case "fractional_number":
            return (
                "amounts are whole chips, not money or big blinds: scale them all, so that 2.50 becomes 250"
            )
        case "below_minimum" | "not_above_bet" | "wrong_allin_amount" if hand:
            amount = request["hand"]["actions"]["entries"][ruling.entry]["amount"]
            read_as = _allin_amount if ruling.reason == "wrong_allin_amount" else _raise_by
            return read_as(hand, amount, f"entries[{ruling.entry}].amount")
        case "nobody_to_act" if hand and hand.finished:
            return "to have a finished hand paid out, ask settle (misdeal check --settle)"
        case "hand_unfinished" if hand and hand.waiting:
            return "for the move that is due, ask decide (misdeal check without --settle)"
    return None


def _bare(word: str) -> str:
    return re.sub(r"[^a-z0-9]", "", word[:_LONGEST_WORD].lower())


def _stand_in(holder: JsonObject, field: str, *, loosely: bool) -> str | None:
    """The key of `holder` that was probably meant to be `field`."""
    keys = {_bare(key): key for key in holder if key not in _OTHER_NAMES or _bare(key) in _OTHER_NAMES[field]}
    named = [bare for bare in (_bare(field), *_OTHER_NAMES[field]) if bare in keys]
    close = named or (get_close_matches(_bare(field), keys, n=1, cutoff=0.75) if loosely else [])
    return keys[close[0]][:_LONGEST_WORD] if close else None


def _missing_field(request: Any, ruling: Ruling) -> str | None:
    where, holder = nearest_object(request, ruling.path)
    field = ruling.path.rpartition(".")[2]
    if field == "hand" and ("players" in holder or "big_blind" in holder):
        return 'this is a hand without its wrapper: write {"hand": {...}} around it'
    if field == "actions" and "entries" in holder:
        return 'hand.entries belongs one level down: write "actions": {"entries": [...]}'
    if other := _stand_in(holder, field, loosely=True):
        return f'{where or "the request"} has "{other}": the field is called "{field}"'
    if where == "hand" and field in request:
        return f'"{field}" stands beside "hand", but belongs inside it'
    if field == "big_blind" and "hand" in holder:
        return 'the hand is wrapped twice: remove one {"hand": ...}'
    if field == "amount" and ruling.hand and ruling.hand.waiting and holder["action"] == "allin":
        return f'{where} needs "amount": {ruling.hand.allin_amount()}'
    if field in ("actions", "entries"):
        return 'before anyone has acted, write "actions": {"entries": []}'
    return None


def _wrong_type(value: Any, ruling: Ruling) -> str | None:
    if ruling.path == "hand.actions" and isinstance(value, list):
        return 'the list belongs one level down: write "actions": {"entries": [...]}'
    if ruling.path.endswith("]") and ruling.entry is not None:
        return f'{ruling.path} must be an object such as {{"action": "call"}}'
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        return f"{ruling.path} is JSON inside a string: it was encoded twice"
    if isinstance(value, list) and all(isinstance(card, str) for card in value):
        return _respelled_cards("".join(value), ruling.path)
    return None


def _respelled_cards(text: str, path: str) -> str | None:
    spelled = re.sub(r"[\s,.\[\]-]", "", text[:_LONGEST_WORD].translate(_SUIT_SIGNS).replace("10", "T"))
    pairs = [spelled[start : start + 2] for start in range(0, len(spelled), 2)]
    for cards in ([pair.capitalize() for pair in pairs], [pair[::-1].capitalize() for pair in pairs]):
        if cards and set(cards) <= set(DECK):
            return f'write {path} as "{"".join(cards)}"' + (": a ten is T" if "10" in text else "")
    return None


def _unknown_word(written: str, ruling: Ruling) -> str | None:
    text = unicodedata.normalize("NFKC", written)
    if (cards := _respelled_cards(text, ruling.path)) or ruling.entry is None:
        return cards
    word = _bare(text)
    if word in _FORCED_BETS:
        return f"blinds and antes follow from the table: remove entry {ruling.entry}"
    if word in (*STREETS, "board", "deal"):
        return f'{ruling.path} must be the cards themselves, as in {{"action": "8dAsAc"}}'
    close = [_OTHER_WORDS[word]] if word in _OTHER_WORDS else get_close_matches(word, WORDS, n=1, cutoff=0.7)
    return f'write {ruling.path} as "{close[0]}"' if close else None


def _card_count(cards: str, path: str) -> str | None:
    if not cards:
        return f"leave {path} out for a player whose cards are not shown"
    game = f"plo{len(cards) // 2}"
    return f'for Omaha with that many, write "game_type": "{game}" in hand' if game in OMAHA else None


def _game_in_another_field(name: str, fields: JsonObject) -> str | None:
    close = get_close_matches(_bare(name), GAMES, n=1)
    if not close or (right := GAMES[close[0]]).name == fields.get(right.named_by):
        return None
    return f'for {right.title}, write "{right.named_by or "game_type"}": "{right.name}" in hand'


def _raise_by(hand: Hand, amount: Any, path: str) -> str | None:
    if type(amount) is not int:
        return None
    place = f"{path} is the total on the street"
    readings = {hand.current_bet + amount: f"a raise by {amount}"}
    readings.setdefault(hand.bets[hand.actor] + amount, f"{amount} more chips")
    fixes = []
    for total, reading in readings.items():
        try:
            play(hand.copy(), Entry(hand.opening_word, total), Matters(hand.rules))
        except Objection:
            continue
        fixes.append(f"for {reading}, write {total}")
    if fixes:
        return f"{place}: {'; '.join(fixes)}"
    return f'{place}: to match {amount}, write {{"action": "call"}}' if amount == hand.current_bet else None


def _allin_amount(hand: Hand, written: Any, path: str) -> str | None:
    fix = f"write {hand.allin_amount()}"
    for amount, reading, option in (
        (hand.stacks[hand.actor], "the chips behind", ", or use --rule allin_amount=chips_behind"),
        (hand.all_in, "the street total", ", or use --rule allin_amount=street_total"),
        (hand.table.stacks[hand.actor], "the starting stack", ""),
    ):
        if written == amount:
            return f"{path} is {reading}: {fix}{option}"
    return None


def _ignored_fields(request: Any) -> Iterator[str]:
    """Hints at optional fields under another name, which are no error and silently change nothing."""
    where, hand = nearest_object(request, "hand.players")
    if where != "hand":
        return
    players = hand["players"] if isinstance(hand.get("players"), list) else []
    holders = [("hand", hand, field) for field in ("ante", "bb_ante", "straddle_seat", "post_seats")]
    holders += [(f"hand.players[{index}]", player, "hole_cards") for index, player in enumerate(players)]
    for path, holder, field in holders:
        if isinstance(holder, dict) and field not in holder:
            other = _stand_in(holder, field, loosely=False)
            if other and holder.get(other):
                yield f'{path} has "{other}", which is ignored: the field is called "{field}"'
