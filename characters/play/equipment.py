"""The sheet as it is shown and printed, so that its numbers are those of the play screen."""

from collections.abc import Iterable

from characters.games import character_games
from characters.kit.things import Item
from characters.loading import LoadedCharacter
from characters.models.play import KitRow
from rulesapp.engine.protocol import B, S


def equipped_sheet(loaded: LoadedCharacter[B, S], *, with_secrets: bool = False) -> S:
    sheet = loaded.sheet_with_secrets if with_secrets else loaded.sheet
    arms = arms_that_count(loaded.character.kit_rows)
    equipped: S = character_games()[loaded.engine.key].with_kit(sheet, arms)
    return equipped


def arms_that_count(rows: Iterable[KitRow]) -> list[Item]:
    return [row.item for row in rows if row.counts and not row.is_thing]
