"""What each game brings to a campaign's pages."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from rulesapp.registry import JI_DIAN, PERCENTILE

if TYPE_CHECKING:
    from uuid import UUID

    from django.urls import URLPattern, URLResolver

    from campaigns.demo import Demo
    from campaigns.review.decisions import Remark
    from campaigns.review.desk import Card
    from campaigns.roster.lines import Roster
    from campaigns.rules.homebrew.forms import HomebrewForms
    from characters.loading import AnyLoadedCharacter


@dataclass(frozen=True, kw_only=True)
class CampaignGame:
    desk_card: type[Card[Any, Any]]
    roster: Roster
    homebrew_forms: HomebrewForms
    demo: type[Demo]
    # The game's own routes, under a campaign's address and under a character's.
    campaign_urls: Sequence[URLPattern | URLResolver]
    character_urls: Sequence[URLPattern | URLResolver]
    # Sets what a waiting item is worth, in a game whose staff judge that.
    set_worth: Callable[[AnyLoadedCharacter, UUID, Remark], AnyLoadedCharacter] = (
        lambda loaded, item, remark: loaded
    )
    # The kinds of mark that a rebuild must not have twice, such as a month's income.
    marked_once: Collection[str] = ()


@cache
def campaign_games() -> dict[str, CampaignGame]:
    # A game's package imports the shared code that asks for it, so it is imported only now.
    from campaigns.jidian import game as jidian
    from campaigns.percentile import game as percentile

    return {JI_DIAN: jidian.GAME, PERCENTILE: percentile.GAME}
