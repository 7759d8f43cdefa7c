"""What a game brings to the character file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from characters.files.checked import CharacterFile, Makers, Play
from characters.files.shape import Document
from rulesapp.engine.builds import Build
from rulesapp.engine.protocol import EntryKey, S
from rulesapp.registry import JI_DIAN, PERCENTILE

Values = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Format(Generic[S]):
    document: type[Document]
    # It takes the game's own document and catalogue.
    judge_document: Callable[[Any, Any], CharacterFile[S]]

    # These give the keys that follow the story. The longest form takes no judging, so it is
    # quick enough to measure a file by.
    file_values: Callable[[S, Makers, Play], Values]
    longest_file_values: Callable[[S, Makers, Play], Values]
    # Reading the file back may take no more of them than `limits.COMPARISONS`.
    count_comparisons: Callable[[S], int] = lambda sheet: 0
    # The file has to carry these too, if they are homebrew.
    entries_named_in_play: Callable[[Play], Iterable[EntryKey]] = lambda play: ()
    # It writes house rules in a spelling that the document reads back.
    house_rules: Callable[[Any], Values] = lambda rules: rules.model_dump(mode="json")

    # `hitchpost sheet` shows the sheet as data, or as lines under their headings.
    sheet_values: Callable[[S], Values]
    text_sections: Callable[[S], dict[str, list[str]]]

    # An import moves any level that no form could mend, and says so in a sentence for each.
    with_possible_levels: Callable[[S], tuple[Build, list[str]]] = lambda sheet: (sheet.build, [])


def format_of(game: str) -> Format[Any]:
    """This is kept apart from `characters.games`, since reading a file needs no Django."""
    # A game's package imports the shared code that asks for it, so it is imported only now.
    from characters.jidian import files as jidian
    from characters.percentile import files as percentile

    formats: dict[str, Format[Any]] = {JI_DIAN: jidian.FORMAT, PERCENTILE: percentile.FORMAT}
    return formats[game]
