import pytest
from django.test import Client

from campaigns.in_play import played_ids
from campaigns.models import Campaign, Dossier, Role
from characters.models import Character, State
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, ok, refusal, words

pytestmark = pytest.mark.django_db


def change(visitor, campaign, user, what):
    return visitor.post(campaign, f"people/{campaign.members.get(user=user).pk}/", change=what)


def roles(campaign):
    return dict(campaign.members.values_list("user", "role"))


def test_anyone_can_found_a_campaign_and_each_gets_its_own_address():
    founder = Visitor(UserFactory())
    for name in ("Dock Nine", "dock nine!", "急電站", "New"):
        data = {"name": name, "known_as": "Imre", "game": "ji-dian-station"}
        ok(founder.client.post("/campaigns/new/", data))
    slugs = set(Campaign.objects.values_list("slug", flat=True))
    assert slugs == {"dock-nine", "dock-nine-2", "campaign", "new-2"}


def test_an_invitation_works_until_it_is_revoked(campaign, spinner):
    link = f"/campaigns/join/{campaign.invite_code}/"
    page = spinner.get(campaign, "people/").text
    assert link in page
    assert 'class="qr"' in page
    assert "Sign up" in words(Client().get(link))
    newcomer = Visitor(UserFactory())
    ok(newcomer.client.post(link, {"known_as": "Bea"}))
    assert campaign.members.get(name="Bea").role == Role.PLAYER

    ok(spinner.post(campaign, "people/invitation/", revoke=1))
    late = Visitor(UserFactory()).client.post(link, {"known_as": "Late"})
    assert (late.status_code, campaign.members.count()) == (404, 2)


def test_the_last_owner_cannot_go_without_handing_over(campaign, spinner, player):
    assert "only Owner" in refusal(spinner.post(campaign, "leave/"))
    for what in ("player", "door", "staff", "remove", "hand-over"):
        assert "only Owner" in refusal(change(spinner, campaign, spinner.user, what))
    ok(change(spinner, campaign, player.user, "hand-over"))
    assert roles(campaign) == {spinner.user.pk: Role.PLAYER, player.user.pk: Role.OWNER}
    ok(spinner.post(campaign, "leave/"))
    assert roles(campaign) == {player.user.pk: Role.OWNER}


def test_a_removed_player_keeps_their_character_and_staff_lose_sight_of_it(
    campaign, spinner, player
):
    character = CharacterFactory(campaign=campaign, owner=player.user, xp=10)
    player.take(character, "Dodge", "Contacts: A clerk")
    ok(change(spinner, campaign, player.user, "remove"))
    xp = player.sheet(character).xp
    assert (player.level(character, "Dodge"), xp.unspent, xp.reserved) == (1, 9, 0)
    assert (spinner.get(character).status_code, player.get(campaign).status_code) == (404, 404)


@pytest.mark.parametrize(
    ("listing", "shown"), [("hidden", 0), ("name", 1), ("concept", 2), ("player", 3)]
)
def test_the_cast_list_shows_as_much_as_the_owner_chooses(campaign, player, listing, shown):
    owner = MemberFactory(campaign=campaign, name="Bea Berg").user
    character = CharacterFactory(campaign=campaign, owner=owner, name="Ada", concept="A surgeon")
    ok(Visitor(owner).post(character, "campaign/listing/", listing=listing))
    page, facts = player.read(campaign), ["Ada", "A surgeon", "Bea Berg"]
    assert [fact for fact in facts if fact in page] == facts[:shown]


def test_a_character_that_joins_is_a_draft_under_the_campaigns_rules():
    campaign = CampaignFactory(house_rules={"starting_cp": 45})
    player = Visitor(MemberFactory(campaign=campaign).user)
    character = CharacterFactory(owner=player.user, takes=["Curious"], finished=True)
    assert "3 CP over budget" in player.read(character, "campaign/")
    ok(player.post(character, f"campaign/join/{campaign.slug}/"))
    loaded = player.load(character)
    assert (loaded.character.state, loaded.sheet.cp.left) == (State.DRAFT, -3)
    assert [entry.key for entry in loaded.build.waiting] == ["curious"]


@pytest.fixture
def applicant(campaign, player):
    character = CharacterFactory(owner=player.user, xp=20)
    player.take(character, "Dodge")
    ok(player.post(character, f"campaign/join/{campaign.slug}/"))
    return character


def test_a_character_with_xp_comes_in_when_staff_accept_its_history(
    campaign, spinner, player, applicant
):
    assert "accept its history" in refusal(player.tap(applicant, "Stealth"))
    assert "20 XP awarded, 1 spent and 19 unspent" in spinner.read(campaign, "desk/")
    ok(spinner.verdict(applicant))
    player.take(applicant, "Stealth")
    assert player.sheet(applicant).xp.unspent == 18


def test_a_character_that_is_turned_away_is_whole_and_told_why(spinner, player, applicant):
    ok(spinner.verdict(applicant, "decline", text="Everyone starts fresh."))
    assert "Everyone starts fresh." in player.read(applicant, "build/review/")
    assert (player.sheet(applicant).xp.unspent, spinner.get(applicant).status_code) == (19, 404)


def test_staff_type_in_a_veteran_and_hand_it_over_by_a_claim_link(campaign, spinner):
    ok(spinner.post(campaign, "npcs/new/", start="blank", name="Old Hand"))
    veteran = Character.objects.get(owner=None)
    spinner.take(veteran, "Curious")
    ok(spinner.post(veteran, "staff/opening-pool/", amount=45))
    spinner.take(veteran, "Might 3", "Might 4", at="spend/attributes/")
    spinner.hand_in(veteran)
    ok(spinner.post(veteran, "staff/claim-link/"))

    link = f"/campaigns/claim/{Dossier.objects.get().claim_code}/"
    first, second = Visitor(UserFactory()), Visitor(UserFactory())
    ok(first.client.post(link, {"known_as": "Bea"}))
    assert second.client.post(link, {"known_as": "Cy"}).status_code == 404
    loaded = first.load(veteran)
    assert (loaded.character.state, loaded.sheet.xp.unspent) == (State.APPROVED, 10)
    assert veteran.pk in played_ids(campaign)


def test_staff_see_what_a_returning_character_did_while_away(campaign, spinner, player):
    character = CharacterFactory(campaign=campaign, owner=player.user, takes=["Stealth"], xp=5)
    ok(player.post(character, "campaign/leave/"))
    player.take(character, "Contacts: The governor")
    ok(player.post(character, f"campaign/join/{campaign.slug}/"))
    desk = spinner.read(campaign, "desk/")
    assert "History: Bought Contacts (The governor)" in desk
    assert "Stealth" not in desk
