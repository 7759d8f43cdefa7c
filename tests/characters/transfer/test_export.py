import json

import pytest
from django.utils.timezone import localdate

from characters.files.schema import json_schema
from tests.characters.transfer.files import export_file, import_file
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory, UserFactory
from tests.visitors import Visitor, ok

pytestmark = pytest.mark.django_db


@pytest.fixture
def wen(campaign):
    return CharacterFactory(campaign=campaign, name="Wen Tallow", takes=["Amnesia"], xp=5)


def test_only_the_owner_and_their_staff_can_export(client, campaign, wen):
    others = [MemberFactory(campaign=campaign).user, CampaignFactory().spinner, UserFactory()]
    users = [wen.owner, campaign.spinner, *others]
    answers = [Visitor(user).get(wen, "export/").status_code for user in users]
    assert answers == [200, 200, 404, 404, 404]
    assert client.get(f"{wen.get_absolute_url()}export/").url.startswith("/accounts/login/")


def test_a_secret_changes_nothing_in_anybodys_export_until_it_is_revealed(campaign, wen):
    owner, staff = Visitor(wen.owner), Visitor(campaign.spinner)
    before = export_file(owner, wen)
    ok(staff.hide(wen, "Programmed"))
    assert export_file(owner, wen) == export_file(staff, wen) == before

    [secret] = staff.load(wen).hidden
    ok(staff.post(wen, f"staff/secrets/{secret.id}/", reveal="1"))
    copy = import_file(owner, export_file(owner, wen))
    assert [held.trait.name for held in owner.sheet(copy).hitches] == ["Amnesia", "Programmed"]


def test_the_history_says_who_and_when(campaign, wen):
    ok(Visitor(campaign.spinner).award(campaign, 3, wen))
    assert json.loads(export_file(Visitor(wen.owner), wen))["history"][-1] == {
        "award": 3,
        "forfeited": 0,
        "reason": "A game",
        "date": "2026-03-07",
        "made_by": campaign.spinner.username,
        "made_on": str(localdate()),
    }


@pytest.mark.parametrize(
    ("name", "disposition"),
    [
        ("Wen Tallow", 'filename="wen-tallow.json"'),
        ('../"a"\r\nSet-Cookie: b', 'filename="a-set-cookie-b.json"'),
        ("林美", "filename*=utf-8''%E6%9E%97%E7%BE%8E.json"),
        ("???", 'filename="character.json"'),
        ("Con", 'filename="con-character.json"'),
    ],
)
def test_the_file_name_is_safe_anywhere(name, disposition):
    character = CharacterFactory(name=name)
    response = Visitor(character.owner).get(character, "export/")
    assert response["Content-Disposition"] == f"attachment; {disposition}"
    assert response["Content-Type"] == "application/json"


def test_the_schema_is_public(client):
    assert client.get("/characters/schema.json").text == json_schema()
