"""What each game brings to one character's pages."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic

from rulesapp.engine.protocol import B, S
from rulesapp.registry import JI_DIAN, PERCENTILE

if TYPE_CHECKING:
    from django.http import HttpResponse
    from django.urls import URLPattern, URLResolver

    from characters.builder.page import Page
    from characters.http import Request
    from characters.kit.forms import ItemForm
    from characters.kit.things import Item
    from characters.lifecycle.starting import StartingPoint
    from characters.loading import Access
    from characters.paper.games import Paper
    from rulesapp.engine.builds import Entry
    from rulesapp.engine.money import Wealth


@dataclass(frozen=True, kw_only=True)
class CharacterGame(Generic[B, S]):
    # The blank start and the ready-made ones.
    starting_points: Callable[[B], list[StartingPoint]]
    # What each partial of the sheet shows, given any secret entries.
    sheet_parts: Callable[[S, tuple[Entry, ...]], dict[str, Hashable]]
    builder: type[Page[B, S]]
    play_screen: Callable[[Request, Access], HttpResponse]
    paper: Paper[B, S]
    # Where stored kit changes a sheet's numbers, this returns the sheet with that counted.
    with_kit: Callable[[S, Iterable[Item]], S] = lambda sheet, kit: sheet
    # These are for what a kit can hold besides ordinary things.
    item_forms: Sequence[type[ItemForm]] = ()
    item_numbers: Callable[[B, Item], str] = lambda book, item: ""
    # A game has a purse if it says what a sheet starts with and earns.
    wealth: Callable[[S], Wealth] | None = None
    # The game's own routes, under a character's address.
    urls: Sequence[URLPattern | URLResolver]


@cache
def character_games() -> dict[str, CharacterGame[Any, Any]]:
    # A game's package imports the shared code that asks for it, so it is imported only now.
    from characters.jidian import game as jidian
    from characters.percentile import game as percentile

    return {JI_DIAN: jidian.GAME, PERCENTILE: percentile.GAME}
