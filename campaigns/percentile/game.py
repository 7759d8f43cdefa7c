"""What the percentile game brings to a campaign's pages."""

from campaigns.games import CampaignGame
from campaigns.percentile import demo, desk, downtime, homebrew, importing, roster, traits, urls

GAME = CampaignGame(
    desk_card=desk.Card,
    roster_query=roster.RosterQuery,
    traits_in=traits.traits_in,
    ratings_of=traits.ratings_of,
    homebrew_add_forms=homebrew.ADD_FORMS,
    homebrew_edit_form=homebrew.edit_form_for,
    demo=demo.Demo,
    downtime=downtime.DOWNTIME,
    vocabulary=importing.PercentileVocabulary,
    campaign_urls=urls.one_campaign,
    character_urls=urls.one_character,
)
