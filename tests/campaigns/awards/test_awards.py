from uuid import uuid4

from campaigns.awards.giving import Shares
from campaigns.models import Award
from tests.campaigns.nights.steps import check_in, confirm, preview_award
from tests.factories import CampaignFactory, CharacterFactory
from tests.rulesapp.standins import refused
from tests.visitors import Visitor, ok, refusal, remedy, words


def unspent(spinner, *characters):
    return [spinner.sheet(character).xp.unspent for character in characters]


def test_the_form_shows_who_would_lose_what_before_anything_is_saved(campaign, spinner):
    rich, poor = (CharacterFactory(campaign=campaign, xp=n, name=f"Has {n}") for n in (29, 1))
    key = uuid4()
    stopped = spinner.award(campaign, 3, rich, poor)
    assert "Has 29 has 29, and would lose 2 of 3" in words(stopped)
    assert (unspent(spinner, rich, poor), Award.objects.count()) == ([29, 1], 0)

    confirmed = stopped.context["form"].confirmation
    for _ in range(2):
        ok(spinner.award(campaign, 3, rich, poor, once=key, confirmed=confirmed))
    assert unspent(spinner, rich, poor) == [30, 4]
    assert spinner.sheet(rich).xp.forfeited == 2


def test_a_confirmation_covers_only_the_losses_shown(campaign, spinner):
    character = CharacterFactory(campaign=campaign, xp=28)
    confirmed = spinner.award(campaign, 3, character).context["form"].confirmation
    ok(spinner.award(campaign, 2, character))
    assert "would lose 3 of 3" in words(spinner.award(campaign, 3, character, confirmed=confirmed))


def test_a_bad_award_keeps_what_was_typed_and_ticked(campaign, spinner):
    character = CharacterFactory(campaign=campaign)
    page = spinner.award(campaign, -3, character, reason="The heist").text
    assert "greater than or equal to 1" in page
    assert 'value="The heist"' in page
    assert f'value="{character.pk}" checked' in page


def test_another_campaigns_character_cannot_be_awarded(campaign, spinner):
    stranger = CharacterFactory(campaign=CampaignFactory(), finished=True)
    assert "retired or left" in words(spinner.award(campaign, 3, stranger))
    assert not Award.objects.exists()


def test_a_character_that_retires_just_before_the_award_stops_it(campaign, spinner):
    staying, going = CharacterFactory.create_batch(2, campaign=campaign, finished=True)
    ok(Visitor(going.owner).post(going, "campaign/retire/"))
    with refused("changed", "just retired or left"):
        Shares(campaign, {staying.pk: 3, going.pk: 3}, by=spinner.user).load()


def test_a_draft_earns_xp_to_spend_after_approval(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user)
    ok(spinner.award(campaign, 3, character))
    assert "once creation has ended" in refusal(player.tap(character, "Dodge", at="spend/skills/"))
    player.hand_in(character)
    ok(spinner.verdict(character))
    player.take(character, "Dodge")
    assert unspent(spinner, character) == [2]


def test_reversing_a_whole_award_lists_those_who_have_spent_it(campaign, spinner):
    saver, spender = (CharacterFactory(campaign=campaign, finished=True, name=n) for n in "AB")
    ok(spinner.award(campaign, 3, saver, spender))
    Visitor(spender.owner).take(spender, "Dodge")
    page = f"xp/{Award.objects.get().pk}/"
    assert "B. That XP has been spent on “Raised Dodge to 1”" in spinner.read(campaign, page)
    for _ in range(2):
        ok(spinner.post(campaign, f"{page}reverse/", reason="Wrong night"))
    assert unspent(spinner, saver, spender) == [0, 2]


def test_reversing_a_whole_award_names_whoever_has_left(campaign, spinner):
    here, gone = (CharacterFactory(campaign=campaign, finished=True, name=n) for n in "AB")
    ok(spinner.award(campaign, 3, here, gone))
    ok(Visitor(gone.owner).post(gone, "campaign/leave/"))
    page = f"xp/{Award.objects.get().pk}/"
    assert "These would keep it: B. It has left the campaign" in spinner.read(campaign, page)
    ok(spinner.post(campaign, f"{page}reverse/", reason="Wrong night"))
    after = spinner.read(campaign, page)
    assert "The award is reversed, except for B." in after
    assert "B. It has left the campaign" in after
    assert unspent(spinner, here) + unspent(Visitor(gone.owner), gone) == [0, 3]


