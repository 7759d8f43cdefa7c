"""A purse and a kit in words, for the screen and for paper alike."""

from dataclasses import dataclass
from typing import NamedTuple

from characters.files.checked import CharacterFile
from characters.games import character_games
from characters.kit.things import THING, Item, things_in
from characters.loading import LoadedCharacter
from characters.models.play import KitStatus
from characters.purse.ledger import balance_of, has_purse, wealth_on
from characters.sheet.fragments import Fragment
from rulesapp.engine.money import balance_after, money_in_words
from rulesapp.engine.protocol import Rulebook


class ArmsLine(NamedTuple):
    """A weapon or a piece of armor."""

    name: str
    numbers: str
    waits: bool = False


@dataclass(frozen=True, slots=True)
class Belongings:
    # This is "" in a game that has no purse.
    purse: str = ""
    arms: tuple[ArmsLine, ...] = ()
    things: tuple[str, ...] = ()


def item_numbers(book: Rulebook, item: Item) -> str:
    return "" if item["kind"] == THING else character_games()[book.game].item_numbers(book, item)


def belongings_of(loaded: LoadedCharacter) -> Belongings:
    """Leave out what staff have declined."""
    character, rows = loaded.character, loaded.character.kit_rows
    return Belongings(
        purse=money_in_words(balance_of(loaded)) if has_purse(character.ruleset) else "",
        arms=tuple(
            ArmsLine(str(row), item_numbers(loaded.book, row.item), not row.counts)
            for row in rows
            if not row.is_thing and row.status != KitStatus.DECLINED
        ),
        things=tuple(str(row) for row in rows if row.is_thing),
    )


def belongings_in_file(file: CharacterFile) -> Belongings:
    book, marks = file.sheet.book, file.play.marks
    balance = balance_after(marks, starting=wealth_on(file.sheet).starting)
    return Belongings(
        purse=money_in_words(balance) if character_games()[book.game].wealth else "",
        arms=tuple(ArmsLine(item["name"], item_numbers(book, item)) for item in file.play.kit),
        things=tuple(thing["name"] for thing in things_in(file.story.gear)),
    )


def belongings_fragment(belongings: Belongings) -> Fragment:
    return Fragment("sheet-kit", "characters/sheet/_sheet.html#kit", belongings)
