"""Ways of writing that the book, or plain habit, leads a group to."""

import textwrap

import pytest

from tests.campaigns.importing.reading import (
    HEADINGS,
    IVO,
    cast_of,
    plan_of,
    traits_of,
    with_columns,
)

TOP = "Name: Ivo Rook\nMT 2, AG 3, SM 3, VG 2, RS 3\n"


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
