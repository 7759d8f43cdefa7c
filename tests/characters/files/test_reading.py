import json
from datetime import date

import pytest

from characters.files import read_character
from characters.files.report import json_report
from characters.transfer.arrival import as_imported
from rulesapp.engine.builds import Status
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.sheet.sheet import evaluate
from tests.characters.files.samples import ADA, TWOS, named, problem_codes, read_ji_dian_file

AWARD = {"award": 30}


def test_ada_comes_to_her_known_numbers():
    ada = json_report(read_ji_dian_file(**ADA))
    assert (ada["legal"], ada["problems"], ada["warnings"]) == (True, [], [])
    assert ada["cp"] == {"starting": 100, "from_hitches": 4, "spent": 91, "left": 13}
    assert ada["xp"] == {"awarded": 31, "forfeited": 1, "spent": 28, "unspent": 2}
    assert ada["attributes"] == {"Might": 2, "Agility": 4, "Smarts": 3, "Vigor": 2, "Resolve": 3}
    assert ada["stats"] == {
        "initiative": 12,
        "max_hits": 4,
        "max_subdual": 4,
        "dodge": 6,
        "block": 4,
        "parry": 4,
        "hero_points": 5,
        "starting_wealth": 750,
        "monthly_income": 75,
    }
    assert ada["skills"]["Physician"] == {"level": 4, "bonus": 1, "total": 8}
    assert ada["skills"]["Surgery"] == {"level": 0, "bonus": 1, "total": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notepads_encodings_are_read(encoding):
    data = json.dumps(ADA | {"name": "林美 Zoë"}, ensure_ascii=False).encode(encoding)
    assert read_character(data).story.name == "林美 Zoë"


def test_text_pasted_from_word_has_bullets_and_line_breaks():
    bo = read_ji_dian_file(
        gear="Owes:\n\uf0b7\tthe dock\x0bthe clerk", history=[{"award": 1, "note": "A\x0bB"}]
    )
    assert (bo.story.gear, bo.sheet.build.history[0].reason) == (
        "Owes:\n•\tthe dock\nthe clerk",
        "A\nB",
    )


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        (" GUNS :pistol ", "Guns: Pistol"),
        ("Navigation (space)", "Navigation: Space"),
        ("Savior-Faire: high society", "Savoir-Faire: High Society"),
        ("Electronics Operation: Comm", "Electronic Operations: Communications"),
        ("Melee (Fencing)", "Fencing"),
        ("Area Knowledge: Deck 4: aft (old)", "Area Knowledge: Deck 4: aft (old)"),
    ],
)
def test_a_skill_matches_however_it_is_spelled(spelling, name):
    assert json_report(read_ji_dian_file(skills={spelling: 2}))["skills"][name]["level"] == 2


def test_attributes_spheres_details_and_answers_match_in_any_case():
    bo = read_ji_dian_file(
        attributes={name.upper(): 3 for name in TWOS},
        boons=[
            named("influence", detail="bureacracy"),
            named("claim to hospitality", detail="Kin", picks=["average", "SMALL"]),
        ],
        hitches=[named("BAD SIGHT", detail="near sighted")],
    )
    assert bo.legal
    assert bo.sheet.attributes["Might"] == 3
    assert [held.entry.detail for held in bo.sheet.boons] == ["Kin", "Bureaucracy"]
    assert bo.sheet.boons[0].entry.picks == ("Average", "Small")


@pytest.mark.parametrize("history", [[], [AWARD]])
def test_a_language_below_smarts_gets_the_free_levels(history):
    bo = json_report(read_ji_dian_file(skills={"Languages: English": 1}, history=history))
    assert (bo["skills"]["Languages: English"]["level"], bo["cp"]["spent"]) == (2, 50)


NINE_CP = [named("Absent Minded"), named("Combat Paralysis"), named("One Eye")]


