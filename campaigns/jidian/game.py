"""What Ji Dian Station brings to a campaign's pages."""

from campaigns.games import CampaignGame
from campaigns.jidian import decisions, demo, desk, homebrew, roster, urls
from rulesapp.jidian.purchases.rebuilding import MARKED_ONCE

GAME = CampaignGame(
    desk_card=desk.Card,
    roster=roster.ROSTER,
    homebrew_forms=homebrew.HOMEBREW_FORMS,
    demo=demo.Demo,
    campaign_urls=urls.one_campaign,
    character_urls=urls.one_character,
    set_worth=decisions.set_worth,
    marked_once=MARKED_ONCE,
)
