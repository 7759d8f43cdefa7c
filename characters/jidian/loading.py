"""Loading a Ji Dian character, with this game's rulebook and sheet."""

from characters import loading
from rulesapp.jidian.game import ENGINE
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.sheet import Sheet

LoadedCharacter = loading.LoadedCharacter[Rulebook, Sheet]

_game = loading.OneGame(ENGINE)
own, book_of = _game.own, _game.book
load, with_entries, editing = _game.load, _game.with_entries, _game.editing
