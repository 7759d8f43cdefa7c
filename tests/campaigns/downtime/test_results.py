import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.corrections import rebuilds
from campaigns.downtime.reading import actions_for_players
from campaigns.downtime.records import own_action_rows
from campaigns.downtime.results import action_version
from campaigns.members import moves
from campaigns.models import Role
from campaigns.models.downtime import Downtime
from campaigns.models.news import News
from campaigns.review.queue import DOWNTIME, count_waiting, desk_queue
from characters.forms import fingerprint
from characters.models import State
from characters.purse.ledger import balance_of
from characters.saving import save_character
from hitchpost.accounts.data.deleting import delete_account
from rulesapp.jidian.play.challenges import Dice
from tests.campaigns.downtime.playing import (
    act,
    answer,
    change,
    confirm,
    open_downtime,
    preview,
    release,
    send,
    try_to_act,
)
from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    PercentileCharacterFactory,
)
from tests.visitors import Visitor, ok, refusal, remedy, words

UNDERWORLD = "influence:underworld"


def waiting(campaign, visitor):
    queue = desk_queue(campaign.members.get(user=visitor.user))
    return [pk for pk, each in queue.items() if DOWNTIME in each.kinds]


def test_a_release_gives_what_is_attached_once(campaign, ada, downtime, player, spinner):
    first, second = act(player, ada, downtime), act(player, ada, downtime)
    before = balance_of(player.load(ada))
    answer(spinner, first, "Whitefall.", xp=2, money=50, item="A map")
    answer(spinner, second, xp=1, money=-20)
    previewed = preview(spinner, downtime)
    assert "would lose 2 of 3 XP" in words(previewed)
    assert "3 XP, $50 in payments, $20 in costs and 1 item" in words(previewed)
    assert (player.sheet(ada).xp.unspent, balance_of(player.load(ada))) == (29, before)
    assert confirm(spinner, downtime, previewed).status_code == 302
    assert "Nothing is left" in words(confirm(spinner, downtime, previewed))
    xp = player.sheet(ada).xp
    assert (xp.unspent, xp.forfeited, balance_of(player.load(ada))) == (30, 2, before + 30)
    assert [row.item["name"] for row in ada.kit.all()] == ["A map"]
    assert "Whitefall. 2 XP · $50 · A map" in player.read(downtime)
    assert News.objects.filter(words="Ada has 2 downtime results to read.").count() == 1
    assert "History Purse Kit The whole award" in spinner.read(first)
    late = send(spinner, first, "draft/", part="xp", text=9, based_on=fingerprint("2"))
    assert "released" in refusal(late)


def test_a_draft_changed_since_the_preview_is_not_released(ada, downtime, player, spinner):
    action = act(player, ada, downtime)
    answer(spinner, action, money=5)
    previewed = preview(spinner, downtime)
    answer(spinner, action, money=5000)
    assert "changed since the preview" in words(confirm(spinner, downtime, previewed))
    assert actions_for_players([ada.pk])[0].released_at is None


def test_drafts_and_others_actions_show_nowhere(campaign, ada, downtime, player, spinner):
    colleague = Visitor(MemberFactory(campaign=campaign, staff=True).user)
    door = Visitor(MemberFactory(campaign=campaign, role=Role.DOOR).user)
    own = CharacterFactory(campaign=campaign, owner=colleague.user, finished=True)
    doors_page = door.get(downtime).context["revision"], door.get(campaign).context["revision"]
    actions = act(player, ada, downtime, text="My plan."), act(colleague, own, downtime)

    def what_they_see():
        pages = [
            player.get(downtime),
            player.get(campaign),
            colleague.get(downtime, character=own.pk),
        ]
        return [(words(page), page.context["revision"]) for page in pages]

    def what_the_colleague_sees():
        pages = [colleague.get(downtime), colleague.get(campaign, "desk/")]
        return (
            [(words(page), page.context["revision"]) for page in pages],
            preview(colleague, downtime).context["form"].confirmation,
            count_waiting(colleague.user.pk, [campaign.ruleset_id]),
        )

    what_they_see()  # This clears the messages that say that the actions were handed in.
    before = what_they_see(), what_the_colleague_sees()
    answer(spinner, actions[1], "Whitefall.", xp=1)
    assert (what_they_see(), what_the_colleague_sees()) == before
    answer(spinner, actions[0], "Whitefall.", xp=1)
    assert what_they_see()[:2] == before[0][:2]
    assert colleague.get(actions[1]).status_code == 404
    assert "your own" in refusal(send(colleague, actions[1], "draft/", part="xp", text=9))
    assert "My plan" not in door.read(downtime, character=ada.pk)
    assert door.get(actions[0]).status_code == 403
    assert doors_page == tuple(door.get(page).context["revision"] for page in (downtime, campaign))
    release(colleague, downtime)
    assert "Whitefall." in colleague.read(downtime, character=own.pk)


