from functools import partial

import pytest

from rulesapp.percentile import reversals
from rulesapp.percentile.catalogue import Catalogue
from rulesapp.percentile.fixtures import built_in
from rulesapp.percentile.raising import raise_skill
from rulesapp.percentile.replay import ended, price_differences, recheck, taken
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import evaluate
from rulesapp.percentile.training import train
from tests.rulesapp.percentile.characters import (
    EPEE,
    HER_CLASS,
    JOANNE,
    draft,
    ref,
    rulebook,
    veteran,
)


def joanne(*rolls, then=()):
    skill = ref("Electronics")
    changes = [partial(train, ref=skill, rolls=HER_CLASS)]
    changes += [partial(raise_skill, ref=skill, dice=[roll]) for roll in rolls]
    steps = [(f"step {n}", change) for n, change in enumerate([*changes, *then], 1)]
    return taken(evaluate(rulebook(), ended(draft(JOANNE).sheet)), steps)


def test_the_example_file_spends_28_and_leaves_72():
    replayed = joanne(7, 6)
    sheet = replayed.sheet
    assert (replayed.problems, sheet.initial.spent, sheet.initial.left) == ([], 28, 72)
    lines = {line.name: (line.total.value, line.xp.total) for line in sheet.skills}
    names = ["Electronics", EPEE, "First aid", "Swim", "Language: English"]
    assert [lines[name] for name in names] == [(37, 1), (60, 0), (14, 0), (3, 0), (3, 0)]


def test_a_step_that_breaks_a_rule_is_reported_and_left_out():
    replayed = joanne(13, 7, 6, 6)
    found = [(problem.code, problem.message[:6]) for problem in replayed.problems]
    assert found == [("level-range", "step 2"), ("xp-overspent", "step 5")]
    assert replayed.sheet.line(ref("Electronics")).value.value == 37


def test_a_step_can_reverse_an_earlier_one():
    replayed = joanne(7, then=[lambda sheet: reversals.undo(sheet, sheet.build.history[-1])])
    assert replayed.sheet.line(ref("Electronics")).xp.total == 5


@pytest.mark.parametrize(
    ("skills", "scores"),
    [
        ({"First aid": [13, 14]}, {}),
        ({"First aid": [0]}, {}),
        ({"Swim": 6}, {}),
        ({"Swim": [1]}, {}),
        ({"Hide": 10**9}, {}),
        ({"Hide": 2}, {"PCN": -5}),
        ({}, {"PCN": 10**9}),
    ],
)
def test_one_fault_of_creation_gives_one_problem(skills, scores):
    assert draft(skills, scores).codes == ["level-range"]


def test_another_campaign_judges_creation_and_the_dice_afresh():
    character = veteran().bonus(EPEE, 2).raised(EPEE, 10).check(EPEE, 60)
    assert recheck(character.build, rulebook(difficulty=(50, 40, 30, 20, 10))) == []
    strict = rulebook(initial_xp=20, attribute_range=(10, 18), weapon_base_counts=False)
    codes = [problem.code for problem in recheck(character.build, strict)]
    assert codes == ["level-range", "xp-overspent", "level-range"]
    moved = character.under(weapon_base_counts=False)
    assert (moved.value(EPEE), [n.code for n in moved.sheet.notices]) == (26, ["weapon-base"])


def test_another_catalogue_shows_its_prices_and_its_gaps():
    specs = [spec for kind in built_in().by_kind.values() for spec in kind.values()]
    dearer = [s.model_copy(update={"cost": 3}) if s.key == "hide" else s for s in specs]
    book = Rulebook(Catalogue(spec for spec in dearer if spec.key != "swim"))
    character = veteran({"Hide": 1, "Swim": 1}).bonus("Hide", 1).raised("Hide", 7)
    assert price_differences(character.build, rulebook()) == []
    assert price_differences(character.build, book) == [
        f"Hide, raise {n} cost 1 xp, and is 3 xp here." for n in (1, 2)
    ]
    assert [problem.code for problem in recheck(character.build, book)] == ["unknown"]
