"""What each game brings to a campaign's pages."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from rulesapp.registry import JI_DIAN, PERCENTILE

if TYPE_CHECKING:
    from uuid import UUID

    from django.urls import URLPattern, URLResolver

    from campaigns.demo import Demo
    from campaigns.downtime.games import DowntimeGame
    from campaigns.importing.text.vocabulary import Vocabulary
    from campaigns.review.decisions import Remark
    from campaigns.review.desk import Card
    from campaigns.roster.query import RosterQuery
    from campaigns.roster.traits import Rating, Trait
    from campaigns.rules.homebrew.forms import EntryForm, HomebrewForm
    from characters.loading import AnyLoadedCharacter


@dataclass(frozen=True, kw_only=True)
class CampaignGame:
    desk_card: type[Card[Any, Any]]
    roster_query: type[RosterQuery[Any]]
    # These list what the roster and the charts can show: in a catalogue, and on one sheet.
    traits_in: Callable[[Any], list[Trait]]
    ratings_of: Callable[[Any], Iterable[Rating]]
    # Each form that adds homebrew is listed under the last word of its address.
    homebrew_add_forms: Mapping[str, type[HomebrewForm]]
    homebrew_edit_form: Callable[[Any], type[EntryForm]]
    demo: type[Demo]
    downtime: DowntimeGame
    # It reads the traits in a spreadsheet, and writes them for the export.
    vocabulary: type[Vocabulary]
    # The game's own routes go under a campaign's address and under a character's.
    campaign_urls: Sequence[URLPattern | URLResolver]
    character_urls: Sequence[URLPattern | URLResolver]
    # This sets the level of a waiting item, in a game whose staff judge that.
    set_item_level: Callable[[AnyLoadedCharacter, UUID, Remark], AnyLoadedCharacter] = (
        lambda loaded, item, remark: loaded
    )
    # The roster shows these beside what a character of any game can wait for.
    also_waits_for: Callable[[AnyLoadedCharacter], list[str]] = lambda loaded: []
    # A rebuild must not have these kinds of mark twice. A month's income is one.
    marked_once: Collection[str] = ()
    # These marks, each a kind and an amount, start a purse at a sum. Some games have no purse.
    opening_purse: Callable[[int], Sequence[tuple[str, int]]] | None = None


@cache
def campaign_games() -> dict[str, CampaignGame]:
    # A game's package imports the shared code that asks for it, so it is imported only now.
    from campaigns.jidian import game as jidian
    from campaigns.percentile import game as percentile

    return {JI_DIAN: jidian.GAME, PERCENTILE: percentile.GAME}
