"""Traits, levels and other cells as people write them."""

import pytest

from rulesapp.registry import PERCENTILE
from tests.campaigns.importing.reading import (
    answered,
    cast_of,
    doubts,
    plan_of,
    traits_of,
    with_columns,
)
from tests.factories import CampaignFactory

LISTS = {
    "Dodge 3, Guns (Pistol) 2; Fast-Talk x2": {"Dodge": 3, "Guns: Pistol": 2, "Fast Talk": 2},
    "Dodge-3, Judo: 2, Bow [1], Whip II, 2 Boxing": {
        "Dodge": 3,
        "Judo": 2,
        "Bow": 1,
        "Whip": 2,
        "Boxing": 2,
    },
    "Dodge3, Judo lvl 2, Bow +1, Whip ●●○○○": {"Dodge": 3, "Judo": 2, "Bow": 1, "Whip": 2},
    "Dodge 3 Judo 2 and Bow 1.": {"Dodge": 3, "Judo": 2, "Bow": 1},
    "Guns (Pistol 3, Rifle 2)": {"Guns: Pistol": 3, "Guns: Rifle": 2},
    "Guns: Pistol 3, Rifle 2, Dodge 1": {"Guns: Pistol": 3, "Guns: Rifle": 2, "Dodge": 1},
    "Guns 3 (pistols), guns/rifle 1, Shotgun 2": {
        "Guns: Pistol": 3,
        "Guns: Rifle": 1,
        "Guns: Shotgun": 2,
    },
    "Guns-Pistol-3, Guns Rifle 1, Axe/Mace 2": {"Guns: Pistol": 3, "Guns: Rifle": 1, "Axe/Mace": 2},
    "Piloting - High-Performance Spacehip 2": {"Piloting: High-Performance Spaceship": 2},
    "Area Knowledge (Deck 3) 2": {"Area Knowledge: Deck 3": 2},
    "Languages: English, Mandarin 4, Russian 2": {"Languages: Chinese": 4, "Languages: Russian": 2},
    "Dodge (Agility) 3, Stealth 0": {"Dodge": 3},
    "3D Spatial Sense, Voice & Big Hero": {"3D Spatial Sense": 1, "Voice": 1, "Big Hero": 1},
    "Contacts: Dock 9; Contacts (Bo, a clerk)": {"Contacts: Dock 9": 1, "Contacts: Bo, a clerk": 1},
    "Enemy: Vane, the marshal, Curious": {"Enemy: Vane, the marshal": 1, "Curious": 1},
    "Contacts x2": {"Contacts: unnamed 1": 1, "Contacts: unnamed 2": 1},
    "Underworld influence 2, Influence 1 (Guild)": {
        "Influence: Underworld": 2,
        "Influence: Guild": 1,
    },
    "Military Rank (Officer), 8 followers": {"Military Rank": 2, "Followers": 3},
    "Secret 2: a debt, Major Delusion (is royal)": {"Secret: a debt": 2, "Delusions: is royal": 2},
    "Alcoholism, Recovered, Allergies (Mild, cats)": {
        "Alcoholism, Recovered": 1,
        "Allergies (Mild): cats": 1,
    },
    "Toughness 2": {"Toughness": 2},
    "Toughness 2, Combat Reflexes 3": {"Toughness": 1, "Combat Reflexes": 1},
    "Toughness (5 pts), Curious -2": {"Toughness": 2, "Curious": 1},
    "Delusions 3 (is royal), One Eye 3": {"Delusions: is royal": 2, "One Eye": 1},
    "Hitches: Reputation 2 (a cheat)": {"Bad Reputation: a cheat": 2},
}


def listing(text, heading="Traits"):
    return with_columns(heading, f'"{text}"')


def test_lists_are_read_as_meant(campaign):
    plans = {text: plan_of(campaign, listing(text)) for text in LISTS}
    assert {text: doubts(plan) or traits_of(plan) for text, plan in plans.items()} == LISTS


COLUMNS = {
    ("Guns,Languages", '"Pistol 3, Rifle 1",Russian 2'): {
        "Guns: Pistol": 3,
        "Guns: Rifle": 1,
        "Languages: Russian": 2,
    },
    ("Guns,Guns specialty,Dodge level", "3,Pistol,2"): {"Guns: Pistol": 3, "Dodge": 2},
    ("Politics,Stealth,Guild,Medical,Military", "1,,,2,3"): {
        "Politics": 1,
        "Influence: Medical": 2,
        "Influence: Military": 3,
    },
    ("Enemy,Voice,Curious,Judo", "Marshal Vane,TRUE,no,-"): {"Enemy: Marshal Vane": 1, "Voice": 1},
    ("Staff,Wealth,Looks", "2,Comfortable,Attractive"): {
        "Staff": 2,
        "Comfortable": 1,
        "Attractive": 1,
    },
    ("Hitch 1,Points,Hitch 2,Points", "Curious,2,Flashbacks,3"): {"Curious": 1, "Flashbacks": 3},
    ("Skill 1,Skill 2,Level 1,Level 2", "Dodge,Judo,3,2E+00"): {"Dodge": 3, "Judo": 2},
    ("Age,Games,Profession,Dodge", "34,3,Mechanic,●●"): {"Dodge": 2},
}


