import re
from uuid import uuid4

from rulesapp.homebrew.checking import checked_homebrew
from rulesapp.percentile.rulebook import GAME
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.rulesapp.test_reference import articles, hits
from tests.visitors import Visitor

MARKUP = "<b>Lucky</b> {{ 7 }}"
HOMEBREW = {
    "boon": {
        "x-lucky": {"name": MARKUP, "summary": MARKUP, "levels": [{"cp": 3}]},
        "voice": {"levels": [{"cp": 2}], "summary": MARKUP},
    },
    "hitch": {"curious": {"withdrawn": True}},
    "skill": {
        "x-cant": {
            "name": "Cant",
            "summary": "The talk of the docks.",
            "attributes": ["Smarts"],
            "specialty": "optional",
            "free": {"specialties": [], "attribute": "Smarts"},
        }
    },
}


def brew(campaign, homebrew, **house_rules):
    ruleset = campaign.ruleset
    ruleset.homebrew = checked_homebrew(campaign.engine.built_in(), homebrew)
    ruleset.house_rules, ruleset.version = house_rules, uuid4()
    ruleset.save()


def rules_link(response):
    return re.search(r'<a href="([^"]*)">Rules</a>', response.text)[1]


def test_each_difference_is_marked_where_it_stands(campaign, player):
    brew(campaign, HOMEBREW, starting_cp=120)
    response = player.get(campaign, "rules/boons/")
    boons = articles(response)
    assert f"{MARKUP} 3 CP Added here" in boons["x-lucky"]
    assert "<b>Lucky" not in response.text
    assert "Changed here" in boons["voice"]
    assert "Price was 1 CP now 2 CP" in boons["voice"]
    assert "Changed here" not in boons["toughness"]
    assert "Withdrawn" in articles(player.get(campaign, "rules/hitches/"))["curious"]
    assert "Starting CP was 100 now 120" in player.read(campaign, "rules/house-rules/")
    assert "Added here" in player.read(campaign, "rules/", q="lucky")


def test_the_prose_and_the_links_follow_the_campaign(campaign, player):
    brew(campaign, {}, starting_cp=77, hitch_cap=11, skill_cp=[2, 3, 4])
    basics = player.get(campaign, "rules/")
    assert f"<h1>The rules of {campaign.name}</h1>" in basics.text
    assert f'href="{campaign.get_absolute_url()}"' in basics.text.partition("<main")[2]
    assert "77 CP" in articles(basics)["character-creation"]
    assert "unpaid. house rule" in articles(basics)["character-creation"]
    cap = articles(player.get(campaign, "rules/house-rules/"))["hitch-cap"]
    assert "11 house rule" in cap
    assert "Hitch cap was 8 now 11" in cap
    skills = player.get(campaign, "rules/skills/")
    assert "2–4 CP a level" in articles(skills)["guns"]
    assert '"/rules/' not in (basics.text.partition("<main")[2] + skills.text.partition("<main")[2])


def test_one_section_lists_them_all_and_no_other_rules_have_them(campaign, player, client):
    assert "There are none so far" in player.read(campaign, "rules/differences/")
    brew(campaign, HOMEBREW, starting_cp=120)
    found = hits(player.get(campaign, "rules/differences/"))
    assert [address.partition("rules/")[2] for address in found] == [
        "skills/#x-cant",
        "boons/#x-lucky",
        "boons/#voice",
        "hitches/#curious",
        "house-rules/#starting-cp",
    ]
    other = CampaignFactory()
    assert "Lucky" not in Visitor(other.spinner).read(other, "rules/boons/")
    assert "Lucky" not in client.get("/rules/boons/").text


def test_a_percentile_campaign_has_its_own_game(db):
    campaign = CampaignFactory(game=GAME)
    brew(campaign, {"skill": {"climb": {"cost": 2}}}, difficulty=[200, 150, 100, 50, 30])
    gm = Visitor(campaign.spinner)
    assert "Cost was 1 xp now 2 xp" in gm.read(campaign, "rules/differences/")
    assert "Hard ×0.5 28%" in gm.read(campaign, "rules/play/")


def test_the_rules_link_follows_the_campaign_or_the_character(campaign, player):
    brew(campaign, HOMEBREW)
    ada = CharacterFactory(campaign=campaign, owner=player.user)
    joanne = PercentileCharacterFactory(owner=player.user)
    for page, found in ((campaign, "#x-cant"), (ada, "#x-cant"), (joanne, "#astrogation")):
        link = rules_link(player.get(page))
        assert f"{link}skills/{found}" in hits(player.client.get(f"{link}skills/"))
    assert rules_link(player.client.get("/characters/")) == "/rules/"
