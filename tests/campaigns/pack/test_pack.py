import re
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.pack import parts
from tests.characters.paper.reading import NO_FONT_HAS, pages, pdf_reader, text
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor, ok, refusal


def bookmarks(response):
    pdf = pdf_reader(response)
    return [(mark.title, pdf.get_destination_page_number(mark)) for mark in pdf.outline]


def test_sheets_are_sorted_by_player_and_each_starts_a_leaf(played_by, make, spinner):
    ada, bo = played_by("zed", "Ada"), played_by("Amy", "Bo", background="Long ago.\n" * 120)
    pack = make(ada, bo, spares=2)
    marks = bookmarks(spinner.get(pack, "pack.pdf"))
    titles = ["Sign-in list", "Amy: Bo", "zed: Ada", "Blank sheet", "Blank sheet"]
    assert marks == list(zip(titles, [0, 2, 6, 8, 10], strict=True))
    one_sided = pages(spinner.get(pack, "pack.pdf", sides=1))
    assert all(one_sided)
    assert [page[-5:] for page in one_sided[1:5]] == ["1 / 3", "2 / 3", "3 / 3", "1 / 1"]


def test_a_sheet_in_the_pack_is_the_one_printed_alone_with_its_players_name(
    played_by, make, spinner
):
    ada = played_by("zed", "Ada", takes=["Dodge 3", "Curious"])
    sign_in, _, in_pack = pages(spinner.get(make(ada), "pack.pdf"))
    assert in_pack == text(spinner.get(ada, "sheet.pdf"))
    assert re.search(r"zed Ada (\w{6})", sign_in)[1] in in_pack


def test_only_those_changed_get_a_sheet_and_everyone_signs_in(campaign, played_by, make, spinner):
    ada, bo, cy = played_by("a", "Ada"), played_by("b", "Bo"), played_by("c", "Cy")
    first = make(ada, bo)
    ok(spinner.award(campaign, 3, ada))
    Visitor(bo.owner).take(bo, "Stealth")
    assert "Changed since this pack was made: Bo." in spinner.read(first)
    response = spinner.get(make(ada, bo, cy, only_changed="on"), "pack.pdf")
    assert [title for title, _ in bookmarks(response)] == ["Sign-in list", "b: Bo", "c: Cy"]
    assert "Ada" in pages(response)[0]

    ok(spinner.post(first, "again/"))  # A late tap must not bring the old codes back.
    assert "no sheets" in spinner.read(make(ada, bo, cy, only_changed="on"))


def test_sent_twice_it_is_one_pack(played_by, begin):
    ada, key = played_by("a", "Ada"), uuid4()
    assert begin(ada, once=key) == begin(ada, once=key) != begin(ada)


def test_it_is_for_those_who_are_coming_or_for_a_wider_group(campaign, played_by, begin, spinner):
    game = campaign.games.create(day=timezone.localdate())
    ada, bo, _ = played_by("a", "Ada"), played_by("b", "Bo"), played_by("c", "Cy")
    npc = CharacterFactory(campaign=campaign, owner=None, name="Zed")

    def offered(**query):
        return list(spinner.get(campaign, "print/", **query).context["groups"])

    def printed(*characters, **more):
        pack = begin(*characters, **more)
        names = [line.character.name for line in pack.lines.all()]
        ok(spinner.post(pack.job, "cancel/"))
        return names

    assert offered() == ["in-play"]
    for character, coming in ((ada, True), (bo, False)):
        ok(
            spinner.post(
                game, "coming/answer/", day=game.day, character=character.pk, coming=coming
            )
        )
    assert offered(characters=[npc.pk, "junk"]) == ["chosen", "coming", "not-away", "in-play"]
    assert printed(npc, who="coming") == ["Ada"]
    assert printed(who="not-away") == ["Ada", "Cy"]
    assert printed(who="in-play") == ["Ada", "Bo", "Cy"]
    assert printed(npc, bo, who="chosen") == ["Bo", "Zed"]


def test_a_long_sign_in_list_and_crib_come_in_parts(played_by, make, spinner, monkeypatch):
    monkeypatch.setattr(parts, "MOST_IN_A_PART", 2)
    pack = make(*(played_by(name, name.upper()) for name in ("al", "bea", "cy")))
    assert bookmarks(spinner.get(pack, "pack.pdf"))[:2] == [
        ("Sign-in list. Part 1 of 2: al to al", 0),
        ("Sign-in list. Part 2 of 2: bea to cy", 2),
    ]
    first, _, second = pages(spinner.get(pack, "crib.pdf"))
    assert ("AL al" in first, "AL al" in second, "CY cy" in second) == (True, False, True)


def test_bad_choices_are_refused(played_by, ask):
    ada = played_by("a", "Ada")
    assert "Choose whom" in refusal(ask())
    assert "no longer in the campaign" in refusal(ask(CharacterFactory()))
    assert "Blank spares" in refusal(ask(ada, spares=10**6))
    assert "Paper" in refusal(ask(ada, size="foolscap"))


def test_a_missing_font_is_reported_and_stops_nothing(played_by, make, spinner):
    pack = make(played_by("a", "Ada", gear=NO_FONT_HAS), played_by("b", "Bo"))
    assert "on the pages of Ada." in spinner.read(pack)
    assert "no font for U+2FFFD" in spinner.read(pack)
    assert len(bookmarks(spinner.get(pack, "pack.pdf"))) == 3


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
