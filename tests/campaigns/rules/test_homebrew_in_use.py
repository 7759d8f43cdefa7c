"""Each kind that staff can add is enforced, explained, printed and offered like the book's own."""

from characters.files import read_character
from tests.campaigns.rules.homebrew_steps import (
    boon_fields,
    change_homebrew,
    entry_fields,
    row_fields,
)
from tests.characters.paper.reading import text
from tests.characters.percentile.playing import chances, screen_data
from tests.characters.play.helpers import cards_by_id
from tests.factories import CampaignFactory, CharacterFactory, PercentileCharacterFactory
from tests.visitors import Visitor, ok, refusal


def test_ji_dian_homebrew_from_the_forms_to_the_table(spinner, campaign):
    rigging = entry_fields(
        "Rigging", attributes=["Agility"], requires=["Climbing"], trained_only="on"
    )
    aloft = {"type": "modifier", "when": "Aloft", "amount": 2, "rolls": "any", "skills": "Rigging"}
    gale = {"type": "check", "when": "A gale", "attribute": "Vigor", "bonus": 0, "failure": "Sick"}
    unlucky = {"type": "stat_bonus", "stat": "hero_points", "amount": -3}
    pick = row_fields(
        "picks", {"label": "Sea craft", "count": 1, "options": ["Fishing", "Swimming"]}
    )
    for page, typed in {
        "skill": rigging,
        "specialty": {"skill": "guns", "names": "Harpoon"},
        "sphere": entry_fields("Dockers", needs_approval="on"),
        "boon": boon_fields("Sea Legs", aloft, gale, {"type": "requires", "boons": "Voice"}),
        "hitch": boon_fields("Jonah", unlucky, {"type": "forbids", "skills": "Gambling"}, cp=3),
        "talent": entry_fields("Old Salt", cp=4, bonus=2, skills=["Rigging", "Guns: Harpoon"])
        | pick,
    }.items():
        change_homebrew(spinner, campaign, f"add/{page}", typed)
    character = CharacterFactory(campaign=campaign)
    player = Visitor(character.owner)

    def tap(kind, key, **more):
        return player.post(character, "build/skills/", kind=kind, key=key, **more)

    assert "Rigging needs a level of Climbing" in refusal(tap("skill", "x-rigging"))
    assert "Sea Legs needs Voice" in refusal(tap("boon", "x-sea-legs"))
    player.take(character, "Climbing", "Voice", "Influence: Dockers", "Guns: Harpoon")
    ok(tap("skill", "x-rigging", level=2))
    ok(tap("boon", "x-sea-legs"))
    ok(tap("hitch", "x-jonah"))
    assert "Sea craft" in refusal(tap("talent", "x-old-salt", pick0="dodge"))
    ok(tap("talent", "x-old-salt", pick0="fishing"))
    assert "Jonah rules out Gambling" in refusal(player.tap(character, "Gambling"))

    loaded = player.load(character)
    assert {entry.key for entry in loaded.build.waiting} == {"influence", "x-jonah"}
    assert loaded.sheet.cp.left == 50 + 3 - (1 + 1 + 1 + 1 + 2 + 2 + 4)
    sheet = player.read(character)
    assert "Rigging 6 = Agility 2 + level 2 + Old Salt 2" in sheet
    assert "Guns: Harpoon 5 = Agility 2 + level 1 + Old Salt 2" in sheet
    assert loaded.sheet.stats.hero_points.value == 0

    paper = text(player.get(character, "sheet.pdf"))
    for name in ("Rigging", "Harpoon", "Dockers", "All about Sea Legs.", "Jonah", "Old Salt"):
        assert name in paper
    screen = player.get(character, "play/")
    assert "Aloft" in screen.text
    offered = cards_by_id(screen)
    assert len(offered["skill:Rigging"]["offers"]) == len(offered["skill:Stealth"]["offers"]) + 1
    assert offered["check:Sea Legs:A gale"]["if_lost"] == "Sick"
    exported = read_character(player.get(character, "export/").getvalue())
    assert exported.sheet.cp.left == loaded.sheet.cp.left


def test_percentile_homebrew_from_the_forms_to_the_table(db):
    campaign = CampaignFactory(game="percentile")
    gm, common = Visitor(campaign.spinner), {"attributes": ["AGL"], "cost": 3}
    change_homebrew(
        gm, campaign, "add/skill", entry_fields("Sailing", base_attributes=["AGL"], **common)
    )
    change_homebrew(
        gm, campaign, "add/knowledge", entry_fields("Tides", base=2, times=["INT"], **common)
    )
    change_homebrew(gm, campaign, "add/weapon-group", entry_fields("Hooks", base=5, **common))
    change_homebrew(gm, campaign, "add/specialty", {"skill": "x-hooks", "names": "Gaff"})
    character = PercentileCharacterFactory(campaign=campaign)
    player = Visitor(character.owner)
    assert "Gaff" in player.get(character, "build/weapons/", entry="skill:x-hooks").text
    ok(player.post(character, "build/skills/", do="raise", skill="x-sailing", raises=0))

    assert player.sheet(character).initial.left == 97
    assert "Sailing 20% = AGL 12 + creation 8" in player.read(character)
    paper = text(player.get(character, "sheet.pdf"))
    assert all(name in paper for name in ("Sailing", "Tides", "Hooks"))
    offered = screen_data(player, character)
    assert [chances(offered, name)[2] for name in ("Sailing", "Tides", "Hooks")] == [20, 24, 5]
