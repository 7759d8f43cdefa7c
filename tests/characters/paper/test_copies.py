import re

import pytest

from characters.paper import documents
from characters.paper.codes import paper_code
from tests.characters.paper.reading import text, without_spaces
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok

FILES = ["sheet.pdf", "card.pdf"]


@pytest.fixture
def campaign(db):
    return CampaignFactory()


@pytest.fixture
def wen(campaign):
    return CharacterFactory(campaign=campaign, name="Wen Tallow", takes=["Amnesia"], xp=10)


@pytest.fixture
def player(wen):
    return Visitor(wen.owner)


@pytest.fixture
def spinner(campaign):
    return Visitor(campaign.spinner)


@pytest.mark.parametrize("file", FILES)
def test_a_players_copy_is_the_same_whatever_the_secrets_and_whoever_prints_it(
    wen, player, spinner, file
):
    before = player.get(wen, file)
    ok(spinner.hide(wen, "Enemy: Marshal Okoro"))
    ok(spinner.hide(wen, "Poor"))
    for after in (player.get(wen, file), player.get(wen, file, secrets=1), spinner.get(wen, file)):
        assert after.content == before.content
        assert after["Content-Disposition"] == before["Content-Disposition"]


@pytest.mark.parametrize("file", FILES)
def test_staff_get_secrets_by_asking(wen, spinner, file):
    ok(spinner.hide(wen, "Enemy: Marshal Okoro"))
    response = spinner.get(wen, file, secrets=1)
    assert "Marshal Okoro" in text(response)
    assert "STAFFCOPY" in without_spaces(text(response))
    assert "wen-tallow-staff-" in response["Content-Disposition"]


def test_staff_get_no_secrets_of_the_character_that_they_play(campaign, wen, player, spinner):
    campaign.members.update(role="staff")
    ok(spinner.hide(wen, "Enemy: Marshal Okoro"))
    assert "Okoro" not in text(player.get(wen, "sheet.pdf", secrets=1))
    assert "Staff copy" not in player.read(wen)
    assert "Staff copy" in spinner.read(wen)


def test_the_code_ignores_xp_and_secrets_but_not_a_purchase(campaign, wen, player, spinner):
    code = paper_code(player.load(wen))
    assert re.fullmatch("[34679A-Z]{6}", code)
    ok(spinner.award(campaign, 3, wen))
    ok(spinner.hide(wen, "Poor"))
    assert paper_code(player.load(wen)) == paper_code(spinner.load(wen)) == code
    assert code in text(player.get(wen, "sheet.pdf"))
    player.take(wen, "Stealth")
    assert paper_code(player.load(wen)) != code


def test_approval_changes_the_code_and_handing_in_does_not(campaign, spinner):
    draft = CharacterFactory(campaign=campaign)
    player = Visitor(draft.owner)
    code = paper_code(player.load(draft))
    assert "provisional" in without_spaces(text(player.get(draft, "sheet.pdf"))).lower()
    player.hand_in(draft)
    assert paper_code(player.load(draft)) == code
    ok(spinner.verdict(draft))
    assert paper_code(player.load(draft)) != code


def test_the_qr_code_is_a_plain_link_to_the_public_address(wen, player, settings, monkeypatch):
    settings.PUBLIC_URL = "https://larp.example.org"
    links, draw = [], documents.segno.make
    monkeypatch.setattr(documents.segno, "make", lambda it, **k: links.append(it) or draw(it, **k))
    ok(player.get(wen, "sheet.pdf"))
    code = paper_code(player.load(wen))
    assert links == [f"https://larp.example.org/characters/{wen.pk}/check/?code={code}"]


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [
        ('../"Bo"; x=\\', 'filename="bo-x-sheet.pdf"'),
        ("???", 'filename="sheet.pdf"'),
        ("林", "filename*=utf-8''%E6%9E%97-sheet.pdf"),
    ],
)
def test_the_file_name_is_safe(db, name, saved_as):
    character = CharacterFactory(name=name)
    response = Visitor(character.owner).get(character, "sheet.pdf")
    assert response["Content-Disposition"] == f"attachment; {saved_as}"


def test_an_unknown_paper_size_is_refused(wen, player):
    assert player.get(wen, "blank.pdf", size="A4").status_code == 200
    assert player.get(wen, "blank.pdf", size="foolscap").status_code == 400
