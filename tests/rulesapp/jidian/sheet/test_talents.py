"""Talent groups and their picks."""

import pytest

from tests.rulesapp.jidian.characters import BOOK, draft, parse_entry, unchecked_draft, veteran
from tests.rulesapp.standins import refused

MACHINES = [f"Mechanic: {name}" for name in ("Clockwork", "Power Plant", "Starship", "Mule")]
# The book's CP, how many skills get +1, and a legal set of picks.
GROUPS = {
    "Artistic Talent": (2, 4, ["Poetry", "Singing", "Artist: Drawing", "Artist: Painting"]),
    "Business Acumen": (3, 6, []),
    "Green Thumb": (3, 6, ["Herbalist"]),
    "Gunslinger": (3, 6, []),
    "Mathematical Ability": (4, 8, []),
    "Mechanical Aptitude": (3, 6, ["Electronics: Comm", "Electronics: Media", *MACHINES]),
    "Musical Ability": (2, 4, ["Musical Instrument: Erhu", "Singing"]),
    "Natural Healer": (3, 6, ["Surgery"]),
    "Outdoorsman": (3, 6, ["Survival: Desert"]),
    "Scrapper": (2, 4, []),
    "Smooth Operator": (6, 11, ["Savoir-Faire: Mafia"]),
    "Well Trained Companion": (7, 14, ["Connoisseur: Wine", "Bow", "Connoisseur: Dance", "Riding"]),
    "Zen Pilot": (5, 10, ["Crewman: Spacer", "Gunner: Beam", "Piloting: Glider", "Piloting: Mule"]),
}


def test_every_group_is_tried_here():
    assert set(GROUPS) == {group.name for group in BOOK.catalogue.talents.values()}


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("name", GROUPS)
def test_a_group_gives_1_to_each_of_its_skills_with_picks_in_any_order(name, order):
    cp, skills, picks = GROUPS[name]
    character = draft(parse_entry(name, *order(picks)))
    assert character.sheet.cp.left == 50 - cp
    assert [line.bonus for line in character.sheet.skills if line.bonus] == [1] * skills
    assert all(character.line(pick).bonus == 1 for pick in picks)


@pytest.mark.parametrize("name", GROUPS)
def test_a_pick_too_many_is_refused(name):
    with refused("talent-picks"):
        draft(parse_entry(name, *GROUPS[name][2], "Knitting"))


@pytest.mark.parametrize("name", [name for name, (_, _, picks) in GROUPS.items() if picks])
def test_a_pick_too_few_is_refused(name):
    with refused("talent-picks"):
        draft(parse_entry(name, *GROUPS[name][2][1:]))


@pytest.mark.parametrize(
    ("name", "picks", "saying"),
    [
        ("Natural Healer", ["Stealth"], "can't fill"),
        ("Natural Healer", ["Surgery: Brain"], "Surgery has no specialties"),
        ("Outdoorsman", ["Survival"], "one specialty of Survival"),
        ("Outdoorsman", ["Survival: -"], "one specialty of Survival"),
        ("Green Thumb", ["Biology: Botany"], "already gives its bonus"),
        ("Artistic Talent", ["Poetry", "Poetry", "Singing", "Sewing"], "already gives its bonus"),
        ("Musical Ability", ["Singing", "Dancing"], "can't fill"),
        ("Mechanical Aptitude", ["Electronics: Media", "Mechanic: Loom", *MACHINES], "can't fill"),
    ],
)
def test_picks_that_do_not_fit_are_refused(name, picks, saying):
    with refused("talent-picks", saying):
        draft(parse_entry(name, *picks))


def test_a_bare_skill_covers_every_specialty_and_a_pick_only_one():
    character = draft(parse_entry("Outdoorsman", "Survival: Desert"))
    skills = ("Navigation: Sea", "Survival: Desert", "Survival: Arctic")
    assert [character.line(skill).bonus for skill in skills] == [1, 1, 0]


def test_a_drafts_picks_can_be_changed():
    character = draft(
        parse_entry("Natural Healer", "Surgery"), parse_entry("Natural Healer", "Veterinary")
    )
    assert (character.line("Surgery").bonus, character.line("Veterinary").bonus) == (0, 1)


def test_a_detail_does_not_let_a_group_be_taken_twice():
    character = unchecked_draft("Scrapper", "Scrapper: Again")
    assert (character.codes, character.line("Dodge").bonus) == (["duplicate"], 1)


@pytest.mark.parametrize(("pick", "waits"), [("Herbalist", False), ("Stealth", True)])
def test_a_pick_beyond_the_suggestions_waits_for_staff(pick, waits):
    assert (
        draft(parse_entry("Green Thumb", pick), reviewed=True).entry("Green Thumb").waits == waits
    )


@pytest.mark.parametrize("shop", ["buy", "grant", "wish"])
@pytest.mark.parametrize(
    "change", ["Scrapper", "Natural Healer 0", parse_entry("Natural Healer", "Veterinary")]
)
def test_after_creation_no_group_is_added_dropped_or_changed(shop, change):
    with refused("talent-after-creation"):
        getattr(veteran(parse_entry("Natural Healer", "Surgery")), shop)(change)
