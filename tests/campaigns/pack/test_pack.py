import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.members import moves
from campaigns.models.pack import Pack
from campaigns.pack import making
from tests.characters.paper.reading import NO_FONT_HAS, pages, pdf_reader, text
from tests.factories import CampaignFactory, CharacterFactory, MemberFactory
from tests.visitors import Visitor, ok, refusal, run_concurrently, words


def bookmarks(response):
    pdf = pdf_reader(response)
    return [(mark.title, pdf.get_destination_page_number(mark)) for mark in pdf.outline]


def ticked(response):
    return re.findall(r'name="characters" value="([\w-]+)" checked', response.text)


def test_sheets_are_sorted_by_player_and_each_starts_a_leaf(played_by, make, spinner):
    ada, bo = played_by("zed", "Ada"), played_by("Amy", "Bo", background="Long ago.\n" * 120)
    pack = make(ada, bo, spares=2)
    marks = bookmarks(spinner.get(pack, "pack.pdf"))
    titles = ["Sign-in list", "Amy: Bo", "zed: Ada", "Blank sheet", "Blank sheet"]
    assert marks == list(zip(titles, [0, 2, 6, 8, 10], strict=True))
    assert all(pages(spinner.get(pack, "pack.pdf", sides=1)))


def test_a_sheet_in_the_pack_is_the_one_printed_alone_with_its_players_name(
    played_by, make, spinner
):
    ada = played_by("zed", "Ada", takes=["Dodge 3", "Curious"])
    sign_in, _, in_pack = pages(spinner.get(make(ada), "pack.pdf"))
    assert in_pack == text(spinner.get(ada, "sheet.pdf"))
    assert re.search(r"zed Ada (\w{6})", sign_in)[1] in in_pack


def test_it_is_made_a_few_sheets_at_a_time_by_whoever_has_it_open(
    campaign, played_by, begin, spinner, monkeypatch
):
    monkeypatch.setattr(making, "SHEETS_AT_A_TIME", 2)
    pack = begin(*(played_by(name, name) for name in "abc"))
    assert "0 of 3 sheets" in spinner.read(pack)
    assert "2 of 3 sheets" in words(spinner.post(pack, "step/"))
    assert spinner.get(pack, "pack.pdf").status_code == 302
    assert not campaign.printed.exists()
    colleague = Visitor(MemberFactory(campaign=campaign, staff=True).user)
    assert "is ready" in words(colleague.post(pack, "step/"))
    assert campaign.printed.count() == 3


@pytest.mark.django_db(transaction=True)
def test_two_steps_at_once_make_one_pack(campaign, played_by, begin, spinner):
    pack, other_tab = begin(played_by("amy", "Bo")), Visitor(campaign.spinner)
    run_concurrently(
        lambda: ok(spinner.post(pack, "step/")), lambda: ok(other_tab.post(pack, "step/"))
    )
    assert len(pages(spinner.get(pack, "pack.pdf", sides=1))) == 2


def test_only_those_changed_get_a_sheet_and_everyone_signs_in(campaign, played_by, make, spinner):
    ada, bo, cy = played_by("a", "Ada"), played_by("b", "Bo"), played_by("c", "Cy")
    first = make(ada, bo)
    ok(spinner.award(campaign, 3, ada))
    Visitor(bo.owner).take(bo, "Stealth")
    assert "Changed since this pack was made: Bo." in spinner.read(first)
    response = spinner.get(make(ada, bo, cy, only_changed="on"), "pack.pdf")
    assert [title for title, _ in bookmarks(response)] == ["Sign-in list", "b: Bo", "c: Cy"]
    assert "Ada" in pages(response)[0]

    ok(spinner.post(first, "step/"))  # a late repeat must not bring the old codes back
    assert "no sheets" in spinner.read(make(ada, bo, cy, only_changed="on"))


def test_sent_twice_it_is_one_pack(played_by, begin):
    ada, key = played_by("a", "Ada"), uuid4()
    assert begin(ada, once=key) == begin(ada, once=key) != begin(ada)


def test_those_in_play_are_ticked_unless_the_link_names_others(campaign, played_by, spinner):
    ada, npc = played_by("a", "Ada"), CharacterFactory(campaign=campaign, owner=None)
    assert ticked(spinner.get(campaign, "print/")) == [str(ada.pk)]
    assert ticked(spinner.get(campaign, "print/", characters=[npc.pk, "junk"])) == [str(npc.pk)]


def test_bad_choices_are_refused(played_by, ask):
    ada = played_by("a", "Ada")
    assert "Tick at least one" in refusal(ask())
    assert "no longer in the campaign" in refusal(ask(CharacterFactory()))
    assert "Blank spares" in refusal(ask(ada, spares=10**6))
    assert "Paper" in refusal(ask(ada, size="foolscap"))


def test_a_missing_font_is_reported_and_stops_nothing(played_by, make, spinner):
    pack = make(played_by("a", "Ada", gear=NO_FONT_HAS), played_by("b", "Bo"))
    assert "on the sheet of Ada." in spinner.read(pack)
    assert "no font for U+2FFFD" in spinner.read(pack)
    assert len(bookmarks(spinner.get(pack, "pack.pdf"))) == 3


def test_a_character_that_leaves_is_gone_from_the_pack(campaign, played_by, make, spinner):
    ada, bo = played_by("a", "Ada"), played_by("b", "Bodhi")
    pack = make(ada, bo)
    moves.take_out(campaign, spinner.load(bo))
    assert "Bodhi" not in text(spinner.get(pack, "pack.pdf")) + text(spinner.get(pack, "crib.pdf"))


def test_old_packs_are_cleared_out(played_by, begin, spinner):
    ada = played_by("a", "Ada")
    old = begin(ada)
    Pack.objects.update(made_at=timezone.now() - timedelta(days=8))
    assert spinner.get(old).status_code == 404
    begin(ada)
    assert Pack.objects.count() == 1
    newest = [begin(ada) for _ in range(making.PACKS_KEPT)]
    assert set(Pack.objects.all()) == set(newest)


def test_only_this_campaigns_staff_fetch_it(played_by, make, player):
    pack, elsewhere = make(played_by("a", "Ada")), CampaignFactory()
    rival = Visitor(elsewhere.spinner)
    for file in ("", "pack.pdf", "crib.pdf"):
        assert player.get(pack, file).status_code == 403
        assert rival.get(pack, file).status_code == 404
        assert rival.get(elsewhere, f"print/{pack.pk}/{file}").status_code == 404


def test_queries_do_not_grow_with_the_characters(campaign, played_by, make, spinner):
    def queries(*characters):
        with CaptureQueriesContext(connection) as captured:
            pack = make(*characters)
            ok(spinner.get(campaign, "print/"))
            for file in ("", "pack.pdf", "crib.pdf"):
                ok(spinner.get(pack, file))
        return len(captured)

    first = played_by("a", "Ada")
    queries(first)
    assert queries(first) == queries(first, played_by("b", "Bo"), played_by("c", "Cy"))
