"""What a process has kept finds just what a fresh reading finds, after each kind of change."""

from datetime import timedelta
from urllib.parse import unquote

from campaigns.purses.staff_changes import Gift, Payment, give_things, pay_and_fine
from campaigns.search import index
from campaigns.search.passages import Kind
from campaigns.search.sources import shelves_for
from characters.forms import fingerprint
from tests.campaigns.downtime import playing
from tests.campaigns.rules.changing import brew
from tests.campaigns.rumours.test_rumours import send
from tests.campaigns.search.test_search import results
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok, words


def write_background(player, character, text):
    character.refresh_from_db()
    based_on = fingerprint(character.background)
    ok(player.post(character, "story/", part="background", text=text, based_on=based_on))


def searchable(campaign, user):
    member = campaign.members.get(user=user)
    readable = list(shelves_for(member))
    return [(each.words, [(s.label, s.items) for s in each.shelves]) for each in readable]


def changes(campaign, staff):
    """Make one change at a time, and yield its name."""
    ada = CharacterFactory(campaign=campaign, name="Ada", takes=["Amnesia", "Voice"], xp=20)
    player, downtime = Visitor(ada.owner), playing.open_downtime(campaign)
    yield "a new character"
    write_background(player, ada, "Fled")
    yield "a story"
    player.take(ada, "Contacts: Badger")
    yield "a request"
    ok(staff.hide(ada, "Enemy: Okoro"))
    yield "a secret"
    ok(player.post(ada, "comment/", text="Well?"))
    yield "a comment"
    brew(campaign, {"boon": {"voice": {"name": "Song"}}})
    yield "homebrew"
    pay_and_fine([Payment(ada.pk, 5, "Wages")])
    yield "a payment"
    give_things([Gift(ada.pk, "Lamp")])
    yield "an item"
    action, other = (playing.act(player, ada, downtime, text=text) for text in ("Dig", "Ask"))
    yield "actions"
    ok(playing.change(player, action, text="Dive"))
    yield "a changed action"
    ok(playing.send(player, other, "withdraw/"))
    yield "a withdrawn action"
    playing.answer(staff, action, "Whitefall", xp=1)
    yield "a draft"
    playing.pass_the_deadline(downtime)
    playing.release(staff, downtime)
    yield "a release"
    ok(player.post(ada, "story/", part="name", text="Ida", based_on=fingerprint("Ada")))
    yield "a new name"
    rumour = send(staff, campaign)
    yield "a rumour"
    ok(staff.post(rumour, "take-back/"))
    yield "a rumour taken back"
    ok(staff.post(ada, "staff/notes/", text="Lantern"))
    yield "a note"
    note = campaign.staff_notes.get()
    based_on = staff.get(note, "edit/").context["form"].version
    ok(staff.post(note, "edit/", text="Lamp", based_on=based_on))
    yield "a changed note"
    ok(staff.post(ada, "campaign/retire/", epitaph="Gone", fate="died"))
    yield "a death"
    ok(player.post(ada, "campaign/leave/"))
    yield "leaving"


def test_the_index_agrees_with_a_fresh_one_after_every_change(campaign, spinner, monkeypatch):
    before = searchable(campaign, spinner.user)
    for change in changes(campaign, spinner):
        kept = searchable(campaign, spinner.user)
        with monkeypatch.context() as patch:
            patch.setattr(index, "_indexes", {})
            assert kept == searchable(campaign, spinner.user), change
        assert kept != before, change
        before = kept


def test_each_kind_of_result_links_to_a_page_that_shows_it(campaign, spinner):
    takes = ["Amnesia", "Contacts: Zebra keeper"]
    ada = CharacterFactory(campaign=campaign, name="Zebra Ada", takes=takes, xp=5)
    player, downtime = Visitor(ada.owner), playing.open_downtime(campaign)
    campaign.members.filter(user=ada.owner).update(name="Zebra Sam")
    campaign.dossiers.update_or_create(character=ada, defaults={"listing": "name"})
    write_background(player, ada, "A *zebra* farm")
    ok(spinner.hide(ada, "Enemy: Zebra thief"))
    ok(spinner.post(ada, "staff/notes/", text="Zebra plot"))
    ok(spinner.post(ada, "comment/", text="Zebra remark"))
    ok(spinner.award(campaign, 1, ada, reason="Zebra hunt"))
    playing.act(player, ada, downtime, text="Zebra ride")
    send(spinner, campaign, text="Zebra sighted")
    # These push the first of each onto a second page.
    give_things([Gift(ada.pk, name) for name in ("Zebra hide", *"abcdefghijklmnop")])
    pay_and_fine([Payment(ada.pk, 1, why) for why in ("Zebra feed", *"abcdefghijklmnop")])
    day = campaign.ruleset.today() + timedelta(days=3)
    campaign.games.create(day=day, title="Zebra night", notes="Zebra masks")
    campaign.endings.create(name="Bo", fate="died", day=day, shown=True, epitaph="Zebra kick")
    for_staff = {Kind.PLAYERS, Kind.NOTES, Kind.SECRETS}
    for visitor, kinds in ((spinner, set(Kind)), (player, set(Kind) - for_staff)):
        found = [r for page in (1, 2) for r in results(visitor, campaign, "zebra", page=page)]
        assert {result.passage.kind for result in found} == kinds
        for url in {result.url for result in found}:
            address, _, quoted = url.partition(":~:text=")
            assert unquote(quoted) in words(ok(visitor.client.get(address))), url


def test_the_campaigns_searched_longest_ago_are_let_go_to_stay_within_memory(db, monkeypatch):
    first, second, third = campaigns = CampaignFactory.create_batch(3)
    for campaign in campaigns:
        CharacterFactory(campaign=campaign, background="Zebra " * 3000)

    def search(campaign):
        assert results(Visitor(campaign.spinner), campaign, "zebra")
        return index.index_of(campaign)

    kept = search(first)
    monkeypatch.setattr(index, "MOST_BYTES", 2.5 * kept.size)
    let_go = search(second)
    assert search(first) is kept
    search(third)
    assert index.index_of(first) is kept
    assert index.index_of(second) is not let_go
    monkeypatch.setattr(index, "MOST_BYTES", 0)
    assert search(first) is search(first)
