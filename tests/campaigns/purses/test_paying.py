from datetime import timedelta

from django.db.models import F

from campaigns.models import Dossier
from characters.paper.codes import paper_code, paper_path
from tests.campaigns.purses.steps import (
    approved,
    balances,
    ledger,
    loaded,
    pay,
    reverse,
    staff_pay,
    undo,
)
from tests.factories import CampaignFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, ok, refusal, remedy, words


def test_a_payment_changes_both_sides_tells_the_payee_and_outdates_no_paper(campaign, ada, bo):
    code, seen = paper_code(loaded(bo)), bo.player.load(bo).revision
    ok(pay(ada, bo, 50, note="Noodles"))
    assert balances(ada, bo) == [700, 800]
    page = bo.player.read(bo, "purse/")
    assert "From Ada Quill" in page
    assert "Noodles +$50 leaves $800" in page
    assert campaign.news.get(character=bo).words == "Ada Quill paid Bo Marsh $50: Noodles"
    assert "Purse $800" in words(bo.player.poll(bo, "", seen))
    assert paper_code(loaded(bo)) == code


def test_a_refused_payment_changes_nothing(campaign, spinner, ada, bo):
    draft, abroad = approved(campaign, "Cy", finished=False), approved(CampaignFactory(), "Di")
    assert "$1 more than the purse holds" in refusal(pay(ada, bo, 751))
    assert "greater than or equal to 1" in refusal(pay(ada, bo, -5))
    assert "until Cy is approved" in refusal(pay(draft, bo, 1))
    assert len({refusal(pay(ada, other, 1)) for other in (ada, draft, abroad)}) == 1
    assert pay(ada, bo, 1, by=spinner).status_code == 403
    assert balances(ada, bo, draft, abroad) == [750] * 4


def test_only_staff_reverse_a_payment_and_they_are_asked_before_it_leaves_a_debt(spinner, ada, bo):
    ok(pay(ada, bo, 100))
    mark = ada.marks.last()
    assert all("Only a Yarn Spinner" in refusal(undo(each)) for each in (ada, bo))
    assert reverse(ada.player, ada).status_code == 403
    ok(bo.player.post(bo, "play/mark/", kind="pay", amount=800))
    asked = reverse(spinner, ada)
    assert "Bo Marsh $50 in debt" in refusal(asked)
    for _ in range(2):
        ok(reverse(spinner, ada, mark, **remedy(asked)))
    assert balances(ada, bo) == [750, -50]
    assert ledger(ada) == [
        ("Reversed by staff: To Bo Marsh", 100, 750),
        ("To Bo Marsh", -100, 650),
        ("Began with", 750, 750),
    ]


def test_a_fine_may_leave_a_debt_and_its_player_cannot_undo_it(campaign, spinner, ada, bo):
    ok(staff_pay(spinner, campaign, -800, ada))
    refusal(undo(ada))
    refusal(pay(ada, bo, 1))
    assert balances(ada) == [-50]
    ok(reverse(spinner, ada))
    assert balances(ada) == [750]


def test_own_spending_can_be_undone_only_at_once(ada):
    for minutes, status in ((9, 200), (11, 422)):
        ok(ada.player.post(ada, "play/mark/", kind="pay", amount=5))
        ada.marks.update(made_at=F("made_at") - timedelta(minutes=minutes))
        assert undo(ada).status_code == status
    assert balances(ada) == [745]


def test_staff_pay_everyone_after_a_question_but_not_themselves(campaign, spinner, ada, bo):
    MemberFactory(campaign=campaign, staff=True)
    own, npc = approved(campaign, "Own", owner=spinner.user), approved(campaign, "N", owner=None)
    unclaimed = approved(campaign, "Una", owner=None)
    campaign.slips.create(character=unclaimed, player_name=spinner.user.username)
    asked = staff_pay(spinner, campaign, 10, whom="everyone")
    assert "Pay 2 characters $10 each? " in refusal(asked)
    ok(staff_pay(spinner, campaign, 10, whom="everyone", **remedy(asked)))
    assert "your own character" in refusal(staff_pay(spinner, campaign, 10, own))
    assert "your own character" in refusal(pay(npc, own, 10, by=spinner))
    ok(pay(own, ada, 1))
    assert "your own character" in refusal(reverse(spinner, ada))
    assert balances(ada, bo, own, npc, unclaimed) == [761, 760, 749, 750, 750]


def test_only_names_that_a_player_may_know_are_found(campaign, spinner, ada, bo):
    def names(typed=""):
        return [each.name for each in ada.player.get(ada, "purse/", name=typed).context["names"]]

    npc = approved(campaign, "A stranger", owner=None)
    assert names() == names("Bo Marsh") == []
    Dossier.objects.create(campaign=campaign, character=bo, listing="name")
    assert (names("Bo Marhs"), names(bo.owner.username)) == (["Bo Marsh"], [])
    assert "A fence" not in ada.player.read(ada, "purse/")
    ok(pay(npc, ada, 5, by=spinner))
    assert names() == ["A stranger", "Bo Marsh"]
    campaign.characters.filter(pk=npc.pk).update(name="Marshal Okoro")
    assert names() == ["Bo Marsh"]


def test_a_sheets_code_leads_another_player_to_paying_and_shows_only_a_name(campaign, ada, bo):
    printed = paper_path(bo.pk, paper_code(loaded(bo)))
    ok(bo.player.post(bo, "play/mark/", kind="pay", amount=13))
    page = words(ada.player.client.get(printed, follow=True))
    assert "Pay Bo Marsh" in page
    assert not any(secret in page for secret in ("A fence", "737", bo.owner.username, "paper"))
    assert Visitor(UserFactory()).client.get(printed).status_code == 404
    assert "paper is current" in words(bo.player.client.get(printed))
