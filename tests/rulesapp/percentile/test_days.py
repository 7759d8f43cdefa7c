"""Reversing a check, and correcting a name, leave what the right history would have given."""

from itertools import permutations, product

import pytest

from rulesapp.engine.days import Day
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play import days
from rulesapp.percentile.purchases import experience, misnamed
from rulesapp.percentile.replay.recheck import price_differences
from tests.rulesapp.percentile.characters import EPEE, ref, veteran

SUCCESS, PERFECT, FAILURE = (10,), (2, 11, 2), (90,)
SLIP = "Point swords: Eppe"


@pytest.mark.parametrize("rolls", list(product([SUCCESS, PERFECT, FAILURE], repeat=3)))
def test_a_day_pays_as_if_its_reversed_checks_had_never_been_made(rolls):
    def after(some):
        c = veteran()
        for dice in some:
            c = c.check("Electronics", *dice)
        return c

    for order in permutations(range(3)):
        c = after(rolls)
        for count, index in enumerate(order, 1):
            before, c = c.build.history, c.reverse(index)
            assert c.build.history[: len(before)] == before
            right = after(dice for n, dice in enumerate(rolls) if n not in order[:count])
            assert c.xp("Electronics") == experience.xp_earned(c.sheet) == right.xp("Electronics")
            assert price_differences(c.build, c.book) == []


def test_xp_that_the_second_success_would_earn_may_have_been_spent():
    c = veteran().check("Electronics", 10).check("Electronics", 11).bonus("Electronics", 1)
    c = c.raised("Electronics", 7).reverse(0)
    assert (c.value("Electronics"), c.xp("Electronics")) == (31, 0)
    with pytest.raises(Refused, match="has been spent"):
        c.reverse(1)


def test_a_days_xp_that_no_check_earns_is_pointed_out():
    c = veteran().check("Electronics", 10).check("Electronics", 11)
    c = c.do(lambda sheet: sheet.build.then(days.day_xp(sheet, ref("Electronics"), Day(1))))
    assert price_differences(c.build, c.book) == [
        "No check earns the day's xp for Electronics on day 1."
    ]


@pytest.fixture
def slipped():
    c = veteran().check(EPEE, 10).check(SLIP, 10).check(SLIP, 10, day=2).check(SLIP, 90)
    return c.train(SLIP, [1, 2]).bonus(SLIP, 3)


def weapons(c):
    return [line.name for line in c.sheet.specifics("point-swords")]


def test_a_corrected_weapon_keeps_its_xp_but_earns_once_a_day(slipped):
    c = slipped.do(misnamed.rename_misnamed, ref(SLIP), "epee")
    assert (weapons(c), c.xp(EPEE), c.sheet.bonus_xp) == ([EPEE], 2 + 2 + 3, 0)
    assert c.line(EPEE).xp.training == 2


def test_a_dropped_weapon_gives_back_its_bonus_xp(slipped):
    c = slipped.do(misnamed.drop_misnamed, ref(SLIP))
    assert (weapons(c), c.xp(EPEE), c.sheet.bonus_xp) == ([EPEE], 1, 3)


def test_raises_and_converted_xp_stay_with_their_weapon(slipped):
    with pytest.raises(Refused, match="has not been raised"):
        slipped.do(misnamed.rename_misnamed, ref(EPEE), "Foil")
    with pytest.raises(Refused, match="has been spent on “Converted 2 xp"):
        slipped.do(experience.convert_to_group, ref(SLIP)).do(misnamed.drop_misnamed, ref(SLIP))
