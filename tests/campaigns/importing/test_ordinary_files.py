"""Ways of writing that the book, or plain habit, leads a group to."""

import textwrap

import pytest

from campaigns.importing.plan import NO_CHARACTERS
from tests.campaigns.importing.reading import (
    HEADINGS,
    IVO,
    cast_of,
    doubts,
    plan_of,
    traits_of,
    with_columns,
)
from tests.factories import CampaignFactory

TOP = "Name: Ivo Rook\nMT 2, AG 3, SM 3, VG 2, RS 3\n"
JO = "Name: Jo\nINT 12, PCN 14, PER 11, AGL 12, STR 9\n"


def test_a_sheet_may_use_the_books_own_headings(campaign):
    text = (
        "Name: Ivo Rook\nMight (MT): 2\nAG: 3\nSM: 3\nVG: 2\nRS: 3\nMaximum Hits: 4\n"
        "Agility Based Skills\nGuns (Pistol) (AG) 2\nBoons\nAppearance: Attractive\n"
        "4 XP, 300 credits"
    )
    plan = plan_of(campaign, text)
    [ivo] = cast_of(plan)
    assert list(ivo.sheet.attributes.values()) == [2, 3, 3, 2, 3]
    assert traits_of(plan) == {"Guns: Pistol": 2, "Attractive": 1}
    assert (ivo.sheet.unspent_xp, ivo.money, ivo.story.notes) == (4, 300, "")


@pytest.mark.parametrize(
    ("headings", "cells", "unspent", "earned"),
    [
        ("XP", "4", 4, None),
        ("XP,XP earned", "4,21", 4, 21),
        ("XP,XP left", "21,4", 4, 21),
        ("XP,XP spent", "21,17", 4, 21),
        ("XP,XP spent", "4,17", 4, 21),
    ],
)
def test_plain_xp_is_unspent_unless_its_neighbours_say_not(
    campaign, headings, cells, unspent, earned
):
    [ivo] = cast_of(plan_of(campaign, with_columns(headings, cells)))
    assert (ivo.sheet.unspent_xp, ivo.sheet.earned_xp) == (unspent, earned)


def test_another_characters_label_does_not_change_what_plain_xp_means(campaign):
    cast = cast_of(plan_of(campaign, f"{TOP}XP: 4\n\n{TOP.replace('Ivo', 'Una')}XP left: 6"))
    assert [each.sheet.unspent_xp for each in cast] == [4, 6]


def test_specialties_may_stand_in_a_second_row_of_headings(campaign):
    text = f"{HEADINGS},Guns,,Dodge,Influence,\n,,,,,,Pistol,Rifle,,Guild,Politics\n{IVO},1,2,3,1,2"
    guns = {"Guns: Pistol": 1, "Guns: Rifle": 2}
    spheres = {"Influence: Guild": 1, "Influence: Politics": 2}
    assert traits_of(plan_of(campaign, text)) == {**guns, "Dodge": 3, **spheres}


@pytest.mark.parametrize("heading", ["Spheres", "Spheres of Influence", "Boons"])
def test_spheres_may_be_listed_without_their_boon(campaign, heading):
    plan = plan_of(campaign, with_columns(heading, "Politics 2; Medical 1"))
    assert traits_of(plan) == {"Influence: Politics": 2, "Influence: Medical": 1}


def test_pasted_lists_read_the_same_wherever_their_lines_are_wrapped(campaign):
    lines = (
        "Skills: Dodge 3, Guns (Pistol) 4, Fast-Talk 2, Area Knowledge: Ji Dian Station 2, Bow x2",
        "Boons: Voice, Influence: High Society 2, High Pain Threshold, Contacts: a morgue clerk",
        "Hitches: Curious, Sense of Duty (the crew) 2, Secret 2 (struck off), No Sense of Humor",
    )
    meant = traits_of(plan_of(campaign, TOP + "\n".join(lines)))
    assert len(meant) == 13
    for width in range(30, 84, 3):
        wrapped = "\n".join(textwrap.fill(line, width) for line in lines)
        assert traits_of(plan_of(campaign, TOP + wrapped)) == meant, wrapped


def test_a_specialty_may_come_first_and_a_pick_may_be_called_one(campaign):
    plan = plan_of(
        campaign, f"{TOP}Skills: Pistol Fast Draw 1\nTalents: Natural Healer (pick: Surgery)"
    )
    assert traits_of(plan) == {"Fast Draw: Pistol": 1, "Natural Healer": 1}
    assert [pick for trait in cast_of(plan)[0].sheet.traits for pick in trait.picks] == ["surgery"]


def test_the_player_may_be_named_in_a_line_under_the_name(campaign):
    text = TOP.replace("Name: Ivo Rook", "Ivo Rook\nA doctor, played by Al")
    assert cast_of(plan_of(campaign, text))[0].player_name == "Al"


def test_a_pick_may_be_a_specialty_of_the_characters_own(campaign):
    text = f"{TOP}Talents: Musical Ability (Erhu, Singing)\nSkills: Musical Instrument: Erhu 2"
    [arrival] = plan_of(campaign, text).arrivals
    assert [len(trait.picks) for trait in arrival.preview.carried.sheet.traits] == [2, 0]


def test_a_boon_that_begins_like_a_sphere_is_that_boon(campaign):
    assert traits_of(plan_of(campaign, f"{TOP}Boons: Military Rank 2")) == {"Military Rank": 2}


