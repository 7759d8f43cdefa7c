from characters.jidian.paper import PLOT_HOOKS
from tests.characters.paper.reading import pages, text, without_spaces
from tests.rulesapp.jidian.characters import BOOK
from tests.visitors import Visitor, ok


def test_every_plot_hook_is_in_the_catalogue():
    assert set(PLOT_HOOKS) <= BOOK.catalogue.boons.keys() | BOOK.catalogue.hitches.keys()


def test_the_crib_lists_by_initiative_and_then_the_hooks(played_by, make, spinner):
    slow = played_by("amy", "Ada", takes=["Contacts: A clerk", "Secret: A debt", "Curious"])
    quick = played_by("zed", "Bo", takes=["Agility 4", "Dodge 3"])
    [page] = pages(spinner.get(make(slow, quick), "crib.pdf"))
    assert "Bo zed 10 6 4 4 2 4 4 1 Ada amy 8 2 2 2 2 4 4 1" in page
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
    before = [imre.get(innocent, file).content for file in ("pack.pdf", "crib.pdf")]

    ok(spinner.hide(wen, "Enemy: Marshal Okoro"))
    ok(spinner.hide(wen, "Programmed"))
    pack = make(wen)
    crib = text(spinner.get(pack, "crib.pdf"))
    assert all(words in crib for words in ("Marshal Okoro", "Programmed", "Keep this from imre"))
    assert [imre.get(pack, file).content for file in ("pack.pdf", "crib.pdf")] == before
    assert spinner.get(pack, "pack.pdf").content == before[0]
