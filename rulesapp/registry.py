"""The games. Each is named once, here, and has a package of that name in each layer."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

PACKAGES = {"ji-dian-station": "jidian", "percentile": "percentile"}
FIRST_GAME = next(iter(PACKAGES))


@cache
def part(game: str, name: str) -> Any:
    """What one game brings, such as "rulesapp.{}.engine:ENGINE"."""
    return resolve_name(name.format(PACKAGES[game]))


def each_games(name: str) -> list[Any]:
    """Every game's list of that name, in one."""
    return [item for game in PACKAGES for item in part(game, name)]
