import pytest

from characters.files import Unreadable, read_character
from characters.files.report import json_report, plain_sheet
from rulesapp.percentile.replay.recheck import price_differences
from tests.characters.files.samples import JOANNE, percentile_file
from tests.rulesapp.percentile.characters import EPEE, SCORES

TRAINED, RAISE = JOANNE["history"][0], {"raise": "Electronics"}
TABLE = "Very easy x2, Easy x1.5, Normal x1, Hard x0.5, Very hard x0.3"


def numbers(**keys):
    return json_report(read_character(percentile_file(**keys)))


def differences(**keys):
    checked = read_character(percentile_file(**keys))
    assert checked.problems == []
    return price_differences(checked.sheet.build, checked.sheet.book)


def test_joanne_ends_her_class_at_37_with_1_xp():
    joanne = numbers(**JOANNE)
    assert (joanne["legal"], joanne["problems"]) == (True, [])
    assert joanne["xp"] == {"initial": 100, "spent": 28, "left": 72}
    assert joanne["skills"]["Electronics"] == {"value": 37, "xp": 1}
    assert joanne["skills"][EPEE] == {"value": 30, "xp": 0, "total": 60}
    assert joanne["skills"]["Language: English"] == {"value": 3, "xp": 0}
    assert len(joanne["skills"]) == 42
    rows = [
        line.split() for line in plain_sheet(read_character(percentile_file(**JOANNE))).splitlines()
    ]
    assert ["Point", "swords:", "Epée", "30%", "60%"] in rows


@pytest.mark.parametrize("name", ["point swords:epee", "Point Swords (épée)", "Point swords：Epée"])
def test_a_weapon_matches_however_it_is_spelled(name):
    assert numbers(skills={name: 2})["skills"][EPEE]["value"] == 30


def test_names_with_a_colon_or_brackets_of_their_own_are_found():
    skills = {"vehicle : car": 1, "Vehicle:Aircraft (jet)": 1, "Language: welsh": 1}
    found = numbers(skills=skills, native_languages=["Language: Welsh"])["skills"]
    names = ("Vehicle: Car", "Vehicle: Aircraft (Jet)", "Language: Welsh")
    assert [found[name]["value"] for name in names] == [19, 8, 4]


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"skills": {"First aid": [13]}}, "level-range"),
        ({"skills": {"First aid": [[5, 1, 1]]}}, "level-range"),
        ({"skills": {"Swim": 6}}, "level-range"),
        ({"skills": {"Swim": [1]}}, "level-range"),
        ({"skills": {"Hide": -1}}, "level-range"),
        ({"skills": {"Electronics": 3}, "house_rules": {"initial_xp": 5}}, "xp-overspent"),
        ({"skills": {"Hide": [{"roll": 3, "gain": 9}]}, "finished": True}, "level-range"),
        ({"attributes": SCORES | {"STR": 19}}, "level-range"),
        ({"attributes": SCORES | {"STR": 2}, "history": [{"award": 1}]}, "level-range"),
        ({"attribute_rolls": {"STR": [7, 1, 1]}}, "level-range"),
        ({"history": [RAISE | {"roll": 7}]}, "xp-overspent"),
        ({"history": [RAISE | {"roll": 7, "paid": 2}]}, "xp-overspent"),
        ({"history": [TRAINED, RAISE]}, "level-range"),
        ({"history": [TRAINED, RAISE | {"paid": 2}]}, "level-range"),
        ({"history": [TRAINED, RAISE | {"roll": 13}]}, "level-range"),
        ({"history": [TRAINED, RAISE | {"roll": 7, "gain": 8}]}, "level-range"),
        ({"history": [TRAINED, RAISE | {"roll": 7, "from_bonus": 2}]}, "xp-overspent"),
        ({"history": [TRAINED | {"rolls": [101, 1]}]}, "level-range"),
        ({"history": [TRAINED | {"xp": 17}]}, "level-range"),
        ({"history": [{"check": "Hide", "rolls": [3]}]}, "level-range"),
        ({"history": [{"check": "Hide", "rolls": [80], "outcome": "success"}]}, "level-range"),
        ({"history": [{"check": "Computer usage", "rolls": [10]}]}, "prerequisite"),
        ({"history": [{"award": 1}, {"allot": "Hide", "xp": 2}]}, "xp-overspent"),
        ({"history": [TRAINED | {"id": "a"}, {"undo": "a"}]}, "prerequisite"),
        ({"history": [TRAINED], "finished": False}, "prerequisite"),
    ],
)
def test_one_fault_gives_one_problem(keys, code):
    assert [problem["code"] for problem in numbers(**keys)["problems"]] == [code]


