"""What Ji Dian Station brings to a campaign's pages."""

from campaigns.games import CampaignGame
from campaigns.jidian import (
    decisions,
    demo,
    desk,
    downtime,
    homebrew,
    importing,
    roster,
    traits,
    urls,
)
from rulesapp.jidian.carried.taking import opening_purse
from rulesapp.jidian.purchases.rebuilding import MARKED_ONCE

GAME = CampaignGame(
    desk_card=desk.Card,
    roster_query=roster.RosterQuery,
    traits_in=traits.traits_in,
    ratings_of=traits.ratings_of,
    homebrew_add_forms=homebrew.ADD_FORMS,
    homebrew_edit_form=lambda entry: homebrew.EDIT_FORMS[entry.kind],
    demo=demo.Demo,
    downtime=downtime.DOWNTIME,
    vocabulary=importing.JiDianVocabulary,
    campaign_urls=urls.one_campaign,
    character_urls=urls.one_character,
    set_item_level=decisions.set_item_level,
    also_waits_for=roster.secrets_to_settle,
    marked_once=MARKED_ONCE,
    opening_purse=opening_purse,
)
