"""PokerStars text histories, in English: cash games and tournaments."""

from misdeal.importing.pokerstars.reading import read
from misdeal.importing.pokerstars.splitting import split
from misdeal.importing.pokerstars.syntax import HEADER

__all__ = ["HEADER", "read", "split"]
