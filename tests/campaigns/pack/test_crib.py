from tests.characters.paper.reading import content_of, pages, text, without_spaces
from tests.visitors import Visitor, ok


def test_the_crib_lists_rolls_hooks_and_initiative(played_by, make, spinner):
    slow = played_by("amy", "Ada", takes=["Contacts: A clerk", "Secret: A debt", "Curious"])
    quick = played_by("zed", "Bo", takes=["Agility 4", "Dodge 3", "Insomnia"])
    [page] = pages(spinner.get(make(slow, quick), "crib.pdf"))
    assert "Bo zed 10 6 4 4 2 4 4 1 Ada amy 8 2 2 2 2 4 4 1" in page
    assert "Bo zed Insomnia: Vigor 2 against" in page
    assert "A clerk" in page
    assert "A debt" in page
    assert "Curious" not in page
    assert "STAFFCOPY" in without_spaces(page)


def test_secrets_reach_the_crib_but_never_the_pack_or_their_own_player(
    campaign, played_by, make, spinner
):
    wen = played_by("imre", "Wen", takes=["Amnesia"])
    campaign.members.update(role="staff")
    imre = Visitor(wen.owner)
    innocent = make(wen)
    before = [content_of(imre.get(innocent, file)) for file in ("pack.pdf", "crib.pdf")]

    ok(spinner.hide(wen, "Enemy: Marshal Okoro"))
    ok(spinner.hide(wen, "Programmed"))
    pack = make(wen)
    crib = text(spinner.get(pack, "crib.pdf"))
    assert all(words in crib for words in ("Marshal Okoro", "Programmed", "Keep this from imre"))
    assert [content_of(imre.get(pack, file)) for file in ("pack.pdf", "crib.pdf")] == before
    assert content_of(spinner.get(pack, "pack.pdf")) == before[0]
