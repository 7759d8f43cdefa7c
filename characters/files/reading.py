"""Reading a character file of any game, and judging what it holds."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from characters.files import limits
from characters.files.checked import CharacterFile
from characters.files.decoding import decode_json
from characters.files.errors import Unreadable
from characters.files.games import format_of
from characters.files.shape import FORMAT, Document
from characters.files.validation import validate_values
from rulesapp.catalogue.entries import NamedEntries
from rulesapp.games import all_engines, engine_of
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import fold_name, list_in_words, nearest_name


def _built_in(game: str) -> NamedEntries:
    return engine_of(game).built_in()


def read_character(
    data: bytes, catalogue_of: Callable[[str], NamedEntries] = _built_in
) -> CharacterFile[Any]:
    values = decode_json(data)
    game = _read_game_key(values)
    own = format_of(game)
    document, standard = validate_values(own.document, values), catalogue_of(game)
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
    return read_character(data)


def _read_game_key(values: Mapping[str, Any]) -> str:
    """Another format or game has other keys, which are beside the point."""
    number = values.get("format")
    if type(number) is int and number != FORMAT:
        raise Unreadable.at(("format",), f"This Hitchpost reads format {FORMAT} only.")
    keys = {name: engine.key for engine in all_engines() for name in (engine.name, engine.key)}
    games = list_in_words(map(quoted_text, dict.fromkeys(keys.values())), "or")
    if "game" not in values:
        stray = nearest_name("game", (key for key in values if key not in Document.model_fields))
        instead = f" Is {quoted_text(stray)} meant for it?" if stray else ""
        raise Unreadable.at(("game",), f"This is required, but missing. Give {games}.{instead}")
    typed = values["game"]
    if not isinstance(typed, str):
        raise Unreadable.at(("game",), f"This should be {games}.")
    for name, key in keys.items():
        if fold_name(name) == fold_name(typed[: limits.NAME]):
            return key
    close = nearest_name(typed, keys)
    hint = f"Did you mean {quoted_text(keys[close])}?" if close else f"Give {games}."
    raise Unreadable.at(("game",), f"{quoted_text(typed)} isn't a game here. {hint}")
