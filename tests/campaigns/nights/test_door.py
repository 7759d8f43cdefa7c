import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.paper.codes import paper_code, paper_path
from tests.campaigns.nights.steps import check_in, confirm, preview_award
from tests.factories import CampaignFactory, CharacterFactory, UserFactory
from tests.visitors import Visitor, ok, refusal, words


def code_of(character):
    return paper_code(Visitor(character.owner).load(character))


def scan(visitor, character, code):
    return visitor.client.get(paper_path(character.pk, code))


def test_checking_in_twice_counts_once_and_can_be_undone(spinner, game, ada, wen):
    check_in(spinner, game, ada, ada)
    assert "1 checked in · 1 player not here" in spinner.read(game)
    ok(spinner.post(game, "check-in/", character=ada.pk))
    assert "0 checked in · 2 players not here" in spinner.read(game)


@pytest.mark.parametrize("query", [{"name": "QUILL"}, {"name": "sam ada"}, {"show": "away"}])
def test_the_list_is_searched_by_either_name(spinner, game, ada, wen, query):
    check_in(spinner, game, wen)
    assert [guest.character for guest in spinner.get(game, **query).context["guests"]] == [ada]


def test_a_second_desk_hears_of_a_check_in(spinner, game, ada):
    seen = spinner.get(game).context["revision"]
    assert spinner.poll(game, "", seen).status_code == 204
    check_in(spinner, game, ada)
    assert "1 checked in" in words(spinner.poll(game, "", seen))


def test_a_check_in_with_xp_cannot_be_undone(spinner, game, ada):
    check_in(spinner, game, ada)
    confirm(spinner, preview_award(spinner, game, {ada: ""}))
    assert "Reverse that first" in refusal(spinner.post(game, "check-in/", character=ada.pk))


def test_only_the_campaigns_characters_in_play_check_in(spinner, game, ada):
    stranger = CharacterFactory(campaign=CampaignFactory())
    assert spinner.post(game, "check-in/", character=stranger.pk, present="on").status_code == 404
    ada.archived = True
    ada.save()
    assert "not in play" in refusal(spinner.post(game, "check-in/", character=ada.pk, present="on"))


def test_scanned_paper_goes_out_of_date_when_the_character_changes(spinner, game, ada):
    printed = code_of(ada)
    assert "This paper is current" in words(scan(spinner, ada, printed.lower()))
    assert not game.check_ins.exists()
    check_in(spinner, game, ada, code=printed)
    check_in(spinner, game, ada)
    assert f"paper {printed} scanned: current" in spinner.read(game)
    Visitor(ada.owner).take(ada, "Dodge")
    assert "This paper is out of date" in words(scan(spinner, ada, printed))
    assert f"paper {code_of(ada)} out of date: has {printed}" in spinner.read(game)


def test_who_sees_what_behind_the_qr_code(campaign, spinner, player, game, ada):
    code = code_of(ada)
    assert "Check in to tonight's game" in words(scan(spinner, ada, code))
    owners = words(scan(Visitor(ada.owner), ada, code))
    assert "This paper is current" in owners
    assert "Check in" not in owners
    for other in (player, Visitor(CampaignFactory().spinner), Visitor(UserFactory())):
        assert scan(other, ada, code).status_code == 404


def test_staff_can_scan_their_own_character(campaign, spinner, game):
    own = CharacterFactory(campaign=campaign, owner=campaign.spinner)
    assert "Check in to tonight's game" in words(scan(spinner, own, code_of(own)))


def test_a_scan_with_no_game_or_a_mangled_code_says_so(spinner, ada):
    page = words(scan(spinner, ada, "X" * 500))
    assert "No code came with this link" in page
    assert "no game tonight" in page


@pytest.mark.parametrize("path", ["", "xp/", "upload/", "../"])
def test_queries_do_not_grow_with_the_cast(campaign, spinner, game, path):
    url = (
        game.get_absolute_url() + path if path != "../" else f"{campaign.get_absolute_url()}games/"
    )
    counts = []
    for size in (1, 1, 4):
        check_in(spinner, game, *CharacterFactory.create_batch(size, campaign=campaign))
        with CaptureQueriesContext(connection) as queries:
            ok(spinner.client.get(url))
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_list_is_short_and_knows_who_is_expected(spinner, game, ada, wen, monkeypatch):
    monkeypatch.setattr("campaigns.nights.views.door.GUESTS_ON_A_PAGE", 1)
    member = game.campaign.members.get(user=wen.owner)
    game.rsvps.create(day=game.day, member=member, coming=True)
    pages = [spinner.get(game, page=number).context["guests"] for number in (1, 2)]
    assert {g.character: g.is_expected for [g] in pages} == {ada: False, wen: True}
    assert "as Wen Tallow" in spinner.read(game, show="expected")
    check_in(spinner, game, wen)
    assert "Nobody who said that they are coming" in spinner.read(game, show="expected")
