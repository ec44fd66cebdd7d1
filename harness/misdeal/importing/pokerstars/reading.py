"""One hand's lines as a `Record`."""

import re
from collections.abc import Sequence
from reprlib import repr as brief

from misdeal.importing.games import BOMB_POT, DOUBLE_BOARD, SHORT_DECK, Holdings, from_the_flop, played_as
from misdeal.importing.lines import Block
from misdeal.importing.notation import chips, read_cards, scale_for
from misdeal.importing.pokerstars import syntax
from misdeal.importing.pokerstars.header import Header, read_header
from misdeal.importing.pokerstars.players import Players
from misdeal.importing.pokerstars.summary import Payouts
from misdeal.importing.records import (
    CUT_OFF,
    OTHER_GAME,
    RUN_TWICE,
    UNREADABLE,
    Action,
    Cards,
    Event,
    Record,
    Skip,
    contradiction,
)
from misdeal.importing.seating import DEAD_BLIND, ForcedBets, seat_table
from misdeal_oracles.table import blind_seats, clockwise
from misdeal_oracles.variants import Variant

_DEALT_ON = {"FLOP": slice(3), "TURN": slice(3, 4), "RIVER": slice(4, 5)}
# At GGPoker a straddle does not lift the smallest bet after the flop.
_GGPOKER_RULES = {"postflop_min_bet": "big_blind"}


def read(block: Block) -> Record:
    first, *lines = block.lines
    header = read_header(first, lines[0] if lines else "")
    if "Hand cancelled" in lines:
        raise Skip("cancelled")
    sections = {section[1].upper() for line in lines if (section := syntax.SECTION.match(line))}
    if sections and sections.isdisjoint(("HOLE CARDS", "SUMMARY")):
        raise Skip("not in English")
    end = next((at for at, line in enumerate(lines) if line.upper().startswith("*** SUMMARY")), len(lines))
    if not any(map(syntax.TOTAL.match, lines[end:])):
        raise Skip(CUT_OFF, "the summary is missing")
    _refuse_a_second_board(lines[:end])
    return _Reader(header, lines[:end], lines[end:]).record()


def _refuse_a_second_board(play: Sequence[str]) -> None:
    """Skips a hand with two boards: a double board if betting goes on, or else one run twice."""
    for at, line in enumerate(play):
        if syntax.SECOND_BOARD.match(line):
            betting = any(map(syntax.BETTING.search, play[at:]))
            raise Skip(OTHER_GAME, DOUBLE_BOARD) if betting else Skip(RUN_TWICE)
    if any(line.startswith("*** FIRST") for line in play):
        raise Skip(RUN_TWICE)


