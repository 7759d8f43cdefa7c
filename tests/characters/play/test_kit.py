from uuid import uuid4

import pytest

from characters.jidian.play.arms import ArmorForm
from characters.limits import MOST_KIT
from tests.characters.play.helpers import cards_by_id, equip, post, url

BESS = {"kind": "weapon", "name": "</script>Bess", "skill": "guns: Pistol", "rating": 5}
VEST = {"kind": "armor", "name": "Vest", "rating": 7, "worn": True}


def test_a_weapon_is_added_once_and_leads_to_its_damage(client, ada):
    key = uuid4()
    for _ in range(2):
        post(client, url(ada, "kit/"), once=key, **BESS)
    shown = cards_by_id(client.get(url(ada)))
    attack = shown["attack:0:</script>Bess"]
    assert (ada.kit.count(), attack["total"], shown[attack["then"]]["total"]) == (1, 5, 5)


def test_armor_counts_while_it_is_worn(client, ada):
    def resistance():
        return cards_by_id(client.get(url(ada)))["harm:Fall"]["dials"][1]["value"]

    post(client, url(ada, "kit/"), **VEST)
    vest = url(ada, f"kit/{ada.kit.get().pk}/")
    assert resistance() == 9
    post(
        client, vest, name="Vest", rating=7, based_on=ArmorForm(None, sheet=None, item=VEST).version
    )
    assert resistance() == 2
    assert [post(client, f"{vest}remove/").status_code for _ in range(2)] == [200, 200]
    assert post(client, vest, **VEST).status_code == 404


def test_an_edit_does_not_replace_someone_elses_in_silence(client, ada):
    equip(ada, VEST)
    vest, shown = (
        url(ada, f"kit/{ada.kit.get().pk}/"),
        ArmorForm(None, sheet=None, item=VEST).version,
    )
    post(client, vest, **VEST | {"rating": 3}, based_on=shown)
    assert "Keep mine" in post(client, vest, **VEST | {"name": "Coat"}, based_on=shown).text
    assert ada.kit.get().item == VEST | {"rating": 3}


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ({"name": " "}, "Name: This field is required"),
        ({"skill": "poetry"}, "Skill: Select a valid choice"),
        ({"rating": 31}, "Damage number"),
        ({"kind": "hat"}, "no such thing"),
    ],
)
def test_a_bad_item_gets_a_message(client, ada, change, saying):
    assert saying in post(client, url(ada, "kit/"), **BESS | change).text
    assert not ada.kit.exists()


def test_a_kit_has_an_end(client, ada):
    equip(ada, *[VEST] * MOST_KIT)
    assert "Remove one first" in post(client, url(ada, "kit/"), **BESS).text
