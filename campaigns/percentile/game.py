"""What the percentile game brings to a campaign's pages."""

from campaigns.games import CampaignGame
from campaigns.percentile import demo, desk, homebrew, roster, urls

GAME = CampaignGame(
    desk_card=desk.Card,
    roster=roster.ROSTER,
    homebrew_forms=homebrew.HOMEBREW_FORMS,
    demo=demo.Demo,
    campaign_urls=urls.one_campaign,
    character_urls=urls.one_character,
)
