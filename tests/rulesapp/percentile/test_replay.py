import pytest

from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.replay.recheck import price_differences, problems_under
from rulesapp.percentile.rulebook import Rulebook
from tests.rulesapp.percentile.characters import (
    EPEE,
    draft,
    rulebook,
    veteran,
)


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
    assert problems_under(character.build, rulebook(difficulty=(50, 40, 30, 20, 10))) == []
    strict = rulebook(initial_xp=20, attribute_range=(10, 18), weapon_base_counts=False)
    codes = [problem.code for problem in problems_under(character.build, strict)]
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
    assert [problem.code for problem in problems_under(character.build, book)] == ["unknown"]