@pytest.mark.parametrize("history", [[], [AWARD]])
@pytest.mark.parametrize(
    ("code", "keys"),
    [
        ("cp-overspent", {"house_rules": {"starting_cp": 49}}),
        ("hitch-cap", {"hitches": NINE_CP}),
        ("level-range", {"attributes": TWOS | {"Might": 6}}),
        ("level-range", {"attributes": TWOS | {"Might": -1}}),
        ("level-range", {"attributes": TWOS | {"Smarts": 6}}),
        ("level-range", {"skills": {"Dodge": -1}}),
        ("level-range", {"boons": [named("Toughness", level=0)]}),
        ("attribute-zero", {"attributes": TWOS | {"Agility": 0}, "skills": {"Dodge": 1}}),
        ("prerequisite", {"skills": {"Computer Hacking": 1, "Computer Operations": 0}}),
        ("forbidden-skill", {"hitches": [named("Innumerate")], "skills": {"Physics": 1}}),
        ("exclusive", {"boons": [named("Wealthy")], "hitches": [named("Poor")]}),
        ("duplicate", {"boons": [named("Voice"), named("voice")]}),
        ("detail-missing", {"boons": [named("Influence", detail="Bakers")]}),
        ("specialty-missing", {"skills": {"Guns": 1}}),
        ("talent-picks", {"talent_groups": [named("Natural Healer", picks=["Dodge"])]}),
    ],
)
def test_one_fault_at_creation_is_one_problem(code, keys, history):
    bo = read_ji_dian_file(**keys, history=history)
    assert [problem.code for problem in bo.problems] == [code]
    assert bo.warnings == []


def test_a_ninth_point_of_hitches_can_be_kept_for_the_story():
    bo = read_ji_dian_file(hitches=NINE_CP, extra_hitches_for_story=True)
    assert (bo.legal, bo.sheet.cp.hitch_tally) == (True, "9 taken, 8 counted")


@pytest.mark.parametrize(
    ("code", "step"),
    [
        ("duplicate", {"boon": named("Voice")}),
        ("duplicate", {"boon": named("Voice"), "paid": 1}),
        ("duplicate", {"boon": named("Voice", note="Again")}),
        ("duplicate", {"hitch": named("Enemy", detail="TWO")}),
        ("duplicate", {"hitch": named("Duty", detail="Another")}),
        ("prerequisite", {"buy_off": named("Curious")}),
        ("prerequisite", {"buy_off": named("Enemy", detail="Three")}),
        ("prerequisite", {"revoke": named("Toughness")}),
        ("prerequisite", {"raise": "Computer Hacking"}),
        ("detail-missing", {"buy_off": named("Enemy")}),
        ("detail-missing", {"boon": named("Contacts")}),
        ("specialty-missing", {"raise": "Guns"}),
        ("exclusive", {"boon": named("Wealthy")}),
        ("level-range", {"raise": "Dodge"}),
        ("level-range", {"boon": named("Voice", level=0)}),
        ("level-range", {"boon": named("Toughness", level=3)}),
        ("level-range", {"hitch": named("Struggling", level=0)}),
        ("forbidden-skill", {"hitch": named("Innumerate")}),
        ("talent-after-creation", {"talent_group": named("Scrapper")}),
        ("talent-after-creation", {"talent_group": named("Gunslinger")}),
        ("xp-overspent", {"raise": "Might"}),
        ("xp-overspent", {"raise": "Stealth", "paid": 11}),
        ("xp-overspent", {"award": 3, "forfeited": 4}),
    ],
)
def test_a_step_that_breaks_a_rule_is_reported_and_not_applied(code, step):
    bo = read_ji_dian_file(
        skills={"Dodge": 5, "Physics": 1},
        boons=[named("Voice")],
        hitches=[
            named("Enemy", detail="One"),
            named("Enemy", detail="Two"),
            named("Duty", detail="The watch"),
            named("Struggling"),
        ],
        talent_groups=[named("Gunslinger")],
        history=[{"award": 10}, step],
    )
    assert [problem.code for problem in bo.problems] == [code]
    assert bo.problems[0].message.startswith("history[1]: ")
    assert (len(bo.sheet.build.history), bo.sheet.xp.unspent) == (1, 10)


def test_buying_off_a_hitch_held_once_needs_no_detail():
    bo = read_ji_dian_file(
        hitches=[named("Secret", level=3, detail="A twin")],
        history=[AWARD, {"buy_off": named("Secret")}],
    )
    assert (bo.legal, bo.sheet.hitches, bo.sheet.xp.spent) == (True, [], 3)


