from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor

SITES = {"jidianstation.org", "games.hexapodia.net"}


def test_a_page_credits_its_own_game_and_a_page_of_neither_credits_both(db):
    campaign = CampaignFactory(game="percentile")
    ada, client = CharacterFactory(owner=campaign.spinner), Visitor(campaign.spinner).client
    for url, credited in {
        "/characters/": SITES,
        ada.get_absolute_url(): {"jidianstation.org"},
        "/rules/": {"jidianstation.org"},
        campaign.get_absolute_url(): {"games.hexapodia.net"},
        "/characters/new/?game=percentile": {"games.hexapodia.net"},
    }.items():
        footer = client.get(url).text.partition("<footer")[2]
        assert {site for site in SITES if site in footer} == credited, url
