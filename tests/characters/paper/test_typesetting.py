import re
import shutil
import subprocess
from dataclasses import replace

import pytest
import typst

from characters.jidian.archetypes import archetypes
from characters.kit.lines import ArmsLine, Belongings
from characters.paper import documents, typesetting
from characters.paper.documents import Imprint, typeset_character
from characters.story import Story
from rulesapp.jidian.sheet.sheet import evaluate
from rulesapp.models import Ruleset
from tests.characters.files.samples import ADA, named, read_ji_dian_file
from tests.characters.paper.reading import NO_FONT_HAS, pages, pdf_reader, text, without_spaces
from tests.characters.portraits.pictures import RED, picture_in
from tests.programs import missing
from tests.rulesapp.jidian.characters import BOOK

LAYOUTS = ["sheet", "card"]
MARKUP = '#panic("x") *b* _i_ $x^2$ <a> @r \\ `c` // ] "q" --'
FULL_IMPRINT = Imprint("Dock Nine", "Bea Costa", "Approved", "34679C", "https://example.org/")


def typeset(layout="sheet", size="letter", imprint=FULL_IMPRINT, **keys):
    file = read_ji_dian_file(**ADA | keys)
    return typeset_character(file.story, file.sheet, imprint, layout, size)


@pytest.fixture
def no_system_fonts(monkeypatch):
    ours = typst.Fonts(include_system_fonts=False, font_paths=[typesetting.SOURCES / "fonts"])
    monkeypatch.setattr(typesetting, "fonts", lambda: ours)
    typesetting._fonts_have.cache_clear()
    yield
    typesetting._fonts_have.cache_clear()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_paper_has_final_totals_reminders_and_house_rules(layout):
    [page] = pages(typeset(layout).pdf)
    for words in [
        "Initiative 12",
        "Dodge 6",
        "Physician Smarts ●●●●○ 8",
        "Surgery 1",
        "Hits 4",
        "Hero Points 5",
        "Maximum Subdual is a house rule",
        "Secret 2: Struck off the register",
        BOOK.catalogue.hitches["secret"].summary,
        "XP unspent 2",
        "34679C",
    ]:
        assert without_spaces(words) in without_spaces(page)


@pytest.mark.parametrize("key", archetypes())
def test_a_usual_character_takes_one_side(key):
    start = archetypes()[key]
    story = Story(
        start.name, start.concept, background="A line of its past. " * 12, gear=start.gear
    )
    held = Belongings("$750", tuple(ArmsLine(it["name"], "Knife, damage 3") for it in start.arms))
    sheet, face = evaluate(BOOK, start.build), picture_in(RED)
    for layout in LAYOUTS:
        made = typeset_character(story, sheet, FULL_IMPRINT, layout, "letter", face, held)
        assert len(pdf_reader(made.pdf).pages) == 1


@pytest.mark.parametrize(("size", "points"), [("letter", [612, 792]), ("a4", [595, 842])])
def test_every_document_is_one_leaf_of_the_size_asked_for(db, size, points):
    blank = documents.typeset_blank(Ruleset(game=BOOK.game, name="Dock Nine"), size)
    for made in (blank, typeset("sheet", size), typeset("card", size)):
        [page] = pdf_reader(made.pdf).pages
        assert [round(side) for side in page.mediabox.upper_right] == points


def test_a_blank_has_labels_and_no_numbers(db):
    words = text(documents.typeset_blank(Ruleset.standard_one(), "a4").pdf)
    assert all(label in words for label in ("Might", "Initiative", "Subdual", "Hero Points"))
    assert re.findall(r"\d+", words) == ["3"]  # what an untrained roll loses


@pytest.mark.parametrize("layout", LAYOUTS)
def test_markup_prints_as_typed(layout):
    made = typeset(layout, name=MARKUP, concept=MARKUP, gear=MARKUP)
    assert without_spaces(text(made.pdf)).count(without_spaces(MARKUP)) >= 3


def test_control_codes_are_dropped_and_not_taken_for_missing_letters():
    story = Story("Bo\x07\x1b\ud800\u202e Arden\tJr")
    made = typeset_character(story, read_ji_dian_file().sheet, Imprint(), "sheet", "a4")
    assert "Bo Arden Jr" in text(made.pdf)
    assert made.missing == ""


@pytest.mark.parametrize("layout", LAYOUTS)
def test_long_text_flows_on_and_stays_on_the_paper(layout, tmp_path):
    if not shutil.which("pdftotext"):
        missing("Needs pdftotext. On Debian: apt-get install poppler-utils")
    made = typeset(
        layout,
        name="W" * 80,
        gear="\n".join(f"thing{n}." for n in range(150)) + "\n" + "Z" * 900,
        boons=[named("Contacts", detail="X" * 200, note="n\n" * 300 + "last")],
        history=[],
    )
    (tmp_path / "long.pdf").write_bytes(made.pdf)
    # Unlike pypdf, it leaves out whatever falls off the page.
    words = subprocess.check_output(["pdftotext", tmp_path / "long.pdf", "-"], text=True)
    assert all(f"thing{n}." in words for n in range(150))
    assert "last" in words
    assert words.count("Z") == 900
    assert words.count("X") == 200 + words.count("XP")
    assert words.count("W") >= 80


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_staff_copy_is_marked_on_every_page_and_panel(layout):
    printed = pages(
        typeset(layout, imprint=Imprint(staff_copy=True), gear="A coil of rope\n" * 600).pdf
    )
    stamps = [without_spaces(page).count("STAFFCOPY") for page in printed]
    assert len(stamps) > 1
    assert set(stamps[:-1]) == {4 if layout == "card" else 1}
    assert stamps[-1]


@pytest.mark.parametrize("name", ["林小龙", "陳詠龍", "龚玥堃喆（二）"])
def test_a_chinese_name_prints_with_no_font_installed(no_system_fonts, name):
    made = typeset(name=name)
    assert name in without_spaces(text(made.pdf))
    assert made.missing == ""


def test_text_that_was_stored_as_word_pasted_it_prints_its_bullets_and_breaks():
    file = read_ji_dian_file(**ADA)
    story = replace(file.story, gear="\uf0b7\tA rope\x0bA lamp")
    made = typeset_character(story, file.sheet, FULL_IMPRINT, "sheet", "a4")
    assert "• A rope\nA lamp" in pdf_reader(made.pdf).pages[0].extract_text()
    assert made.missing == ""


def test_without_a_font_the_sheet_says_so_and_names_the_remedy(no_system_fonts):
    made = typeset(name="Zoë 한")
    assert made.missing == "한"
    assert "no font for U+D55C," in text(made.pdf)
    assert "fonts-noto-cjk" in without_spaces(text(made.pdf))


def test_only_the_letters_without_a_font_are_named():
    assert typesetting.missing_from_fonts(f"é Ж ש {NO_FONT_HAS} e\u0301\u200d") == NO_FONT_HAS


def test_thousands_of_letters_without_a_font_take_only_a_few_probes(no_system_fonts):
    made = typesetting.printable({"text": "".join(map(chr, range(0xAC00, 0xD7A4)))})
    assert "U+AC04, U+AC05 and more," in made["font_warning"]
    assert typesetting._fonts_have.cache_info().misses < 30


def test_a_sheet_is_the_same_whatever_fonts_the_machine_has(request):
    with_system_fonts = typeset().pdf
    request.getfixturevalue("no_system_fonts")
    assert typeset().pdf == with_system_fonts