def test_columns_are_read_as_meant(campaign):
    plans = {key: plan_of(campaign, with_columns(*key)) for key in COLUMNS}
    assert {key: doubts(plan) or traits_of(plan) for key, plan in plans.items()} == COLUMNS


IN_DOUBT = {
    ("Skills", "Stelth 2"): "“Stelth” isn't in the rules.",
    ("Skills", "Staff Sergeant 2"): "“Staff Sergeant” isn't in the rules.",
    ("Skills", '"Guns: Pistol 3, Xenology 2"'): "“Xenology” isn't in the rules.",
    ("Skills", "Guns (Pistl) 2"): "Guns has no “Pistl” in the rules.",
    ("Skills", "Pistol 2"): "Which is “Pistol”?",
    ("Skills", "Stealth"): "Some skills have no level, such as “Stealth”.",
    ("Skills", "Dodge 30"): "“Dodge 30” is far from any skill's level.",
    ("Skills", "Dodge 2.5"): "“Dodge 2.5” can't be read as a level.",
    ("Skills", "Dodge 3/6"): "Which number is the level, as in “Dodge 3/6”?",
    ("Dodge,Xenology", "1,2"): "“Xenology” isn't in the rules.",
    ("Dodge", "2 or 3"): "“Dodge: 2 or 3” can't be read as a level.",
    ("Dodge", "3?"): "“Dodge: 3?” can't be read as a level.",
    ("Dodge,Skills", "3,Dodge 2"): "Dodge is given more than once. Which is right?",
    ("Boons", "Influence (Pirates) 2"): "Influence has no “Pirates” in the rules.",
    ("Boons", "Contacts 2"): "What does the number in “Contacts 2” mean?",
    ("Hitches", "Secret: Amnesia"): "Does the player know of “Secret: Amnesia”?",
    ("XP left", "-3"): "“-3” under “XP left” isn't a number from 0 to 10,000.",
    ("Money", "lots"): "“lots” under “Money” isn't an amount.",
}


def test_what_could_be_misread_is_asked_about(campaign):
    asked = {key: doubts(plan_of(campaign, with_columns(*key))) for key in IN_DOUBT}
    assert asked == {key: [prompt] for key, prompt in IN_DOUBT.items()}


def test_an_unknown_trait_is_settled_once_for_the_whole_file(campaign):
    text = with_columns("Skills", "Stelth 2", "STELTH x3")
    [question] = plan_of(campaign, text).questions.open
    assert question.options[question.suggested] == "Stealth"
    assert traits_of(answered(campaign, text, "Stealth"), 1) == {"Stealth": 3}
    assert traits_of(answered(campaign, text, "guns: rifle"), 1) == {"Guns: Rifle": 3}
    assert traits_of(answered(campaign, text, "A new skill, on Agility"), 1) == {"Stelth": 3}
    as_notes = cast_of(answered(campaign, text, "Keep it as a note"))
    assert [each.story.notes for each in as_notes] == ["Stelth 2", "STELTH x3"]


def test_a_talent_groups_picks_are_found(campaign):
    text = listing("Natural Healer (Surgery), Outdoorsman: Desert", "Talents")
    [read] = cast_of(plan_of(campaign, text))
    assert [each.picks for each in read.sheet.traits] == [("surgery",), ("survival: Desert",)]


SECRETS = [
    ("Secret hitches", "Enemy (Vane)"),
    ("Hitches (GM only)", "Enemy (Vane)"),
    ("Secrets", "Works for Vane"),
    ("Hitches", "Enemy (Vane) [secret]"),
    ("Hitches", '"Enemy (Vane, hidden)"'),
    ("Hitches", '"Curious\nSecret hitches: Enemy (Vane)"'),
    ("Hitch,Secret?", "Enemy (Vane),yes"),
    ("Enemy (secret)", "Vane"),
    ("Yarn Spinner comments", "Vane wants him"),
    ("Do not show the player", "Vane wants him"),
    ("Notes", "Likes tea. GM: Vane wants him"),
    ("Boons", "Ally (Bo. GM: he works for Vane)"),
    ("Contact", "vane@example.org"),
]