def test_an_award_cut_by_the_cap_shows_what_was_kept_and_lost(campaign, spinner):
    ada = CharacterFactory(campaign=campaign, xp=9)
    game = campaign.games.create(day=campaign.ruleset.today())
    check_in(spinner, game, ada)
    previewed = preview_award(spinner, game, {ada: 47})
    assert "loses 29 of 50 9 +21 30" in words(previewed)
    confirm(spinner, previewed)
    assert "21 kept, 29 lost to the cap +21 XP" in spinner.read(game)
    page = f"xp/{Award.objects.get().pk}/"
    assert "50 30 21 kept, 29 lost to the cap" in spinner.read(campaign, page)
    assert "Take back 21 XP from 1 character" in spinner.read(campaign, page)
    ok(spinner.post(campaign, f"{page}reverse/", reason="A slip"))
    assert "reversed: 21 taken back" in spinner.read(campaign, page)
    history = spinner.read(ada, "history/")
    assert "9 of 30 XP unspent . Awarded 9." in history
    assert "Award reversed, taking back 21 XP" in history


def test_staff_grant_and_revoke_with_a_reason(campaign, spinner):
    character = CharacterFactory(campaign=campaign, finished=True)

    def after(text):
        spinner.take(character, text, at="adjust/boons/", reason="A training montage")
        stats = spinner.sheet(character).stats
        return stats.initiative.value, stats.dodge.value, unspent(spinner, character)

    assert "reason" in refusal(spinner.tap(character, "Combat Reflexes", at="adjust/boons/"))
    assert after("Combat Reflexes") == (9, 3, [0])
    assert after("Combat Reflexes 0") == (8, 2, [0])
    history = Visitor(character.owner).read(character, "history/")
    assert "Revoked Combat Reflexes A training montage" in history


def test_a_reversal_that_something_depends_on_says_what(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user, xp=10)
    player.take(character, "Computer Operations", "Computer Hacking")

    def reverse(name):
        entry = spinner.entry(character, name)
        return spinner.post(character, f"history/{entry.id}/reverse/", reason="A slip")

    assert "Computer Hacking needs" in refusal(reverse("Computer Operations"))
    ok(reverse("Computer Hacking"))
    ok(reverse("Computer Operations"))
    assert unspent(spinner, character) == [10]


def test_a_refund_that_the_cap_would_take_is_confirmed_first(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user, xp=30)
    player.take(character, "Might 3")
    ok(spinner.award(campaign, 10, character))
    url = f"history/{spinner.entry(character, 'Might').id}/reverse/"
    asked = spinner.post(character, url, reason="A slip")
    assert "10 XP would be lost" in refusal(asked)
    assert spinner.level(character, "Might") == 3
    ok(spinner.post(character, url, reason="A slip", **remedy(asked)))
    assert (spinner.level(character, "Might"), unspent(spinner, character)) == (2, [30])


def test_both_sides_are_warned_of_what_the_cap_takes_of_a_pool(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user)
    ok(spinner.post(character, "staff/opening-pool/", amount=80))
    assert "the cap would take 50" in player.read(character, "build/review/")
    player.hand_in(character)
    assert "50 XP would be lost" in refusal(spinner.verdict(character))
    ok(spinner.verdict(character, **remedy(spinner.verdict(character))))
    assert unspent(spinner, character) == [30]


def test_an_award_never_locks_a_veteran_out_of_their_draft(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user)
    ok(spinner.post(character, "staff/opening-pool/", amount=10))
    player.take(character, "Dodge", at="spend/skills/")
    ok(spinner.award(campaign, 3, character))
    ok(player.post(character, f"history/{player.entry(character, 'Dodge').id}/undo/"))
    player.take(character, "Might 3")
    assert player.sheet(character).xp.opening == 10


def test_an_award_of_several_pages_says_how_many_had_it(campaign, spinner, monkeypatch):
    monkeypatch.setattr("campaigns.awards.views.RECIPIENTS_ON_A_PAGE", 2)
    ok(spinner.award(campaign, 3, *CharacterFactory.create_batch(3, campaign=campaign)))
    assert "To 3 characters on" in spinner.read(campaign, f"xp/{Award.objects.get().pk}/")
