"""What a game brings to the character file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from characters.files.checked import CharacterFile, Made, Play
from characters.files.shape import Document
from rulesapp.engine.builds import Build
from rulesapp.engine.protocol import EntryKey, S
from rulesapp.registry import JI_DIAN, PERCENTILE

Values = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Format(Generic[S]):
    document: type[Document]
    # From the game's own document and catalogue.
    judge: Callable[[Any, Any], CharacterFile[S]]
    # The keys that follow the story.
    written: Callable[[S, Made, Play], Values]
    # The same keys at their longest, which takes no judging. It serves to measure a file.
    written_in_full: Callable[[S, Made, Play], Values]
    # How much of `limits.COMPARISONS` it takes to read the file.
    comparisons: Callable[[S], int] = lambda sheet: 0
    # The catalogue entries that those keys name, besides the build's own.
    named_in_play: Callable[[Play], Iterable[EntryKey]] = lambda play: ()

    # House rules in a spelling that the document reads back.
    house_rules: Callable[[Any], Values] = lambda rules: rules.model_dump(mode="json")

    # For `hitchpost sheet`: the numbers as data, and as lines under their headings.
    numbers: Callable[[S], Values]
    sections: Callable[[S], dict[str, list[str]]]

    # For an import: the build with no level that a form could not then mend, and what that moved.
    within_reach: Callable[[S], Build] = lambda sheet: sheet.build
    impossible_levels: Callable[[S], Iterable[str]] = lambda sheet: ()


def format_of(game: str) -> Format[Any]:
    """Apart from `characters.games`, since reading a file needs no Django."""
    # A game's package imports the shared code that asks for it, so it is imported only now.
    from characters.jidian import files as jidian
    from characters.percentile import files as percentile

    formats: dict[str, Format[Any]] = {JI_DIAN: jidian.FORMAT, PERCENTILE: percentile.FORMAT}
    return formats[game]
