"""In a campaign, no route lets a player make money from nothing."""

from django.utils import timezone

from characters.models import Character
from tests.campaigns.purses.steps import (
    GUN,
    add,
    approved,
    balances,
    decide,
    ledger,
    pay,
    reverse,
    staff_pay,
    undo,
)
from tests.campaigns.purses.test_income import ago, pay_due
from tests.characters.transfer.files import export_file, import_file
from tests.visitors import ok, refusal


def move(character, campaign=None):
    path = f"campaign/join/{campaign.slug}/" if campaign else "campaign/leave/"
    ok(character.player.post(character, path))


def test_a_player_cannot_mark_money_coming_in(spinner, ada):
    for sent in (
        {"kind": "receive", "amount": 5},
        {"kind": "finance", "verdict": "success", "margin": 9},
        {"kind": "income", "note": f"{timezone.localdate():%Y-%m}"},
    ):
        assert "In a campaign" in refusal(ada.player.post(ada, "play/mark/", **sent))
    ok(spinner.post(ada, "play/mark/", kind="finance", verdict="success", margin=1))
    assert balances(ada) == [825]


def test_wealth_bought_in_play_raises_no_purse_and_stays_once_it_has_paid(campaign, spinner):
    ada = approved(campaign, "Ada", xp=20)

    def buy():
        ada.player.take(ada, "Wealthy", at="build/boons/")
        return f"history/{ada.player.entry(ada, 'Wealthy').id}/undo/"

    taking_back = buy()
    assert balances(ada) == [750]
    ok(ada.player.post(ada, taking_back))
    taking_back = buy()
    ada.entries.update(made_at=ago(months=1))
    pay_due(ada, since=ago(months=1))
    assert "already raised an income" in refusal(ada.player.post(ada, taking_back))
    assert balances(ada) == [750 + 375]


def test_leaving_and_coming_back_brings_no_money_and_sheds_no_fine(campaign, spinner):
    ada = approved(campaign, "Ada", takes=["Wealthy"])
    ok(ada.player.post(ada, "play/mark/", kind="pay", amount=1))
    ok(staff_pay(spinner, campaign, -99, ada))
    move(ada)
    refusal(undo(ada))
    ok(ada.player.post(ada, "play/mark/", kind="receive", amount=1_000_000))
    move(ada, campaign)
    assert balances(ada) == [3650]
    ada.player.take(ada, "Wealthy 0", at="build/boons/")
    ada.player.hand_in(ada)
    ok(spinner.verdict(ada))
    assert balances(ada) == [650]


def test_a_file_keeps_its_ledger_but_staff_are_shown_what_would_join(campaign, spinner, bo):
    ada = approved(campaign, "Ada", xp=1)
    ok(pay(bo, ada, 700, note="A loan"))
    copy = import_file(ada.player, export_file(ada.player, ada))
    assert ledger(copy) == ledger(ada)
    copy.player = ada.player
    move(copy, campaign)
    refusal(pay(copy, bo, 1))
    assert "Its purse holds $1,450" in spinner.read(campaign, "desk/")


def test_a_rebuild_takes_over_the_purse_and_the_kit_and_nothing_is_doubled(spinner, ada, bo):
    ok(pay(bo, ada, 50))
    ok(decide(spinner, add(ada, GUN)))
    add(ada, GUN | {"name": "Waits"})
    add(ada, {"kind": "thing", "name": "Rope"})
    ok(spinner.post(ada, "staff/rebuild/", reason="A fresh start"))
    new = Character.objects.get(rebuild_of=ada)
    refusal(pay(new, bo, 1, by=ada.player))
    ada.player.take(new, "Wealthy", at="build/boons/")
    ada.player.hand_in(new)
    Character.objects.filter(pk=ada.pk).update(income_settled_at=ago(months=1))
    ok(spinner.verdict(new))
    assert (balances(ada, new), ada.kit.count()) == ([0, 800], 0)
    assert [(str(row), row.counts) for row in new.kit.all()] == [
        ("Bess", True),
        ("Waits", False),
        ("Rope", True),
    ]
    ok(reverse(spinner, bo))
    assert balances(ada, new, bo) == [0, 750, 750]
    pay_due()
    assert new.marks.filter(kind="income").count() == 1
    assert str(new.pk) in bo.player.get(ada, "check/")["Location"]


def test_a_rebuild_that_lists_one_of_several_alike_gets_the_rest(spinner, ada):
    flare = {"kind": "thing", "name": "Flare"}
    for _ in range(3):
        add(ada, flare)
    ok(spinner.post(ada, "staff/rebuild/", reason="A fresh start"))
    new = Character.objects.get(rebuild_of=ada)
    add(new, flare, by=ada.player)
    ada.player.hand_in(new)
    ok(spinner.verdict(new))
    assert list(map(str, new.kit.all())) == ["Flare"] * 3