def test_a_free_language_is_raised_from_its_free_level():
    assert read_ji_dian_file(history=[AWARD, {"raise": "languages: english"}]).sheet.xp.spent == 3


def test_the_hitch_cap_holds_at_creation_only():
    assert problem_codes(history=[{"hitch": hitch} for hitch in NINE_CP]) == []


def test_a_file_is_finished_if_it_has_history():
    assert not read_ji_dian_file().sheet.build.finished
    assert read_ji_dian_file(history=[AWARD]).sheet.build.finished
    assert read_ji_dian_file(finished=True).sheet.build.finished
    assert problem_codes(finished=False, history=[AWARD, {"raise": "Dodge"}]) == ["xp-overspent"]


def test_a_spent_award_cannot_be_reversed():
    history = [{"award": 3, "id": "a"}, {"raise": "Dodge"}, {"reverse": "a"}]
    assert problem_codes(history=history) == ["xp-overspent"]


def test_a_purchase_is_refunded_only_once():
    bo = read_ji_dian_file(
        history=[AWARD, {"raise": "Dodge", "id": "a"}, {"undo": "a"}, {"undo": "a"}]
    )
    assert ([p.code for p in bo.problems], bo.sheet.xp.unspent) == (["prerequisite"], 30)


def test_undoing_a_refused_step_is_no_second_fault():
    assert problem_codes(history=[{"raise": "Dodge", "id": "a"}, {"undo": "a"}]) == ["xp-overspent"]


def test_an_opening_pool_is_spent_outside_the_cap_and_the_rest_carried_over():
    xp = read_ji_dian_file(history=[{"opening_pool": 60}, {"raise": "Might"}]).sheet.xp
    assert (xp.spent, xp.forfeited, xp.unspent) == (15, 15, 30)


def test_recorded_xp_past_the_cap_is_a_warning():
    bo = read_ji_dian_file(history=[{"award": 40, "forfeited": 0}])
    assert (bo.legal, [warning.code for warning in bo.warnings]) == (True, ["xp-cap"])


def test_the_day_that_an_entry_was_made_is_not_the_day_that_it_is_for():
    stamp = {"made_by": "Wen", "made_on": "2025-03-30"}
    bo = read_ji_dian_file(history=[AWARD | stamp, AWARD | stamp | {"date": "2025-03-29"}])
    assert [entry.dated for entry in bo.sheet.build.history] == [None, date(2025, 3, 29)]
    assert bo.makers[bo.sheet.build.history[0].id].day == date(2025, 3, 30)


def test_on_import_nothing_waits():
    bo = read_ji_dian_file(
        hitches=[named("Curious", status="waiting")],
        history=[AWARD, {"boon": named("Ally", detail="Wen"), "status": "waiting"}],
    )
    assert bo.sheet.xp.available == 28
    sheet = evaluate(bo.sheet.book, as_imported(bo)[0])
    assert sheet.build.waiting == ()
    assert sheet.build.history[-1].status == Status.WITHDRAWN
    assert (sheet.xp.available, sheet.cp.from_hitches) == (30, 2)


def test_an_illegal_creation_is_imported_as_a_draft_that_shows_its_problem():
    bo = read_ji_dian_file(skills={"Guns": 1}, history=[AWARD])
    sheet = evaluate(bo.sheet.book, as_imported(bo)[0])
    assert [problem.code for problem in sheet.problems] == ["specialty-missing"]


def test_every_house_rule_is_read_as_its_table_prints_it():
    lists = dict.fromkeys(("attribute_cp", "skill_cp", "attribute_xp", "skill_xp"), "2, 3,4, 5, 6")
    numbers = {key: 9 for key in HouseRules.model_fields if key not in lists}
    rules = read_ji_dian_file(house_rules=lists | numbers).sheet.book.rules
    assert dict(rules) == dict.fromkeys(lists, (2, 3, 4, 5, 6)) | numbers


def test_an_impossible_forfeit_at_the_end_of_creation_does_not_lose_the_pool():
    bo = read_ji_dian_file(history=[{"opening_pool": 5}, {"end_creation": True, "forfeited": 6}])
    assert ([problem.code for problem in bo.problems], bo.sheet.xp.unspent) == (["xp-overspent"], 5)