def test_what_is_for_staff_stays_out_of_all_that_the_player_gets(campaign):
    for columns in SECRETS:
        [read] = cast_of(plan_of(campaign, with_columns(*columns)))
        assert "vane" not in repr((read.story, read.sheet.traits)).lower(), columns
        assert "vane" in repr((read.staff_notes, read.sheet.secret_hitches)).lower(), columns


def test_an_unknown_secret_hitch_becomes_a_staff_note(campaign):
    text = with_columns("Secret hitches", "Sleeper agent")
    [read] = cast_of(answered(campaign, text, "Keep it as a note"))
    assert (read.story.notes, read.staff_notes) == ("", ("Sleeper agent",))


@pytest.fixture
def crew(db):
    return CampaignFactory(game=PERCENTILE)


def crew_file(skills):
    return f'Name,INT,PCN,PER,AGL,STR,Skills\nJo,12,14,11,12,9,"{skills}"'


VALUES = {
    "Electronics 37%, Swim 3, Vehicle: Car 40": {"Electronics": 37, "Swim": 3, "Vehicle: Car": 40},
    "Electronics 37, Pistols 30, Revolver 25": {
        "Electronics": 37,
        "Pistols": 30,
        "Pistols: Revolver": 25,
    },
    "Pistols 60, Pistols (Revolver) 110": {"Pistols": 60, "Pistols: Revolver": 50},
    "Point swords 2, Point swords: epee 2": {"Point swords": 30, "Point swords: Epée": 30},
    "Vehicle: Aircraft (Jet) 30, French 2": {"Vehicle: Aircraft (Jet)": 30, "Language: French": 2},
}


def test_percentile_values_raises_and_totals_are_told_apart(crew):
    plans = {text: plan_of(crew, crew_file(text)) for text in VALUES}
    assert {text: doubts(plan) or traits_of(plan) for text, plan in plans.items()} == VALUES


def test_percentile_numbers_that_could_be_either_are_asked_about(crew):
    few, weapon = crew_file("Electronics 3"), crew_file("Pistols 30, Revolver 60")
    assert traits_of(answered(crew, few, "The skill's value")) == {"Electronics": 3}
    assert traits_of(answered(crew, few, "How often it was raised")) == {"Electronics": 24}
    assert traits_of(answered(crew, weapon, "Yes: it is the total"))["Pistols: Revolver"] == 30


def test_a_native_language_and_a_percentage_stored_as_a_fraction(crew):
    text = "Name,INT,PCN,PER,AGL,STR,Hide,Languages\nJo,12,14,11,12,9,0.4,English (native); Hindi 2"
    plan = plan_of(crew, text)
    assert cast_of(plan)[0].sheet.native_languages == ("English",)
    assert traits_of(plan) == {"Hide": 40, "Language: Hindi": 2}


COLUMNS = {
    ("What skills do you have?", '"Dodge 3, Bow 1."'): {"Dodge": 3, "Bow": 1},
    ("Good at", '"3 Dodge, 2 Guns (Pistol/Rifle)"'): {
        "Dodge": 3,
        "Guns: Pistol": 2,
        "Guns: Rifle": 2,
    },
    ("Boons", '"Contacts x2 (Bo, Vi)"'): {"Contacts: Bo": 1, "Contacts: Vi": 1},
    ("Contact 1,Contact 2,Alertness 2", "Bo,Vi,x"): {
        "Contacts: Bo": 1,
        "Contacts: Vi": 1,
        "Alertness": 2,
    },
    ("Initiative,Dodge,Judo,Dodge", "9,5,1,3"): {"Judo": 1, "Dodge": 3},
}


def test_columns_as_other_groups_head_them(campaign):
    assert {each: traits_of(plan_of(campaign, with_columns(*each))) for each in COLUMNS} == COLUMNS


def test_xp_under_any_heading_is_read_or_asked_about(campaign):
    [ivo] = cast_of(plan_of(campaign, with_columns("How much XP do you have left?", "4")))
    assert ivo.sheet.unspent_xp == 4
    [ivo] = cast_of(plan_of(campaign, with_columns("XP (spent/total)", "17/21")))
    assert (ivo.sheet.unspent_xp, ivo.sheet.earned_xp) == (4, 21)
    [doubt] = doubts(plan_of(campaign, with_columns("XP to play with", "4")))
    assert "left to spend?" in doubt


def test_a_list_with_the_groups_own_skills_is_asked_about(campaign):
    plan = plan_of(campaign, with_columns("Good at", '"Dodge 3, Xenology 2"'))
    assert doubts(plan) == ["“Xenology” isn't in the rules."]


def test_a_name_with_another_ending_has_its_entry_ticked(db):
    text = "Name,INT,PCN,PER,AGL,STR,Skills\nIvo,9,9,9,9,9,Swimming 2"
    [question] = plan_of(CampaignFactory(game=PERCENTILE), text).questions.open
    assert question.options[question.ticked] == "Swim"
