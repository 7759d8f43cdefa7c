"""Loading a percentile character, with this game's rulebook and sheet."""

from characters import loading
from rulesapp.percentile.game import ENGINE
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet.sheet import Sheet

LoadedCharacter = loading.LoadedCharacter[Rulebook, Sheet]

_game = loading.OneGame(ENGINE)
own, book_of = _game.own, _game.book
load, with_entries, editing = _game.load, _game.with_entries, _game.editing
