"""Reading a character file of any game, and judging what it holds."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from characters.files import limits
from characters.files.checked import CharacterFile
from characters.files.decoding import decode
from characters.files.errors import Unreadable
from characters.files.games import format_of
from characters.files.shape import FORMAT, Document
from characters.files.validation import validate
from rulesapp.catalogue.entries import NamedEntries
from rulesapp.games import all_engines, engine_of
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.text.json_errors import quoted
from rulesapp.text.names import fold, listed, nearest


def _built_in(game: str) -> NamedEntries:
    return engine_of(game).built_in()


def read(
    data: bytes, catalogue_of: Callable[[str], NamedEntries] = _built_in
) -> CharacterFile[Any]:
    values = decode(data)
    game = _game(values)
    own = format_of(game)
    document, standard = validate(own.document, values), catalogue_of(game)
    try:
        homebrew = checked_homebrew(standard, document.homebrew) if document.homebrew else {}
    except HomebrewError as error:
        raise Unreadable.at(("homebrew",), str(error)) from None
    return own.judge(document, standard.with_homebrew(homebrew))


def read_path(path: str | Path) -> CharacterFile:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.BYTES + 1)
    except OSError as error:
        raise Unreadable(f"The file can't be opened: {error.strerror}.") from None
    return read(data)


def _game(values: Mapping[str, Any]) -> str:
    """Another format or game has other keys, which are beside the point."""
    number = values.get("format")
    if type(number) is int and number != FORMAT:
        raise Unreadable.at(("format",), f"This Hitchpost reads format {FORMAT} only.")
    keys = {name: engine.key for engine in all_engines() for name in (engine.name, engine.key)}
    games = listed(map(quoted, dict.fromkeys(keys.values())), "or")
    if "game" not in values:
        stray = nearest("game", (key for key in values if key not in Document.model_fields))
        instead = f" Is {quoted(stray)} meant for it?" if stray else ""
        raise Unreadable.at(("game",), f"This is required, but missing. Give {games}.{instead}")
    typed = values["game"]
    if not isinstance(typed, str):
        raise Unreadable.at(("game",), f"This should be {games}.")
    for name, key in keys.items():
        if fold(name) == fold(typed[: limits.NAME]):
            return key
    close = nearest(typed, keys)
    hint = f"Did you mean {quoted(keys[close])}?" if close else f"Give {games}."
    raise Unreadable.at(("game",), f"{quoted(typed)} isn't a game here. {hint}")