def test_two_staff_do_not_write_over_each_other(campaign, ada, downtime, player, spinner):
    action = act(player, ada, downtime)
    colleague = Visitor(MemberFactory(campaign=campaign, staff=True).user)
    answer(spinner, action, "First.")
    mine = {"part": "result", "text": "Second."}
    clash = send(colleague, action, "draft/", **mine, based_on=fingerprint(""))
    assert "It now reads: First." in refusal(clash)
    ok(send(colleague, action, "draft/", **mine, **remedy(clash)))
    assert downtime.actions.get().result == "Second."


def test_a_changed_action_goes_back_to_the_desk(campaign, ada, downtime, player, spinner):
    action = act(player, ada, downtime, text="I knock.")
    assert "I knock." in spinner.read(campaign, "desk/", kind="downtime")
    answer(spinner, action)
    assert waiting(campaign, spinner) == []
    ok(change(player, action, text="I kick the door in."))
    assert "changed again" in refusal(
        send(spinner, action, "confirm/", version=action_version(action))
    )
    answer(spinner, action, "It works, loudly.")
    assert waiting(campaign, spinner) == [ada.pk]
    assert "held back" in words(preview(spinner, downtime))
    ok(send(spinner, action, "confirm/", version=action_version(action)))
    assert waiting(campaign, spinner) == []


def test_unanswered_actions_wait_or_come_to_nothing(campaign, ada, downtime, player, spinner):
    late, _ = act(player, ada, downtime), act(player, ada, downtime)
    release(spinner, downtime)
    assert not downtime.is_open
    assert waiting(campaign, spinner) == [ada.pk]
    answer(spinner, late, "Better late.")
    release(spinner, downtime, closes_unanswered="on")
    assert waiting(campaign, spinner) == []
    open_downtime(campaign)
    assert "Better late." in player.read(downtime)
    assert "Nothing came of it." in player.read(downtime)


def test_staff_are_told_of_a_lost_boon_and_the_action_stands(ada, downtime, player, spinner):
    action = act(player, ada, downtime, UNDERWORLD, spent=3)
    answer(spinner, action)
    spinner.take(ada, "Influence: Underworld 1", at="adjust/boons/", reason="Burnt")
    for page in (spinner.get(downtime), spinner.get(action), preview(spinner, downtime)):
        assert "now gives only 1 point, and 3 are spent" in words(page)
    ok(change(player, action, text="Reworded."))


def test_the_dead_get_no_xp_and_the_departed_nothing(campaign, ada, downtime, player, spinner):
    gone = CharacterFactory(campaign=campaign, finished=True)
    answer(spinner, act(Visitor(gone.owner), gone, downtime), "Gone.", money=9)
    answer(spinner, act(player, ada, downtime), xp=1)
    moves.take_out(campaign, spinner.load(gone))
    save_character(spinner.load(ada), state=State.RETIRED)
    assert "held back. It is out of play" in words(preview(spinner, downtime))
    release(spinner, downtime)
    assert not downtime.actions.exclude(released_at=None)
    assert not gone.marks.filter(amount=9)


