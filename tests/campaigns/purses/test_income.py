from datetime import UTC, datetime, time

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.purses import income
from characters.models import Character
from characters.purse.months import first_of_month
from tests.campaigns.purses.steps import approved, balances, loaded, reverse
from tests.factories import CharacterFactory
from tests.visitors import ok


def ago(*, months):
    """Return the middle of an earlier month."""
    day = first_of_month(timezone.localdate(), months_on=-months).replace(day=15)
    return datetime.combine(day, time.min, UTC)


def pay_due(*characters, since=None):
    Character.objects.filter(pk__in=[each.pk for each in characters]).update(
        income_settled_at=since
    )
    income.pay_income_due()


def months_paid(character):
    return list(character.marks.filter(kind="income").values_list("note", flat=True))


def notes(*months):
    return [f"{ago(months=back):%Y-%m}" for back in months]


def test_it_is_paid_at_midnight_in_the_campaigns_zone(campaign, ada, monkeypatch):
    campaign.ruleset.set_time_zone("America/Los_Angeles")
    Character.objects.update(income_settled_at=datetime(2031, 2, 10, tzinfo=UTC))
    for hour, minute, paid in ((7, 59, []), (8, 0, ["2031-03"]), (8, 1, ["2031-03"])):
        moment = datetime(2031, 3, 1, hour, minute, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda moment=moment: moment)
        income.pay_income_due()
        assert months_paid(ada) == paid
    assert campaign.news.get().words == "Ada Quill got $75 of income for March."


def test_months_slept_through_are_paid_once_at_each_days_wealth(campaign, spinner):
    ada = approved(campaign, "Ada", xp=20)
    ada.marks.create(position=1, kind="income", amount=75, note=notes(2)[0])
    ada.player.take(ada, "Wealthy", at="build/boons/")
    ada.entries.update(made_at=ago(months=1))
    pay_due(ada, since=ago(months=3))
    assert (months_paid(ada), balances(ada)) == (notes(2, 1, 0), [750 + 75 + 75 + 375])
    ok(reverse(spinner, ada))
    pay_due()
    assert balances(ada) == [900]


def test_only_players_characters_in_play_earn_and_only_from_approval(campaign, spinner, ada):
    npc, unclaimed = (approved(campaign, name, owner=None) for name in ("N", "U"))
    campaign.slips.create(character=unclaimed)
    late, loner = approved(campaign, "Late", finished=False), CharacterFactory(finished=True)
    ok(ada.player.post(ada, "archive/"))
    pay_due(ada, npc, unclaimed, late, loner, since=ago(months=2))
    late.player.hand_in(late)
    ok(spinner.verdict(late))
    ok(ada.player.post(ada, "bring-back/"))
    campaign.slips.create(character=npc)
    pay_due()
    assert balances(unclaimed, ada, npc, late, loner) == [900, 750, 750, 750, 750]


def test_a_month_that_begins_during_a_pause_is_never_paid(campaign, spinner, ada):
    ok(spinner.post(campaign, "money/pause/"))
    assert "have paused income" in ada.player.read(ada, "purse/")
    campaign.income_pauses.update(began=ago(months=2))
    ok(spinner.post(campaign, "money/pause/", resume=1))
    pay_due(ada, since=ago(months=3))
    assert months_paid(ada) == notes(2)
    assert "Next income: $75 on 1 " in ada.player.read(ada, "purse/")


def test_what_another_server_has_worked_out_too_is_paid_once(campaign, ada):
    Character.objects.update(income_settled_at=ago(months=1))
    now = timezone.now()
    owed = income.work_out_owed(campaign, [loaded(ada)], now)
    for _ in range(2):
        income.pay_owed(campaign, owed, now)
    assert list(ada.marks.values_list("kind", flat=True)) == ["opening", "income"]


def test_its_queries_do_not_grow_with_the_cast(campaign):
    def queries(count):
        cast = CharacterFactory.create_batch(count, campaign=campaign, finished=True)
        with CaptureQueriesContext(connection) as made:
            pay_due(*cast, since=ago(months=1))
        return len(made)

    assert queries(1) == queries(4)
