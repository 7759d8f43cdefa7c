import re
from io import BytesIO

import pytest
from django.test import Client
from pypdf import PdfReader

from campaigns.slips.making import claim_codes
from rulesapp.registry import PACKAGES
from tests.campaigns.carrying import carry
from tests.factories import PASSWORD, CampaignFactory, CharacterFactory, UserFactory
from tests.visitors import Visitor, ok, refusal


@pytest.fixture
def juno(campaign):
    return carry(campaign, player_name="Dana Diaz")


def printed(spinner, campaign, *characters, size="letter"):
    ids = [each.pk for each in characters]
    made = ok(spinner.post(campaign, "slips/print/", characters=ids, size=size))
    [link] = re.findall(r'href="([^"]*\.pdf[^"]*)"', spinner.client.get(made["Location"]).text)
    return PdfReader(BytesIO(ok(spinner.client.get(link)).content)).pages


def link_on(page):
    return re.search(r"/campaigns/claim/[\w-]{19}", "".join(page.extract_text().split()))[0] + "/"


@pytest.mark.parametrize(("size", "width"), [("letter", 612), ("a4", 595)])
def test_those_ticked_are_printed_eight_to_a_page(campaign, spinner, juno, size, width):
    others = [carry(campaign, f"{n}#[*" + "W" * 75, player_name="Z" * 80) for n in range(9)]
    pages = printed(spinner, campaign, juno, *others[:8], size=size)
    assert [page.extract_text().count("Scan the code") for page in pages] == [8, 1]
    assert round(pages[0].mediabox.width) == width
    assert "For Dana Diaz" in pages[0].extract_text()
    assert others[8].pk not in claim_codes(campaign)


def test_a_slip_signs_its_player_up_on_a_closed_site_and_works_once(
    campaign, spinner, juno, settings
):
    settings.INVITED_ONLY = True
    link, dana = link_on(printed(spinner, campaign, juno)[0]), Client()
    dana.post("/accounts/signup/", {"username": "dana", "password1": PASSWORD, "next": link})
    assert dana.post(link, {"known_as": "Dee"})["Location"] == juno.get_absolute_url()
    assert Visitor(UserFactory()).client.post(link, {"known_as": "Eve"}).status_code == 404
    assert "1 claimed Juno Marsh Dee, with the slip for Dana Diaz" in spinner.read(
        campaign, "slips/"
    )
    again = spinner.post(campaign, "slips/print/", characters=[juno.pk], size="a4")
    assert "has just been claimed" in refusal(again)


def test_a_code_may_be_typed_in_capitals(campaign, spinner, juno):
    printed(spinner, campaign, juno)
    code = claim_codes(campaign)[juno.pk].upper()
    assert "Juno Marsh" in ok(Client().get(f"/campaigns/claim/{code}/")).text


def test_printing_again_keeps_the_code_and_voiding_ends_it(campaign, spinner, juno):
    first, second = (link_on(printed(spinner, campaign, juno)[0]) for _ in range(2))
    assert first == second
    ok(spinner.post(campaign, "slips/void/", character=juno.pk))
    new = link_on(printed(spinner, campaign, juno)[0])
    assert [Client().get(link).status_code for link in (first, new)] == [404, 200]


def test_an_npc_has_no_slip_until_staff_give_it_one(campaign, spinner):
    marshal = carry(campaign, "The Marshal", is_npc=True)
    assert "Marshal" not in spinner.read(campaign, "slips/")
    ok(spinner.post(campaign, f"slips/{marshal.pk}/player/", player_name="Eli Eng"))
    link = link_on(printed(spinner, campaign, marshal)[0])
    ok(spinner.post(campaign, f"slips/{marshal.pk}/player/", npc="1"))
    assert "Marshal" not in spinner.read(campaign, "slips/")
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize("game", PACKAGES)
def test_ready_mades_are_approved_and_named_apart(db, game):
    campaign = CampaignFactory(game=game)
    spinner = Visitor(campaign.spinner)
    offered = spinner.get(campaign, "slips/").context["ready_mades_form"].offered
    ok(spinner.post(campaign, "slips/ready-mades/", starts=[s.key for s in offered], copies=2))
    names = set(campaign.approved_characters.values_list("name", flat=True))
    assert names == {name for start in offered for name in (start.name, f"{start.name} 2")}
    assert campaign.slips.count() == len(names)


def test_no_ready_made_is_made_if_one_does_not_fit_the_rules(db):
    campaign = CampaignFactory(house_rules={"starting_cp": 20})
    spinner = Visitor(campaign.spinner)
    [start, *_] = spinner.get(campaign, "slips/").context["ready_mades_form"].offered
    said = refusal(spinner.post(campaign, "slips/ready-mades/", starts=[start.key], copies=1))
    assert f"{start.name} doesn't fit this campaign's rules" in said
    assert not campaign.characters.exists()


def test_a_long_list_is_paged_and_printed_whole(spinner, campaign, juno, monkeypatch):
    monkeypatch.setattr("campaigns.slips.views.SLIPS_ON_A_PAGE", 1)
    eli = CharacterFactory(campaign=campaign, owner=None)
    campaign.slips.create(character=eli, player_name="Eli Eng")
    assert "Eli Eng" not in spinner.read(campaign, "slips/")
    assert "Eli Eng" in spinner.read(campaign, "slips/", name="eng")

    def make(**chosen):
        made = ok(spinner.post(campaign, "slips/print/", size="a4", **chosen))
        return [
            slip.character for slip in spinner.client.get(made["Location"]).context["just_made"]
        ]

    assert make(characters=juno.pk) == [juno]
    assert make(whom="new") == [eli]
    assert make(whom="all") == [juno, eli]
    assert "just been printed" in refusal(
        spinner.post(campaign, "slips/print/", size="a4", whom="new")
    )