def test_a_result_is_replied_to_and_corrected(campaign, ada, downtime, player, spinner):
    action = act(player, ada, downtime)
    answer(spinner, action, "North.")
    assert "no result" in refusal(send(player, action, "reply/", text="Well?"))
    release(spinner, downtime)
    ok(send(player, action, "reply/", text="Not south?"))
    assert "on the result of Personal action" in spinner.read(campaign, "desk/")
    ok(send(spinner, action, "reply/", text="My mistake."))
    version = spinner.get(action).context["correction_form"].version
    ok(send(spinner, action, "correct/", result="South.", based_on=version))
    page = player.read(downtime)
    assert all(text in page for text in ("corrected", "South.", "My mistake."))
    assert not desk_queue(campaign.members.get(user=spinner.user))


def test_an_answer_from_the_desk_stands_under_each_result_that_was_replied_to(
    campaign, ada, downtime, player, spinner
):
    actions = [act(player, ada, downtime, means) for means in ("personal", "contacts:badger")]
    for action in actions:
        answer(spinner, action)
    release(spinner, downtime)
    for action in actions:
        ok(send(player, action, "reply/", text="Where?"))
    [card] = spinner.get(campaign, "desk/").context["cards"]
    ok(
        spinner.post(
            ada, "staff/verdict/", verdict="comment", version=card.version, text="Dock Nine."
        )
    )
    [part] = player.get(downtime).context["parts"]
    threads = [[said.text for said in thread] for _, thread in part.actions]
    assert threads == [["Where?", "Dock Nine."]] * 2
    assert campaign.news.last().link == downtime.url_for_player(ada.pk)
    assert not desk_queue(campaign.members.get(user=spinner.user))


def test_the_desk_shows_a_reply_under_the_result_that_it_answers(
    campaign, ada, downtime, player, spinner
):
    asked, other, late = (
        act(player, ada, downtime, means) for means in ("personal", "personal", "contacts:badger")
    )
    answer(spinner, asked, "North.", money=5)
    answer(spinner, other, "Elsewhere.")
    release(spinner, downtime)
    answer(spinner, late, "A draft.")
    ok(send(player, asked, "reply/", text="Not south?"))
    for page in (spinner.read(campaign, "desk/"), spinner.read(ada, "staff/")):
        assert page.index("I look around.") < page.index("North.") < page.index("Not south?")
        assert page.count("Not south?") == 1
    desk = spinner.read(campaign, "desk/")
    assert not any(text in desk for text in ("Elsewhere.", "A draft."))
    ok(send(spinner, asked, "reply/", text="No."))
    assert "Not south?" in spinner.read(ada, "staff/")


@pytest.mark.parametrize("skill", ["electronics", "language"])
def test_a_percentile_skill_leads_to_the_downtime_in_place_of_its_training_form(db, skill):
    campaign = CampaignFactory(game="percentile")
    joanne = PercentileCharacterFactory(campaign=campaign, skills={"Electronics": 3}, finished=True)
    player = Visitor(joanne.owner)

    def panel():
        return ok(player.get(joanne, "build/skills/", entry=f"skill:{skill}")).text

    assert 'name="weeks"' in panel()
    downtime = open_downtime(campaign, 3)
    assert 'name="weeks"' not in panel()
    assert f'href="{downtime.url_for_player(joanne.pk)}"' in panel()
    Downtime.objects.filter(pk=downtime.pk).update(released_at=downtime.opened_at)
    assert 'name="weeks"' in panel()


def test_percentile_weeks_of_a_downtime_cannot_also_be_recorded_on_the_sheet(db):
    campaign = CampaignFactory(game="percentile")
    joanne = PercentileCharacterFactory(campaign=campaign, skills={"Electronics": 3}, finished=True)
    downtime, player = open_downtime(campaign, 3), Visitor(joanne.owner)
    course = {"do": "train", "skill": "electronics", "weeks": 3, "regime": "class", "dice": "here"}
    assert "under Downtime" in refusal(player.post(joanne, "build/skills/", **course))
    assert not player.load(joanne).build.history
    Downtime.objects.filter(pk=downtime.pk).update(released_at=downtime.opened_at)
    ok(player.post(joanne, "build/skills/", **course))
    assert player.load(joanne).build.history


