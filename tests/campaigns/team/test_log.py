from uuid import uuid4

from campaigns.team.views import LINES_ON_A_PAGE
from campaigns.team.wording import WORDINGS
from hitchpost.accounts.data.deleting import delete_account
from tests.campaigns.nights.steps import check_in, confirm, preview_award
from tests.campaigns.percentile.test_table import roll_unseen
from tests.campaigns.team.steps import read_log, set_role
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PercentileCharacterFactory,
)
from tests.visitors import Visitor, ok, refusal


def test_it_says_who_did_what_newest_first(campaign, game, spinner, colleague):
    bea = MemberFactory(campaign=campaign, name="Bea {player}")
    wen = CharacterFactory(campaign=campaign, name="Wen <i>", finished=True)
    ok(set_role(spinner, bea, "door"))
    check_in(Visitor(bea.user), game, wen)
    ok(confirm(colleague, preview_award(colleague, game, {wen: 0})))
    log = read_log(spinner, campaign)
    lines = [
        "Noor gave a game's award · Lights out: 3 XP to 1 character",
        "Bea {player} checked in Wen <i> · Lights out",
        "changed the role of Bea {player} · Door",
    ]
    assert sorted(lines, key=log.index) == lines
    assert campaign.staff_actions.count() == 3


def test_refusals_repeats_and_play_of_ones_own_add_no_line(campaign, spinner):
    own = CharacterFactory(campaign=campaign, owner=spinner.user)
    npc = CharacterFactory(campaign=campaign, owner=None)
    spinner.take(own, "Dodge 1")
    refusal(spinner.post(npc, "staff/notes/", text=""))
    assert not campaign.staff_actions.exists()
    key = uuid4()
    for level in (1, 2):
        ok(spinner.post(npc, "staff/notes/", text="Sent twice", once=key))
        spinner.take(npc, f"Dodge {level}")
    assert campaign.staff_actions.count() == 2


def test_a_route_without_words_is_still_recorded_and_kept_secret(campaign, spinner, monkeypatch):
    monkeypatch.delitem(WORDINGS, "campaign_character:add_note")
    ok(spinner.post(CharacterFactory(campaign=campaign, name="Wen"), "staff/notes/", text="Hm"))
    assert "made a change to Wen" in read_log(spinner, campaign)
    assert campaign.staff_actions.get().is_secret


def test_it_keeps_from_staff_the_secrets_of_their_own_character(campaign, spinner, colleague):
    wen = CharacterFactory(campaign=campaign, owner=None, name="Wen", takes=["Amnesia"], xp=1)
    ok(spinner.hide(wen, "Programmed"))
    campaign.characters.update(owner=colleague.user)
    ok(spinner.post(wen, "staff/notes/", text="Okoro is after her"))
    ok(spinner.post(wen, f"staff/secrets/{spinner.load(wen).hidden[0].id}/"))
    assert "gave Wen a secret" in read_log(spinner, campaign)
    assert colleague.get(campaign, "team/log/").context["page"].paginator.count == 0


def test_a_gm_who_plays_is_not_told_of_an_unseen_roll(db):
    campaign = CampaignFactory(game="percentile")
    playing = Visitor(MemberFactory(campaign=campaign, staff=True).user)
    own = PercentileCharacterFactory(campaign=campaign, owner=playing.user, name="Joanne", xp=1)
    other = PercentileCharacterFactory(campaign=campaign, name="Petra", xp=1)
    ok(roll_unseen(Visitor(campaign.spinner), campaign, own, other))
    log = read_log(playing, campaign)
    assert "rolled unseen for Petra" in log
    assert "Joanne" not in log


def test_a_deleted_account_leaves_its_lines_without_names(campaign, spinner, colleague):
    theirs = CharacterFactory(campaign=campaign, owner=colleague.user, name="Wen", xp=1)
    ok(spinner.post(theirs, "staff/notes/", text="Watch her"))
    ok(colleague.post(campaign, "people/invitation/"))
    delete_account(colleague.user)
    log = read_log(spinner, campaign)
    assert "deleted account made a new invitation" in log
    assert "wrote a note on a deleted character" in log


def test_it_is_paged(campaign, spinner):
    for number in range(LINES_ON_A_PAGE + 1):
        campaign.staff_actions.create(words="did it", detail=f"#{number}#")
    assert "#0#" not in read_log(spinner, campaign)
    assert "#0#" in read_log(spinner, campaign, page=2)