class _Reader:
    def __init__(self, header: Header, play: list[str], summary: list[str]) -> None:
        self._header = header
        self._play = [line for line in play if not syntax.SEAT.fullmatch(line)]
        self._summary = summary
        self._players = players = Players(play, summary)

        small, big, ante, cap = header.stakes
        self._scale = scale = scale_for([small, big, *players.stacks.values()], in_cents=players.in_money)
        self._stated_ante = chips(ante, scale)
        self._forced = ForcedBets(stakes=(chips(small, scale), chips(big, scale)))
        # Nobody can put in more than the cap, so a larger stack plays exactly like a stack of that size.
        self._stacks = {
            seat: chips(min(stack, cap or stack), scale) for seat, stack in players.stacks.items()
        }
        self._holdings = Holdings()
        self._events: Sequence[Event] = []
        self._payouts = Payouts(scale)

    def record(self) -> Record:
        header, players, forced = self._header, self._players, self._forced
        self._events = [event for line in self._play if (event := self._read_line(line))]
        for seat, outcome in players.outcomes.items():
            if seen := syntax.SEEN.search(outcome):
                self._holdings.see(seat, seen[1])
        self._check_the_board()
        game = self._holdings.game(header.game)
        if not (forced.small or forced.big or forced.straddles):
            game = self._game_without_blinds(game)
        if header.site == syntax.GGPOKER:
            # The last hand of a level may be headed with the next level's blinds.
            forced.stakes = forced.stakes_posted(self._stacks)
        # With one payer or none, the ante that the header states can only be the big blind's.
        forced.bb_ante = self._stated_ante if len(forced.antes) < 2 else 0
        table = seat_table(game, self._stacks, players.button, forced, self._holdings.whole(game))
        everyone = len(players.outcomes) == len(self._stacks)
        return Record(
            origin=f"{header.site} hand {header.number}",
            table=table,
            bb_ante_paid=forced.bb_ante_paid(table),
            events=self._events,
            result=self._payouts.result(self._summary, players.outcomes, lists_everyone=everyone),
            cash=players.in_money,
            house_rules=_GGPOKER_RULES if header.site == syntax.GGPOKER and table.straddled else {},
        )

    def _check_the_board(self) -> None:
        """Checks the board against its repeats, in each street's heading and in the summary."""
        dealt = [card for event in self._events if not isinstance(event, Action) for card in event]
        headings = (
            each for each in map(syntax.SECTION.match, self._play) if each and each[1].upper() in _DEALT_ON
        )
        texts = [" ".join(syntax.BRACKETS.findall(heading.string)) for heading in headings]
        texts += [board[1] for board in map(syntax.BOARD.match, self._summary) if board]
        for cards in filter(None, map(read_cards, texts)):
            # A heading may give only its new card, and the flop may be listed in another order.
            common = min(len(cards), len(dealt))
            if common >= 3 and set(cards[:common]) != set(dealt[:common]):
                raise contradiction("the board", " ".join(dealt[:common]), " ".join(cards[:common]))

    def _game_without_blinds(self, game: Variant) -> Variant:
        """Tells a bomb pot, which no history names: antes alone, although there were chips for a blind."""
        forced, button = self._forced, self._players.button
        with_chips = {seat for seat, stack in self._stacks.items() if stack > forced.antes.get(seat, 0)}
        if game is SHORT_DECK and button not in with_chips and not forced.stakes[0]:
            forced.button_blind = True
            return game
        blinds = () if button is None else blind_seats(clockwise(self._stacks, button))[:2]
        could_post = len(with_chips) > 1 or not with_chips.isdisjoint(blinds)
        if len(forced.antes) > 1 and could_post and (events := from_the_flop(self._events)):
            self._events = events
            return played_as(BOMB_POT, game)
        return game

    def _read_line(self, line: str) -> Event | None:
        players = self._players
        name, rest = players.speaker(line)
        if move := syntax.MOVE.fullmatch(rest):
            return self._read_move(players.seat(name), move)
        if not name and (section := syntax.SECTION.match(line)):
            return self._read_board(section[1].upper(), section[2] or "")
        if post := syntax.POST.fullmatch(rest):
            self._read_post(players.seat(name), (post[1] or "straddle").lower(), self._chips(post[2]))
        elif shown := syntax.SHOW.fullmatch(rest):
            self._holdings.see(players.seat(name), shown[1])
        elif collected := syntax.COLLECTED.fullmatch(line):
            self._payouts.collect(players.seat(collected[1]), collected)
        elif returned := syntax.RETURNED.fullmatch(line):
            self._payouts.hand_back(players.seat(returned[2]), returned[1])
        elif dealt := syntax.DEALT.fullmatch(line):
            if dealt[1] in players.seats:
                self._holdings.see(players.seats[dealt[1]], dealt[2])
        elif " cashed out the hand" in line:
            self._payouts.cashed_out = True
        elif line.startswith("Cash Drop to Pot"):
            raise Skip("a cash drop", "the house adds chips to the pot")
        elif line.endswith(" is being treated as all-in"):
            raise Skip("a disconnected player treated as all-in")
        elif syntax.ABOUT_CHIPS.search(line):
            raise Skip(UNREADABLE, f"no such player or move: {brief(line)}")
        return None

    def _read_board(self, street: str, text: str) -> Cards | None:
        if street not in _DEALT_ON:
            return None
        if cards := read_cards(text):
            # Some converters print the whole board so far in one pair of brackets.
            return cards if street == "FLOP" else cards[-1:]
        # PokerStars at times leaves the brackets empty, but not those in its summary.
        board = next(filter(None, map(syntax.BOARD.match, self._summary)), None)
        if not (cards := (read_cards(board[1] if board else "") or ())[_DEALT_ON[street]]):
            raise Skip("unknown board cards")
        return cards

    def _read_move(self, seat: int, move: re.Match[str]) -> Action:
        word = move[1].lower()
        text = move[3] if word == "raise" else move[2]
        if (text is None) != (word in ("fold", "check")):
            raise Skip(UNREADABLE, f"the amount is missing or misplaced in {brief(move[0])}")
        if move[5]:
            self._holdings.see(seat, move[5])
        return Action(seat, word, self._chips(text) if text else None, bool(move[4]))

    def _read_post(self, seat: int, kind: str, amount: int) -> None:
        forced = self._forced
        if kind in ("small & big blinds", "missed blind", "dead blind", "dead"):
            raise Skip(DEAD_BLIND)
        # Some sites write a straddle as a further, larger big blind.
        if kind == "big blind" and forced.big and amount > max(forced.stakes[1], *forced.big.values()):
            kind = "straddle"
        if kind == "straddle":
            forced.straddles[seat] = amount
        elif kind == "small blind":
            forced.small[seat] = amount
        elif kind in ("big blind", "button blind"):
            forced.big[seat] = amount
            forced.button_blind |= kind == "button blind"
        else:
            forced.antes[seat] = forced.antes.get(seat, 0) + amount

    def _chips(self, text: str) -> int:
        return chips(syntax.amount(text), self._scale)
