"""Whatever is done, in whatever order, the pools add up."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rulesapp.engine.problems import Refused
from rulesapp.percentile.purchases import creation, experience, reversals
from rulesapp.percentile.replay.recheck import price_differences, problems_under
from rulesapp.percentile.terms import ATTRIBUTES, Pool, Regime
from rulesapp.percentile.wording import describe_entry, entry_title, pool_name
from tests.rulesapp.percentile.characters import EPEE, draft, ref

NAMES = ["Hide", "Swim", "Point swords", EPEE, "Language: Welsh"]


def roll(random, dice):
    return [random.randint(1, dice.sides) for _ in range(dice.count)] if dice else []


def build_a_step(random, c):
    name = random.choice(NAMES)
    offer = c.line(name).next_raise
    match random.randrange(6):
        case 0:
            return c.take_back(name, max(1, offer.number - random.randint(1, 2)))
        case 1:
            return c.do(creation.set_attribute, random.choice(ATTRIBUTES), random.randint(2, 19))
        case 2:
            return c.do(creation.set_native, "Welsh", native=random.random() < 0.5)
    after = c.raised(name, *roll(random, random.choice([offer.dice, None])))
    assert c.sheet.initial.left - after.sheet.initial.left == offer.price
    assert after.codes == c.codes
    return after


def play_a_step(random, c):
    name = random.choice(NAMES)
    match random.randrange(9):
        case 0:
            attempt, dice = c.attempt(name), [random.choice([2, 9, 50, 97])]
            while die := attempt.next_die(dice):
                dice += roll(random, die)
            return c.check(name, *dice, day=random.randint(1, 4))
        case 1:
            return c.train(name, random.sample(range(1, 60), 6), random.choice(list(Regime)))
        case 2:
            return c.do(experience.award_bonus_xp, random.randint(0, 4))
        case 3:
            return c.do(experience.allot_bonus_xp, ref(name), random.randint(1, 3))
        case 4:
            return c.do(experience.convert_to_group, ref(EPEE), random.randint(1, 2))
        case 5 if reversals.undoable_entry(c.build):
            return c.undo()
        case 6 if c.build.history:
            return c.reverse(random.randrange(len(c.build.history)))
    offer = c.line(name).next_raise
    after = c.raised(name, *roll(random, offer.dice))
    assert c.xp(name) - after.xp(name) == offer.price
    assert c.value(name) < after.value(name) <= offer.ceiling
    return after


@pytest.mark.parametrize("seed", range(25))
def test_every_pool_adds_up_and_never_goes_negative(seed):
    random, c = Random(seed), draft(initial_xp=40)
    for _ in range(40):
        with suppress(Refused):
            c = build_a_step(random, c)
        assert c.sheet.initial.left >= 0
    while c.sheet.problems:
        c = c.do(creation.take_back, c.sheet.problems[0].subject, 1)
    values, c = [c.value(name) for name in NAMES], c.do(creation.finish_creation)
    assert [c.value(name) for name in NAMES] == values
    assert 40 + sum(entry.credit for entry in c.build.creation) == c.sheet.initial.left

    for _ in range(120):
        with suppress(Refused):
            before, c = c, play_a_step(random, c)
            assert before.sheet.extended(c.build).tally == c.sheet.tally
        assert not any(c.line(name).xp.overdrawn for name in NAMES)
    balances = Counter()
    for entry in c.build.history:
        balances[entry.pool] += entry.credit
        assert balances[entry.pool] >= 0
        assert pool_name(c.book, entry).endswith(" xp")
    assert balances[Pool.BONUS] == c.sheet.bonus_xp
    assert [balances[ref(name).pool] for name in NAMES] == [c.xp(name) for name in NAMES]
    assert all(
        describe_entry(c.book, e) and entry_title(c.book, e)
        for e in c.build.creation + c.build.history
    )
    assert problems_under(c.build, c.book) == price_differences(c.build, c.book) == []
