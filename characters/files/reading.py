"""Reading a character file of any game, and judging what it holds."""

from collections.abc import Callable, Mapping
from typing import Any

from characters.files import limits
from characters.files.checked import CharacterFile
from characters.files.decoding import decode_json
from characters.files.games import format_of
from characters.files.portraits import with_portrait
from characters.files.shape import FORMAT, Document
from characters.files.validation import Unreadable, validate_values
from rulesapp.catalogue.entries import NamedEntries
from rulesapp.games import all_engines, engine_of
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.text.json_errors import quoted_text
from rulesapp.text.names import fold_name, list_in_words, nearest_name


def read_character(
    data: bytes, catalogue_of: Callable[[str], NamedEntries] | None = None
) -> CharacterFile[Any]:
    """`catalogue_of` gives a game's standard catalogue. Without it, the fixtures are read."""
    values = decode_json(data)
    game = _read_game_key(values)
    document = validate_values(format_of(game).document, values)
    standard = catalogue_of(game) if catalogue_of else engine_of(game).built_in()
    try:
        homebrew = checked_homebrew(standard, document.homebrew) if document.homebrew else {}
    except HomebrewError as error:
        raise Unreadable.at(("homebrew",), str(error)) from None
    judged = format_of(game).judge_document(document, standard.with_homebrew(homebrew))
    return with_portrait(judged, document.portrait)


def _read_game_key(values: Mapping[str, Any]) -> str:
    """This is read first, since another format or game has other keys."""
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
