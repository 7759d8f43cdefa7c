import pytest

from rulesapp.jidian.play import money
from rulesapp.jidian.play.challenges import Outcome, Verdict
from rulesapp.jidian.play.rolls import Rolls
from rulesapp.jidian.play.tally import Tally
from tests.rulesapp.jidian.play.table import minutes_after_dusk, sheet, with_mark
from tests.rulesapp.standins import refused

WHOLE = Tally(sheet("Might 3"))


@pytest.mark.parametrize(
    ("damage", "total", "bleeding", "dead"),
    [
        (4, 2, False, False),
        (5, -1, False, False),
        (6, -1, True, False),
        (11, -1, True, False),
        (12, -1, False, True),
    ],
)
def test_wounds_at_6_hits(damage, total, bleeding, dead):
    body = with_mark(WHOLE, "wound", damage).body
    assert Rolls(WHOLE.sheet, body.penalty).attribute("Smarts").total.value == total
    assert (bool(body.dies_at), body.is_dead) == (bleeding, dead)


def test_the_clock_runs_from_the_mortal_wound_until_stabilized():
    tally = with_mark(with_mark(WHOLE, "wound", 7), "wound", 1, at=minutes_after_dusk(1))
    assert with_mark(tally, "heal", 1).body.dies_at == minutes_after_dusk(4)
    assert with_mark(tally, "heal", 3).body.dies_at is None
    stable = with_mark(tally, "stabilize")
    assert stable.body.dies_at is None
    assert with_mark(
        stable, "wound", 1, at=minutes_after_dusk(30)
    ).body.dies_at == minutes_after_dusk(34)


def test_healing_stops_at_full():
    assert with_mark(with_mark(WHOLE, "wound", 2), "heal", 9).marks[-1].amount == 2


def test_subdual_runs_out_and_comes_back():
    out = with_mark(WHOLE, "subdual", 9)
    assert (out.body.subdual, out.body.is_unconscious, out.body.hits) == (0, True, 6)
    assert with_mark(out, "recover", 1).body.subdual == 1


def test_an_unhurt_character_with_no_might_or_vigor_is_not_dying():
    body = Tally(sheet("Might 0", "Vigor 0")).body
    assert not any((body.is_dead, body.is_down, body.is_unconscious, body.penalty))


@pytest.mark.parametrize(
    ("tally", "kind", "saying"),
    [
        (WHOLE, "heal", "nothing to heal"),
        (WHOLE, "recover", "nothing to recover"),
        (WHOLE, "stabilize", "no bleeding"),
        (WHOLE, "refresh", "No Hero Points have been spent"),
        (WHOLE, "pay", "$1 more than"),
        (with_mark(WHOLE, "wound", 12), "heal", "undo it"),
        (with_mark(WHOLE, "subdual", 4), "subdual", "as Hits"),
        (Tally(sheet("Dead Broke")), "income", "no money"),
    ],
)
def test_a_mark_that_cannot_be_made_says_why(tally, kind, saying):
    with refused("mark", saying):
        with_mark(tally, kind, 751)


def test_hero_points_are_refreshed_to_full():
    spent = with_mark(with_mark(Tally(sheet("Big Hero")), "hero_point"), "hero_point")
    assert (spent.hero_points, with_mark(spent, "refresh").hero_points) == (1, 3)


def test_each_months_income_is_taken_once():
    paid = with_mark(Tally(sheet("Wealthy")), "income", note="2026-03")
    assert with_mark(paid, "income", note="2026-04").purse == 3750 + 2 * 375
    with refused("mark", "already"):
        with_mark(paid, "income", note="2026-03")


def test_a_used_purse_keeps_its_start_when_wealth_changes():
    used = with_mark(WHOLE, "pay", 50)
    assert Tally(sheet("Wealthy"), used.marks).purse == 700


@pytest.mark.parametrize(
    ("verdict", "margin", "months"),
    [
        (Verdict.SUCCESS, 0, 0),
        (Verdict.FAILURE, -3, 0),
        (Verdict.CRITICAL_SUCCESS, -2, 2),
        (Verdict.CRITICAL_SUCCESS, 4, 8),
        (Verdict.CRITICAL_FAILURE, 2, -1),
    ],
)
def test_finance(verdict, margin, months):
    assert money.finance_result(Outcome(verdict, margin), 75) == months * 75