def test_staff_roll_the_characters_skill(ada, downtime, player, spinner, monkeypatch):
    monkeypatch.setattr("campaigns.jidian.downtime.choice", lambda rolls: Dice(5, 2))
    action = act(player, ada, downtime)
    assert "can't roll" in refusal(send(spinner, action, "roll/", skill="Sorcery", difficulty=6))
    ok(send(spinner, action, "roll/", skill="Streetwise", difficulty=6, modifier=1))
    assert "Streetwise: success, margin +2" in spinner.read(action)
    answer(spinner, action)
    release(spinner, downtime)
    assert "margin" not in player.read(downtime)


def test_percentile_weeks_are_trained_with_dice_that_are_rolled_once(db, monkeypatch):
    campaign = CampaignFactory(game="percentile")
    joanne = PercentileCharacterFactory(campaign=campaign, skills={"Electronics": 3}, finished=True)
    downtime, player, gm = (
        open_downtime(campaign, 3),
        Visitor(joanne.owner),
        Visitor(campaign.spinner),
    )
    course = {"skill": "electronics", "regime": "coach", "text": ""}
    action = act(player, joanne, downtime, "training", spent=2, **course)
    assert "only 1 week left" in refusal(
        player.post(joanne, f"downtime/{downtime.pk}/", means="training", spent=2, **course)
    )
    faces = iter([10, 20, 30, 90, 1, 1, 1, 1])
    monkeypatch.setattr("campaigns.percentile.downtime.roll_dice", lambda dice: (next(faces),))
    ok(send(gm, action, "roll/", regime="coach"))
    assert "3 xp from 4 checks" in gm.read(action)
    ok(send(gm, action, "roll/", regime="class"))
    answer(gm, action, "", xp=1)
    release(gm, downtime)
    assert "2 xp on Electronics from 4 checks · 1 bonus xp" in player.read(downtime)
    training, award = player.load(joanne).build.history
    assert (training.dice, training.credit, award.credit) == ((10, 20, 30, 90), 2, 1)
    assert len(set(joanne.entries.values_list("position"))) == joanne.entries.count()


def test_rivals_stand_together_and_queries_do_not_grow(campaign, downtime, spinner):
    def add(name, sphere):
        character = CharacterFactory(
            name=name, campaign=campaign, takes=[f"Influence: {sphere} 1"], finished=True
        )
        means, player = f"influence:{sphere.lower()}", Visitor(character.owner)
        answer(spinner, act(player, character, downtime, means), xp=1, money=1, item="A pin")
        act(player, character, downtime)

    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            for page in (spinner.get(downtime, by="sphere"), spinner.get(campaign, "desk/")):
                ok(page)
            preview(spinner, downtime)
        return len(queries)

    add("Abe", "Underworld")
    few = count_queries()
    add("Bea", "Medical")
    add("Cal", "Underworld")
    assert count_queries() == few
    lines = spinner.get(downtime, by="sphere").context["lines"]
    assert [line.action.character.name for line in lines[:3]] == ["Bea", "Abe", "Cal"]


def test_actions_follow_a_rebuild_and_go_with_the_account(ada, downtime, player, spinner):
    action = act(player, ada, downtime, "contacts:badger", "Ask him.")
    answer(spinner, action, "Whitefall.")
    [row] = own_action_rows(player.user)
    assert (row["text"], row["result"]) == ("Ask him.", "")
    rebuilds.grant_rebuild(spinner.load(ada), reason="A fresh start")
    ok(spinner.decide(ada.rebuild, "Contacts: Badger"))
    new = rebuilds.approve_rebuild(spinner.load(ada.rebuild)).character
    assert "all spent" in refusal(try_to_act(player, new, downtime, "contacts:badger"))
    delete_account(player.user)
    assert not downtime.actions.exists()
