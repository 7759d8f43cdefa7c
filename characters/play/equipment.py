"""The sheet as it is shown and printed, so that its numbers are those of the play screen."""

from collections.abc import Iterator
from typing import Any

from django.db.models import prefetch_related_objects

from characters.games import character_games
from characters.loading import LoadedCharacter
from characters.models import Character
from rulesapp.engine.protocol import B, S


def equipped_sheet(loaded: LoadedCharacter[B, S], *, with_secrets: bool = False) -> S:
    sheet = loaded.sheet_with_secrets if with_secrets else loaded.sheet
    equipped: S = character_games()[loaded.engine.key].with_kit(sheet, _kit_of(loaded.character))
    return equipped


def _kit_of(character: Character) -> Iterator[dict[str, Any]]:
    """This makes no query for a game without kit, and at most one for any other."""
    prefetch_related_objects([character], "kit")
    yield from (row.item for row in character.kit.all() if row.item["kind"] != "thing")
