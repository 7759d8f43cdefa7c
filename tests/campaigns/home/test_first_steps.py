"""What the pages say to someone who is new."""

import pytest

from characters.story import UNNAMED
from tests.factories import CharacterFactory, UserFactory
from tests.visitors import Visitor, ok, words


@pytest.mark.parametrize(
    ("site", "warned"), [("http://127.0.0.1:8000", True), ("https://example.org", False)]
)
def test_an_invitation_that_no_phone_can_open_says_so(campaign, spinner, settings, site, warned):
    settings.PUBLIC_URL = site
    assert ("only on this computer" in spinner.read(campaign, "people/")) == warned


def test_a_member_who_starts_outside_the_campaign_is_shown_the_way_in(campaign, player):
    assert f"Is it for {campaign.name}" in words(player.client.get("/characters/new/"))
    assert "Is it for" not in words(Visitor(UserFactory()).client.get("/characters/new/"))


def test_review_says_where_a_character_stands(campaign, spinner, player):
    wen = CharacterFactory(campaign=campaign, owner=player.user, name=UNNAMED, takes=["Curious"])
    page = player.read(wen, "build/review/")
    assert "once you hand the character in" in page
    assert "Give your character a name" in page
    assert "Write to the Yarn Spinners" in page

    player.hand_in(wen)
    assert "With the Yarn Spinners" in player.read(wen, "build/review/")

    ok(spinner.decide(wen, "Curious"))
    ok(spinner.verdict(wen))
    assert "have approved this character" in player.read(wen, "build/review/")
