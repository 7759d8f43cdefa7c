import json
from zipfile import ZipFile

from campaigns.models import Dossier
from hitchpost.accounts.data.deleting import delete_account
from hitchpost.accounts.data.download import zip_of_data
from tests.factories import CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal

END, BACK = "campaign/retire/", "staff/retired/"
DEATH = {"fate": "died", "day": "2026-03-07", "epitaph": "She held the door.", "shown": "on"}


def wen_of(campaign, player, **more):
    return CharacterFactory(campaign=campaign, owner=player.user, name="Wen", xp=20, **more)


def change(visitor, character, **data):
    based_on = visitor.get(character, END).context["form"].version
    return visitor.post(character, END, **DEATH | data, based_on=based_on)


def test_members_read_the_name_the_date_and_the_epitaph_and_no_more(campaign, spinner, player):
    wen = wen_of(campaign, player, takes=["Amnesia"], concept="A forger")
    ok(spinner.hide(wen, "Programmed"))
    ok(spinner.post(wen, END, **DEATH))
    other = Visitor(MemberFactory(campaign=campaign).user)
    page = other.read(campaign, "memorial/")
    assert "Wen Died 7 March 2026 She held the door." in page
    assert not any(word in page for word in ("Programmed", "forger", "Played by", "Change"))
    Dossier.objects.update_or_create(
        campaign=campaign, character=wen, defaults={"listing": "player"}
    )
    assert f"Played by {player.user.username}" in other.read(campaign, "memorial/")
    assert "is dead" in refusal(player.tap(wen, "Dodge"))


def test_the_end_of_an_npc_is_kept_from_players_unless_staff_show_it(campaign, spinner, player):
    npc = CharacterFactory(campaign=campaign, owner=None, name="Okoro", finished=True)
    assert not spinner.get(npc, END).context["form"]["shown"].value()
    ok(spinner.post(npc, END, fate="died"))
    assert "Okoro" in spinner.read(campaign, "memorial/")
    assert "Okoro" not in player.read(campaign, "memorial/")
    ok(spinner.post(npc, "campaign/listing/", listing="name"))
    assert "Okoro Your place in it" in player.read(campaign)
    ok(change(spinner, npc))
    assert "Okoro dead" in player.read(campaign)


def test_a_player_rewords_an_epitaph_but_only_staff_undo_a_death(campaign, spinner, player):
    wen = wen_of(campaign, player)
    ok(spinner.post(wen, END, **DEATH))
    assert "Someone else changed" in refusal(player.post(wen, END, epitaph="Unseen"))
    ok(change(player, wen, fate="retired", day="2026-01-01", epitaph="Mine."))
    assert "Died 7 March 2026 Mine." in player.read(campaign, "memorial/")
    assert player.post(wen, BACK).status_code == 403
    ok(spinner.post(wen, BACK))
    assert player.load(wen).character.state_in_words == "Approved"
    assert "Nobody is remembered" in player.read(campaign, "memorial/")


def test_what_cannot_end_is_refused_with_the_reason(campaign, spinner, player):
    wen, draft = wen_of(campaign, player), CharacterFactory(campaign=campaign, owner=player.user)
    assert "Only an approved" in refusal(player.post(draft, END))
    assert "still to come" in refusal(player.post(wen, END, day="2199-01-01"))
    assert "at most 500" in refusal(player.post(wen, END, epitaph="x" * 501))
    ok(spinner.post(wen, "staff/rebuild/", reason="New rules"))
    assert "rebuild open" in refusal(player.post(wen, END))
    player.hand_in(wen.rebuild)
    ok(spinner.verdict(wen.rebuild))
    assert "A rebuild has replaced" in refusal(player.post(wen, END))
    assert not campaign.endings.exists()


def test_leaving_and_joining_again_does_not_raise_the_dead(campaign, spinner, player):
    wen = wen_of(campaign, player)
    ok(spinner.post(wen, END, **DEATH))
    ok(player.post(wen, "campaign/leave/"))
    join = f"campaign/join/{campaign.slug}/"
    assert "Wen has died in" in refusal(player.post(wen, join))
    ok(spinner.post(campaign, f"memorial/{campaign.endings.get().pk}/take-back/"))
    ok(player.post(wen, join))


def test_an_ending_is_in_its_players_data_and_goes_with_the_account(campaign, player):
    ok(player.post(wen_of(campaign, player), END, **DEATH))
    files = ZipFile(zip_of_data(player.user))
    [name] = (each for each in files.namelist() if each.endswith("memorial.json"))
    assert json.loads(files.read(name))[0]["epitaph"] == DEATH["epitaph"]
    delete_account(player.user)
    assert not campaign.endings.exists()