@pytest.mark.parametrize("second_row", [",-,-,-,-,-,-,-,-", ",,,,,,AG,AG,SM"])
def test_a_second_row_may_only_describe_the_headings(campaign, second_row):
    text = f"{HEADINGS},Dodge,Guns (Pistol),Physician\n{second_row}\n{IVO},1,2,3"
    assert traits_of(plan_of(campaign, text)) == {"Dodge": 1, "Guns: Pistol": 2, "Physician": 3}


def test_the_attributes_may_share_a_label_in_any_order(campaign):
    for text in (
        "Name: Ivo\nRS/MT/AG/SM/VG: 5/1/2/3/4",
        "Name: Ivo\nRS MT AG SM VG\n5 1 2 3 4",
        "Name,Stats (R/M/A/S/V)\nIvo,5-1-2-3-4",
        "Name,Ivo,Una\nPlayer,Al,Bo\nRS/MT/AG/SM/VG,5/1/2/3/4,2/2/2/2/2\nDodge,1,2",
    ):
        ivo = cast_of(plan_of(campaign, text))[0]
        assert list(ivo.sheet.attributes.values()) == [1, 2, 3, 4, 5], text


@pytest.mark.parametrize("rest", ["", "\n,,,,,,0"])
def test_a_title_and_headings_alone_are_no_characters(campaign, rest):
    assert doubts(plan_of(campaign, f"Our cast\n\n{HEADINGS},XP{rest}")) == [NO_CHARACTERS]


def test_what_a_label_ends_in_is_not_its_level(campaign):
    cells = {
        "Dodge*": "2",
        "Area Knowledge (Deck 9)": "3",
        "Area Knowledge: Deck 4": "1",
        "Toughness (2 CP/5 CP)": "x",
        "Flashbacks (-1 CP to -3 CP)": "x",
        "Big Hero?": "yes",
    }
    decks = {"Area Knowledge: Deck 9": 3, "Area Knowledge: Deck 4": 1}
    meant = {"Dodge": 2, **decks, "Toughness": 1, "Flashbacks": 1, "Big Hero": 1}
    table = with_columns(",".join(cells), ",".join(cells.values()))
    sheet = [*([line] for line in TOP.split("\n")), ["Trait", "Level"], *cells.items()]
    assert traits_of(plan_of(campaign, table)) == meant
    assert traits_of(plan_of(campaign, {"Ivo": sheet})) == meant


def test_an_asterisk_is_a_dot_only_if_no_level_follows(campaign):
    plan = plan_of(campaign, f"{TOP}Skills: Brawl * 3, Bow *, Knife **")
    assert traits_of(plan) == {"Brawl": 3, "Bow": 1, "Knife": 2}


def test_played_by_needs_no_colon(campaign):
    [ivo] = cast_of(plan_of(campaign, f"{TOP}Played by Tess"))
    assert (ivo.player_name, ivo.story.notes) == ("Tess", "")


def test_a_group_keeps_its_value_before_its_weapons(db):
    text = f"{JO}Skills: Edged swords 37 (Sabre 21, Cutlass 18), Aircraft (Jet) 16"
    swords = {"Edged swords": 37, "Edged swords: Sabre": 21, "Edged swords: Cutlass": 18}
    plan = plan_of(CampaignFactory(game="percentile"), text)
    assert traits_of(plan) == {**swords, "Vehicle: Aircraft (Jet)": 16}


def test_xp_that_stands_only_beside_skills_is_theirs(db):
    campaign = CampaignFactory(game="percentile")
    for beside_attributes, meant in (("", (0, 1)), ("1", (1, 0))):
        rows = [f"Jo,{name},12,{beside_attributes}" for name in ("INT", "PCN", "PER", "AGL", "STR")]
        text = "\n".join(["Character,Skill,Value,XP", *rows, "Jo,Hide,30,1"])
        [jo] = cast_of(plan_of(campaign, text))
        assert (jo.sheet.unspent_xp, jo.sheet.traits[0].xp) == meant


def test_one_cell_of_xp_is_read_in_the_order_of_its_heading(campaign):
    for heading, cell in (
        ("XP earned / spent", "12 / 9"),
        ("XP (total/spent)", "12/9"),
        ("XP (spent/unspent)", "9/3"),
        ("XP earned/spent/left", "12/9/3"),
    ):
        [ivo] = cast_of(plan_of(campaign, with_columns(heading, cell)))
        assert (ivo.sheet.unspent_xp, ivo.sheet.earned_xp) == (3, 12), heading


def test_a_skills_type_is_its_specialty(campaign):
    plan = plan_of(campaign, with_columns("Pilot,Pilot type", "2,Glider"))
    assert traits_of(plan) == {"Piloting: Glider": 2}


def test_signs_and_prices_are_no_part_of_a_name(campaign):
    plan = plan_of(campaign, with_columns("Traits", "+Voice; -Vow: silence [-2]"))
    assert traits_of(plan) == {"Voice": 1, "Vow: silence": 1}


def test_a_skills_attributes_are_no_note(db):
    text = f"{JO}Climb (AGL,STR) 27%\nSwim (know AGL) 2"
    plan = plan_of(CampaignFactory(game="percentile"), text)
    assert (traits_of(plan), cast_of(plan)[0].story.notes) == ({"Climb": 27, "Swim": 2}, "")
