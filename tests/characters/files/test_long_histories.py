from rulesapp.jidian.catalogue.fixtures import built_in
from tests.characters.files.samples import named, problem_codes, read_ji_dian_file
from tests.characters.files.test_writing import assert_reads_back

FREE = {"skill_xp": [0] * 5}


def undone(label, **step):
    return [step | {"id": label}, {"undo": label}]


def test_a_veteran_of_two_hundred_games_who_undid_a_thousand_purchases_reads_back():
    plain = [s for s in built_in().skills.values() if s.specialty == "none" and not s.requires]
    history = [{"award": 3}] * 200 + [{"raise": s.name} for s in plain[:100] for _ in range(4)]
    for n in range(1_000):
        history += undone(str(n), **{"raise": "Might", "to": 3, "paid": 15})
    veteran = read_ji_dian_file(house_rules=FREE, history=history)
    assert (veteran.problems, len(veteran.sheet.build.history)) == ([], 2_600)
    assert_reads_back(veteran.sheet)


def test_a_purchase_that_was_undone_must_still_have_been_affordable():
    assert problem_codes(history=undone("a", boon=named("Voice"), paid=1)) == ["xp-overspent"]


def test_a_purchase_whose_undo_is_refused_is_judged_like_any_other():
    history = [{"raise": "Might", "to": 9, "paid": 0, "id": "a"}, {"undo": "a", "forfeited": 1}]
    bo = read_ji_dian_file(history=history)
    assert [problem.code for problem in bo.problems] == ["level-range"]
    assert bo.sheet.attributes["Might"] == 2


def test_an_undo_cannot_pull_a_purchase_out_from_under_a_later_one():
    history = [
        {"award": 9},
        {"raise": "Computer Operations", "to": 1, "paid": 1, "id": "a"},
        {"raise": "Computer Hacking", "to": 1, "paid": 1},
        {"undo": "a"},
    ]
    assert problem_codes(history=history) == ["prerequisite"]


def test_a_purchase_is_refunded_once():
    history = [{"award": 1}, *undone("a", boon=named("Voice"), paid=1), {"undo": "a"}]
    bo = read_ji_dian_file(history=history)
    assert (len(bo.problems), bo.sheet.xp.unspent) == (1, 1)


def test_an_award_of_nothing_can_forfeit_the_balance_and_no_more():
    bo = read_ji_dian_file(history=[{"award": 9}, {"award": 0, "forfeited": 4}])
    assert (bo.problems, bo.sheet.xp.unspent) == ([], 5)
    assert_reads_back(bo.sheet)
    assert problem_codes(history=[{"award": 3}, {"award": 0, "forfeited": 4}]) == ["xp-overspent"]


def test_a_refusal_names_a_dozen_of_the_purchases_that_stand_in_its_way():
    raises = [{"raise": f"Games: {n}"} for n in range(20)]
    [problem] = read_ji_dian_file(
        history=[{"award": 20, "id": "a"}, *raises, {"reverse": "a"}]
    ).problems
    assert "“Raised Games: 11 to 1” and 8 more:" in problem.message