def test_undoing_a_raise_gives_no_second_roll():
    history = [TRAINED, RAISE | {"roll": 3, "id": "a"}, {"undo": "a"}, RAISE | {"roll": 12}]
    [problem] = numbers(history=history)["problems"]
    assert problem["message"].endswith("was rolled before, and its 3 stands.")


def test_a_skill_earns_once_a_day_and_a_perfect_check_always():
    hide = {"check": "Hide", "rolls": [10]}
    history = [hide, hide, hide | {"day": 2}, hide | {"rolls": [2, 14, 3]}]
    assert numbers(history=history)["skills"]["Hide"]["xp"] == 6


def test_an_opening_pool_adds_to_creation_and_the_rest_is_bonus_xp():
    keys = {"house_rules": {"initial_xp": 4}, "skills": {"Electronics": 3}}
    veteran = numbers(**keys, history=[{"opening_pool": 10}, {"allot": "Hide", "xp": 3}])
    assert veteran["xp"] == {"initial": 4, "opening": 10, "spent": 6, "left": 8}
    assert (veteran["legal"], veteran["bonus_xp"]) == (True, 5)


def test_records_that_differ_from_the_rules_are_kept_and_listed():
    keys = {
        "skills": {"Electronics": [{"paid": 1, "gain": 6}]},
        "history": [
            {"train": "Electronics", "rolls": [40, 50], "chance": 45},
            RAISE | {"roll": 7, "paid": 1},
            {"check": "Hide", "rolls": [50], "chance": 60},
        ],
    }
    assert numbers(**keys)["skills"]["Electronics"] == {"value": 13, "xp": 0}
    assert differences(**keys) == [
        "Electronics, raise 1 cost 1 xp, and is 2 xp here.",
        "Electronics, raise 2 cost 1 xp, and is 2 xp here.",
        "Electronics, raise 1 gained 6, and would gain 8 here.",
        "Electronics training earned 1 xp, and would earn 0 xp here.",
        "Hide check on day 1 earned 1 xp, and would earn 0 xp here.",
    ]
    assert differences(**JOANNE) == []


@pytest.mark.parametrize(
    "typed",
    [
        [2, 1.5, 1, 0.5, 0.3],
        [200, 150, 100, 50, 30],
        ["x2", "×1.5", "1x", "50%", ".3"],
        {"Hard": 0.5},
        {"hard": 50},
        {"HARD": "x 0.5", "very_easy": 2, "very-hard": "30%"},
        TABLE,
        "Hard: 0.5",
        "x2, x1.5, x1, x0.5, x0.3",
    ],
    ids=str,
)
def test_difficulty_is_read_as_a_person_would_type_it(typed):
    rules = read_character(percentile_file(house_rules={"difficulty": typed})).sheet.book.rules
    assert rules.difficulty == (200, 150, 100, 50, 30)


@pytest.mark.parametrize(
    "typed", [[1, 20], "1 to 20", "1-20", "1–20", {"min": 1, "max": 20}], ids=str
)
def test_so_is_the_attribute_range(typed):
    assert numbers(attributes=SCORES | {"STR": 20}, house_rules={"attribute_range": typed})["legal"]


def test_the_other_house_rules_move_the_numbers():
    rules = {"initial_xp": 30, "weapon_base_counts": False, "difficulty": {"Hard": 0.9}}
    alone = {"train": "Hide", "rolls": [13, 14], "regime": "alone"}
    found = numbers(skills=JOANNE["skills"], house_rules=rules, history=[alone])
    assert (found["xp"]["left"], found["skills"][EPEE]["total"]) == (2, 46)
    assert found["skills"]["Hide"]["xp"] == 1


