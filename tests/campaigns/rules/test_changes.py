"""Previewing, confirming, telling players, and taking back."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.access import staff_of
from campaigns.rules.preview import Preview, Proposal
from rulesapp.engine.problems import Refused
from tests.campaigns.rules.changing import brew, confirm, preview_house_rules, shown_form_values
from tests.factories import CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, words

DEARER_VOICE = {"boon": {"voice": {"levels": [{"cp": 2}]}}}
GRIT = {"name": "Grit", "summary": "Hard to put down.", "levels": [{"cp": 1}]}


def with_bonus(stat, amount):
    return {"effects": [{"type": "stat_bonus", "stat": stat, "amount": amount}]}


def take_back(staff, campaign, change=None):
    change = change or staff.get(campaign, "rule-changes/").context["latest"]
    return staff.post(campaign, f"rule-changes/{change.pk}/take-back/")


def take_grit(character):
    data = {"kind": "boon", "key": "x-grit", "level": 1}
    ok(Visitor(character.owner).post(character, "build/boons/", **data))


def test_staff_see_all_twelve_owners_of_voice_first_and_what_they_paid_stands(campaign, spinner):
    owners = CharacterFactory.create_batch(12, campaign=campaign, takes=["Voice"], finished=True)
    CharacterFactory(campaign=campaign, finished=True)
    preview = Preview(staff_of(campaign.slug, spinner.user), Proposal(homebrew=DEARER_VOICE))
    assert {each.character for each in preview.affected} == set(owners)
    assert {each.impact.has for each in preview.affected} == {("Voice",)}
    assert (preview.unaffected_count, preview.illegal_count) == (1, 0)
    brew(campaign, DEARER_VOICE)
    assert {spinner.sheet(owner).cp.spent for owner in owners} == {51}


def test_the_preview_has_each_number_before_and_after_and_saves_nothing(campaign, spinner):
    CharacterFactory(campaign=campaign, name="Ada", takes=["Might 5", "Agility 5"])
    CharacterFactory(campaign=campaign, name="Bo", finished=True)
    page = words(preview_house_rules(spinner, campaign, starting_cp=70, subdual_per_vigor=3))
    assert "2 characters are affected. 1 draft would become illegal" in page
    assert "would be illegal CP left from 20 → to −10 Subdual from 4 → to 6" in page
    assert "The character is 10 CP over budget" in page
    assert page.index("Ada") < page.index("Bo ")
    assert shown_form_values(spinner, campaign)["starting_cp"] == 100


def test_a_change_needs_a_reason(campaign, spinner):
    response = confirm(spinner, preview_house_rules(spinner, campaign, xp_cap=40), why=" ")
    assert "Say why" in words(response)
    assert confirm(spinner, response).status_code == 302
    assert shown_form_values(spinner, campaign)["xp_cap"] == 40


def test_confirming_twice_makes_one_change(campaign, spinner):
    previewed = preview_house_rules(spinner, campaign, xp_cap=40)
    confirm(spinner, previewed)
    assert "how the rules stand already" in words(confirm(spinner, previewed))
    assert campaign.rule_changes.count() == 1


def test_nobody_is_affected_whom_staff_were_not_shown(campaign, spinner):
    previewed = preview_house_rules(spinner, campaign, subdual_per_vigor=3)
    CharacterFactory(campaign=campaign, name="Latecomer")
    again = confirm(spinner, previewed, why="Tougher")
    assert "Something changed while you were looking" in words(again)
    assert "Latecomer" in again.text
    assert 'value="Tougher"' in again.text
    assert not campaign.rule_changes.exists()


def test_a_player_is_told_what_changed_for_them_and_why(campaign, spinner):
    ada, bo = (CharacterFactory(campaign=campaign, name=n, finished=True) for n in ("Ada", "Bo"))
    player = Visitor(ada.owner)
    seen = player.load(ada).revision
    confirm(spinner, preview_house_rules(spinner, campaign, subdual_per_vigor=3), why="<b>Brawls")
    assert "A change of rules touches this character" in player.poll(ada, "", seen).text
    for page in (player.get(ada, "rule-changes/"), player.get(campaign, "rule-changes/")):
        assert "&lt;b&gt;Brawls" in page.text
        assert "Subdual from 4 → to 6" in words(page)
        assert f"Your {bo.name}" not in page.text
    ok(player.post(ada, "rule-changes/read/"))
    assert "A change of rules" not in player.read(ada)


def test_a_change_to_a_secret_hitch_shows_to_staff_and_never_to_its_player(campaign, spinner):
    playing_staff = MemberFactory(campaign=campaign, staff=True).user
    wen = CharacterFactory(campaign=campaign, owner=playing_staff, takes=["Amnesia"], finished=True)
    ok(spinner.hide(wen, "Curious"))
    homebrew = {"hitch": {"curious": with_bonus("initiative", -1)}}
    assert not Preview(staff_of(campaign.slug, playing_staff), Proposal(homebrew=homebrew)).affected

    [affected] = brew(campaign, homebrew).affected
    assert (affected.secret_impact.has, affected.secret_impact.moved) == (
        ("Curious",),
        (("Initiative", "8", "7"),),
    )
    player = Visitor(playing_staff)
    assert "A change of rules" not in player.read(wen)
    assert "It touched no characters" in player.read(campaign, "rule-changes/")


def test_changes_are_taken_back_from_the_latest_down(campaign, spinner):
    confirm(spinner, preview_house_rules(spinner, campaign, xp_cap=40))
    brew(campaign, DEARER_VOICE)
    second, first = campaign.rule_changes.all()
    assert take_back(spinner, campaign, first).status_code == 302
    assert "Only the latest change can be taken back" in spinner.read(campaign, "rule-changes/")

    previewed = take_back(spinner, campaign)
    assert "from 2 CP → to 1 CP" in words(previewed)
    confirm(spinner, previewed)
    confirm(spinner, previewed)
    campaign.ruleset.refresh_from_db()
    assert (campaign.ruleset.homebrew, campaign.ruleset.house_rules) == ({}, {"xp_cap": 40})

    confirm(spinner, take_back(spinner, campaign))
    assert shown_form_values(spinner, campaign)["xp_cap"] == 30
    assert [each.takes_back for each in campaign.rule_changes.all()] == [first, second, None, None]
    assert spinner.get(campaign, "rule-changes/").context["latest"] is None


def test_what_someone_holds_cannot_be_deleted_and_taking_it_back_withdraws_it(campaign, spinner):
    brew(campaign, {"boon": {"x-grit": GRIT | with_bonus("max_hits", 2)}})
    ada = CharacterFactory(campaign=campaign, xp=5)
    take_grit(ada)
    with pytest.raises(Refused, match=r"Grit .* can be withdrawn but not deleted"):
        brew(campaign, {})
    confirm(spinner, take_back(spinner, campaign))
    sheet = spinner.sheet(ada)
    assert sheet.book.catalogue.find("boon", "Grit").withdrawn
    assert sheet.stats.max_hits.value == 6


def test_a_secret_left_behind_keeps_its_hitch_from_being_deleted(campaign, spinner):
    brew(campaign, {"hitch": {"x-grit": GRIT}})
    wen = CharacterFactory(campaign=campaign, takes=["Amnesia"], finished=True)
    ok(spinner.post(wen, "staff/secrets/", hitch="x-grit:1"))
    ok(Visitor(wen.owner).post(wen, "campaign/leave/"))
    with pytest.raises(Refused, match="not deleted"):
        brew(campaign, {})


def test_the_preview_takes_as_many_queries_for_many_as_for_few(campaign, spinner):
    counts = []
    for more in (1, 1, 10):
        CharacterFactory.create_batch(more, campaign=campaign, finished=True)
        with CaptureQueriesContext(connection) as queries:
            preview_house_rules(spinner, campaign, subdual_per_vigor=3)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_fallen_price_points_staff_to_refunds_and_tags_the_players_list(campaign, spinner):
    ada = CharacterFactory(campaign=campaign, finished=True)
    assert "Rules → Refunds" not in words(preview_house_rules(spinner, campaign, xp_cap=40))
    previewed = preview_house_rules(spinner, campaign, attribute_cp="4, 5, 5, 5, 5")
    assert "Nothing is refunded until you choose to, under Rules → Refunds." in words(previewed)
    player = Visitor(ada.owner)
    assert "The rules have changed" not in words(player.client.get("/characters/"))
    confirm(spinner, previewed)
    assert "The rules have changed" in words(player.client.get("/characters/"))


def test_no_refund_is_held_out_to_a_retired_character(campaign, spinner):
    CharacterFactory(campaign=campaign, finished=True)
    campaign.characters.update(state="retired")
    previewed = preview_house_rules(spinner, campaign, attribute_cp="4, 5, 5, 5, 5")
    assert "refunded" not in words(previewed)
