import json
from uuid import uuid4

import pytest
from pydantic import ValidationError

from characters.jidian.play import plain
from characters.play.records import MOST_KIT
from tests.characters.play.helpers import cards, mark, playing, post, url
from tests.factories import CharacterFactory

BESS = {"kind": "weapon", "name": "</script>Bess", "skill": "guns: Pistol", "rating": 5}
VEST = {"kind": "armor", "name": "Vest", "rating": 7, "worn": True}
NOON = "2026-03-07T12:00:00Z"


def test_a_weapon_is_added_once_and_leads_to_its_damage(client, ada):
    key = uuid4()
    for _ in range(2):
        post(client, url(ada, "kit/"), key=key, **BESS)
    shown = cards(client.get(url(ada)))
    attack = shown["attack:0:</script>Bess"]
    assert (ada.kit.count(), attack["total"], shown[attack["then"]]["total"]) == (1, 5, 5)


def test_armor_counts_while_it_is_worn(client, ada):
    def resistance():
        return cards(client.get(url(ada)))["harm:Fall"]["dials"][1]["value"]

    post(client, url(ada, "kit/"), **VEST)
    vest = url(ada, f"kit/{ada.kit.get().pk}/")
    assert resistance() == 9
    post(client, vest, name="Vest", rating=7)
    assert resistance() == 2
    assert [post(client, f"{vest}remove/").status_code for _ in range(2)] == [200, 200]
    assert post(client, vest, **VEST).status_code == 404


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ({"name": " "}, "Name: This field is required"),
        ({"skill": "poetry"}, "Skill: Select a valid choice"),
        ({"rating": 31}, "Damage number"),
        ({"kind": "hat"}, "only weapons and armor"),
    ],
)
def test_a_bad_item_gets_a_message(client, ada, change, saying):
    assert saying in post(client, url(ada, "kit/"), **BESS | change).text
    assert not ada.kit.exists()


def test_a_kit_has_an_end(client, ada):
    plain.restore(ada, {"kit": [VEST] * MOST_KIT})
    assert "Remove one first" in post(client, url(ada, "kit/"), **BESS).text


def test_marks_and_kit_survive_as_plain_data(client, ada):
    post(client, url(ada, "kit/"), **BESS)
    for kind in ("wound", "pay", "subdual"):
        mark(client, ada, kind, amount=6)
    post(client, url(ada, f"marks/{ada.marks.last().pk}/undo/"))
    twin = CharacterFactory(takes=["Might 3"])
    for _ in range(2):
        plain.restore(twin, json.loads(json.dumps(plain.read(ada))))
    assert plain.read(twin) == plain.read(ada)
    assert playing(twin).tally.body == playing(ada).tally.body
    assert playing(twin).tally.purse == 744


@pytest.mark.parametrize(
    "data",
    [
        {"marks": [{"kind": "income", "at": NOON, "note": "March"}]},
        {"marks": [{"kind": "wound", "at": NOON, "amount": -1}]},
        {"marks": [{"kind": "undo", "at": NOON}]},
        {"marks": [{"kind": "wound", "at": "9999-12-31T23:59:00Z"}]},
        {"kit": [BESS | {"skill": "guns: \0"}]},
        {"kit": [VEST | {"name": "a\0"}]},
    ],
)
def test_bad_plain_data_is_not_restored(ada, data):
    with pytest.raises(ValidationError):
        plain.restore(ada, data)
