from characters.paper import documents
from characters.paper.codes import paper_code
from tests.visitors import Visitor, ok

COAT = {"kind": "armor", "name": "Coat", "rating": 3}


def test_resist_damage_is_the_same_in_play_on_the_sheet_and_on_paper(ada):
    owner = Visitor(ada.owner)
    ok(owner.post(ada, "play/kit/", **COAT, worn="on"))
    for page in ("play/", ""):
        assert "Resist damage 5 = Vigor 2 + Coat 3" in owner.read(ada, page)
    printed = documents.copy_data(owner.load(ada), site="")
    assert {each["label"]: each["value"] for each in printed["combat"]}["Resist damage"] == "5"


def test_armor_outdates_paper_and_open_sheets(ada):
    owner = Visitor(ada.owner)

    def code_and_revision():
        return paper_code(owner.load(ada)), owner.load(ada).revision

    bare = code_and_revision()
    ok(owner.post(ada, "play/kit/", **COAT, worn="on"))
    assert set(code_and_revision()).isdisjoint(bare)
