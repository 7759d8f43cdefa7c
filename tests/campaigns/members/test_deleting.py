from datetime import date

from campaigns.models.nights import CheckIn
from characters.models import Character
from rulesapp.models import Ruleset
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok, refusal, remedy


def delete(owner, character):
    confirmed = owner.get(character, "delete/").context["confirmation"]
    return owner.post(character, "delete/", confirmed=confirmed)


def test_deleting_names_what_is_lost_and_asks_again_after_a_change(db):
    ada = CharacterFactory(xp=12, background="Born on the docks")
    owner = Visitor(ada.owner)
    assert "the 12 XP that it earned its history its story" in owner.read(ada, "delete/")
    shown = owner.get(ada, "delete/").context["confirmation"]
    owner.take(ada, "Dodge")
    asked = owner.post(ada, "delete/", confirmed=shown)
    assert "has changed" in refusal(asked)
    ok(owner.post(ada, "delete/", **remedy(asked)))
    assert not Character.objects.exists()
    assert Ruleset.objects.filter(pk=ada.ruleset_id).exists()


def test_rules_that_only_it_used_go_with_it(db):
    ada = CharacterFactory()
    own = Ruleset.objects.create(game=ada.ruleset.game)
    Character.objects.update(ruleset=own)
    ok(delete(Visitor(ada.owner), ada))
    assert not Ruleset.objects.filter(pk=own.pk).exists()


def test_a_campaign_keeps_its_records_of_one_that_left(campaign, spinner, player):
    wen = CharacterFactory(campaign=campaign, owner=player.user, name="Wen", finished=True)
    CheckIn.objects.create(game=campaign.games.create(day=date(2026, 3, 7)), character=wen)
    ok(spinner.award(campaign, 3, wen))
    ok(spinner.post(wen, "staff/notes/", text="Owes Badger"))
    ok(player.post(wen, "campaign/retire/", epitaph="Gone fishing", shown="on"))
    assert "can't be deleted" in refusal(delete(player, wen))
    ok(player.post(wen, "campaign/leave/"))
    ok(delete(player, wen))
    assert (CheckIn.objects.count(), campaign.staff_notes.count()) == (1, 1)
    assert "A deleted character" in spinner.read(campaign, f"xp/{campaign.awards.get().pk}/")
    assert "Gone fishing" in spinner.read(campaign, "memorial/")


def test_deleting_a_rebuild_does_not_free_the_sheet_that_it_replaced(campaign, spinner, player):
    old = CharacterFactory(campaign=campaign, owner=player.user, xp=5)
    ok(spinner.post(old, "staff/rebuild/", reason="New rules"))
    new = old.rebuild
    player.hand_in(new)
    ok(spinner.verdict(new))
    ok(player.post(new, "campaign/leave/"))
    ok(delete(player, new))
    assert "is retired" in player.read(old)
    assert "exist twice" in refusal(spinner.post(old, "staff/retired/"))