UNREADABLE = [
    (
        {"skills": {"Electronix": 1}},
        "skills.Electronix: “Electronix” isn't a skill. Did you mean “Electronics”?",
    ),
    ({"skills": {"Epee": 1}}, "Did you mean “Point swords: Epée”?"),
    ({"skills": {"Hide: Forest": 1}}, "Hide has no specific weapons or languages"),
    ({"skills": {"Language": 1}}, "Say which language"),
    ({"skills": {"Hide": 1, "hide": 2}}, "“Hide” is listed twice"),
    ({"skills": {"Hide": "2"}}, "skills.Hide: This should be a whole number"),
    ({"skills": {"Hide": [7, True]}}, "skills.Hide[1]: This should be a whole number, not true"),
    ({"skills": {"Hide": [{"rol": 7}]}}, "Did you mean “roll”?"),
    (
        {"skills": {"Hide": [{"roll": 7, "die": "D7"}]}},
        "skills.Hide[0].die: “D7” isn't an increment",
    ),
    ({"skills": {f"Clubs: {n}": 101 for n in range(300)}}, "more than 30,000 raises"),
    ({"attributes": {"INT": 12}}, "Add PCN, PER, AGL and STR"),
    ({"attributes": SCORES | {"AGI": 12}}, "Did you mean “AGL”?"),
    ({"native_languages": [" "]}, "native_languages[0]: Say which language"),
    ({"boons": []}, "“boons” isn't a key here"),
    ({"history": [{"award": -1}]}, "history[0].award: This can't be less than 0"),
    ({"history": [{"trian": "Hide"}]}, "Did you mean “train”?"),
    ({"history": [{"train": "Hide"}]}, "history[0].rolls: This is required"),
    ({"history": [RAISE | {"rolls": [7]}]}, "Did you mean “roll”?"),
    ({"history": [{"raise": "STR"}]}, "It is an attribute"),
    ({"history": [{"check": "Hide", "rolls": [9], "difficulty": "Herd"}]}, "Did you mean “Hard”?"),
    ({"history": [{"check": "Hide", "rolls": [9], "way": "x"}]}, "way: This should be suit"),
    ({"history": [{"exception": "attribute-range:ST"}]}, "Did you mean “attribute-range:STR”?"),
    ({"history": [{"exception": "", "note": "x"}]}, "exception: This can't be blank"),
    ({"history": [{"award": 1, "made_on": "0001-01-01"}]}, "years 1970 to 2199"),
    ({"house_rules": {"starting_cp": 1}}, "“starting_cp” isn't a key here"),
    ({"house_rules": {"attribute_range": "18 to 3"}}, "attribute_range: Give the lowest first"),
    ({"house_rules": {"attribute_range": 18}}, "as [3, 18]"),
    ({"house_rules": {"difficulty": {"Hard": 0.666}}}, "Hard comes to 66.6%"),
    ({"house_rules": {"difficulty": {"Easy": 150, "Hard": 0.5}}}, "don't mix the two"),
    ({"house_rules": {"difficulty": {"Hard": 3}}}, "can't have a better chance"),
    ({"house_rules": {"difficulty": {"Hard": True}}}, "give Hard as a number"),
    ({"house_rules": {"difficulty": [1, 0.5]}}, "all five multipliers"),
]


@pytest.mark.parametrize(("keys", "message"), UNREADABLE, ids=[m for _, m in UNREADABLE])
def test_a_file_that_cannot_be_read_says_where_and_what(keys, message):
    with pytest.raises(Unreadable) as refusal:
        read_character(percentile_file(**keys))
    assert message in str(refusal.value)


def test_a_lone_note_is_a_reversals_reason_even_if_what_it_reverses_has_a_note():
    history = [{"refund": 1, "for": "Hide", "id": "a"}, {"reverse": "a", "note": "A slip"}]
    assert (
        read_character(percentile_file(history=history)).sheet.build.history[-1].reason == "A slip"
    )
