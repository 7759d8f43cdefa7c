"""Every shape of file gives the same characters."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from rulesapp.registry import PERCENTILE
from tests.campaigns.importing import veterans
from tests.campaigns.importing.reading import (
    HEADINGS,
    IVO,
    answered,
    cast_of,
    doubts,
    plan_of,
    traits_of,
)
from tests.factories import CampaignFactory

CAST = veterans.veterans(12)
IVOS_ATTRIBUTES = {"Might": 2, "Agility": 3, "Smarts": 3, "Vigor": 2, "Resolve": 3}


def assert_read_as_written(plan, cast):
    assert [each.story.name for each in cast_of(plan)] == [each.name for each in cast]
    for at, (read, meant) in enumerate(zip(cast_of(plan), cast, strict=True)):
        sheet = read.sheet
        assert (read.player_name, sheet.attributes) == (meant.player, meant.attributes)
        assert traits_of(plan, at) == meant.traits
        assert list(traits_of(plan, at, secret=True)) == meant.secrets
        assert (sheet.earned_xp, sheet.unspent_xp) == (meant.earned, meant.unspent)
        assert (read.money, read.story.notes) == (meant.money, f"Ship: {meant.ship}")
        assert [veterans.PLOT in note for note in read.staff_notes] == [True]


@pytest.mark.parametrize("shape", veterans.WORKBOOKS)
def test_a_messy_workbook_is_read_as_written_without_a_question(campaign, shape):
    assert_read_as_written(plan_of(campaign, shape(CAST)), CAST)


def test_line_breaks_in_lists_survive_a_real_workbook(campaign):
    tabs = veterans.lists_in_cells(CAST[:3])
    assert_read_as_written(plan_of(campaign, veterans.workbook_bytes(tabs)), CAST[:3])


def test_sheets_pasted_one_after_another(campaign):
    text = "\n\n".join(veterans.pasted_sheet(each, n) for n, each in enumerate(CAST))
    assert_read_as_written(plan_of(campaign, text), CAST)


TRAITS = "Might,2 Agility,3 Smarts,3 Vigor,2 Resolve,3 Dodge,3 Curious,"
ONE_SHEET = {
    "title as name": "Ivo Rook\nMight 2, Agility 3, Smarts 3, Vigor 2, Resolve 3\nDodge 3, Curious",
    "markdown": "# Ivo Rook\n**Attributes:** M2 A3 S3 V2 R3\n"
    "## Skills\n* Dodge: 3\n## Hitches\n* Curious",
    "colons": "Character: Ivo Rook\nMight: 2\nAgility: 3\nSmarts: 3\nVigor: 2\nResolve: 3\n"
    "Skills:\nDodge: 3\nHitches:\nCurious",
    "dots": "Name: Ivo Rook\nMight ●●○○○ Agility ●●●○○ Smarts ●●●○○\nVigor ●●○○○ Resolve ●●●○○\n"
    "Dodge.......3\nCurious",
    "defenses": "Name: Ivo Rook\nMight 2 / Agility 3 / Smarts 3 / Vigor 2 / Resolve 3\n"
    "Dodge 6, Block 4, Parry 4\nSkills: Dodge 3\nHitches: Curious",
    "aligned": "Name   Ivo Rook\nMight    2    Vigor    2\nAgility  3    Resolve  3\nSmarts   3\n\n"
    "Skills\nDodge    3\n\nHitches\nCurious",
    "labels above": "Name\tPlayer\nIvo Rook\tDana\n\nMight\tAgility\tSmarts\tVigor\tResolve\n"
    "2\t3\t3\t2\t3\n\nSkills\t\tHitches\nDodge\t3\tCurious",
    "two columns": "Name,Ivo Rook\n" + TRAITS.replace(" ", "\n"),
    "sections at the side": "Name,Ivo Rook,\nAttributes,Might,2\n,Agility,3\n,Smarts,3\n,Vigor,2\n"
    ",Resolve,3\nSkills,Dodge,3\nHitches,Curious,",
    "ticks on a form": "Name,Ivo Rook\nMight,2\nAgility,3\nSmarts,3\nVigor,2\nResolve,3\nSkills,\n"
    "Dodge,3\nStealth,\nHitches,\nCallous,\nCurious,x\nGluttony,",
    "rows without headings": "\n".join(f"Ivo Rook,{pair}" for pair in TRAITS.split()),
    "typed table": f"{HEADINGS},Dodge,Hitches\n{IVO},3,Curious".replace(",", ", "),
    "typed sheet": ("Name,Ivo Rook\n" + TRAITS.replace(" ", "\n")).replace(",", ", "),
    "merged name": f"{HEADINGS},Skill,Level,Hitches\n{IVO},Dodge,3,\n,,,,,,,,Curious",
    "totals without a label": f"{HEADINGS},Dodge,Curious\n{IVO},3,y\n,2,3,3,2,3,3,1",
    "an example row": f"{HEADINGS},Dodge,Curious\nExample,1,1,1,1,1,,\n{IVO},3,y",
    "defense beside skill": f"{HEADINGS},Dodge,Block,Parry,Curious,Dodge\n{IVO},6,4,4,y,3",
    "one column": ",Ivo Rook\n" + TRAITS.replace(" ", "\n") + "x",
    "dashes": "Ivo Rook\nMight 2 | Agility 3 | Smarts 3 | Vigor 2 | Resolve 3\nSkills - Dodge 3\n"
    "Hitches - Curious",
    "a form's headings": "Timestamp,What is your character's name?,Attributes [Might],Agility,"
    f"Smarts,Vigor,Resolve,Skill: Dodge,Any hitches?\n3/4/2026,{IVO},3,Curious",
    "repeated rows": f"{HEADINGS},Trait,Level\n{IVO},Dodge,3\n{IVO},Curious,",
    "gear": "Name,Ivo Rook\n" + TRAITS.replace(" ", "\n") + "\nGear,\nKnife,1",
    "level and total": "Character,Might,Agility,Smarts,Vigor,Resolve,Dodge,,Curious\n"
    f",,,,,,Level,Total,\n{IVO},3,6,y",
}


@pytest.mark.parametrize("text", ONE_SHEET.values(), ids=ONE_SHEET)
def test_one_character_however_it_is_laid_out(campaign, text):
    plan = plan_of(campaign, text)
    [read] = cast_of(plan)
    assert (read.story.name, read.sheet.attributes) == ("Ivo Rook", IVOS_ATTRIBUTES)
    assert (traits_of(plan), read.story.notes) == ({"Dodge": 3, "Curious": 1}, "")


def test_specialties_and_spheres_may_stand_under_their_trait(campaign):
    text = (
        "Name,Ivo\nMight,2,,Influence,Level\nAgility,3,,Politics,2\nSmarts,3,,Guild,\nVigor,2\n"
        "Resolve,3\nSkills,\nGuns,\nPistol,3\nRifle,\nPolitics,1"
    )
    meant = {"Influence: Politics": 2, "Guns: Pistol": 3, "Politics": 1}
    assert traits_of(plan_of(campaign, text)) == meant


def test_a_remark_in_a_traits_row_may_be_its_detail_or_make_it_secret(campaign):
    rows = [*TRAITS.split()[:5], "Guns,3,Pistol", "Enemy,,Vane", "Programmed,,secret!"]
    plan = plan_of(campaign, "\nIvo,".join(["Character,Trait,Level,Notes", *rows]))
    assert traits_of(plan) == {"Guns: Pistol": 3, "Enemy: Vane": 1}
    assert (traits_of(plan, secret=True), cast_of(plan)[0].story.notes) == ({"Programmed": 1}, "")


def test_a_hidden_column_of_notes_is_for_staff_and_one_of_levels_is_not(campaign):
    book = Workbook()
    book.active.append([*HEADINGS.split(","), "Dodge", "Notes"])
    book.active.append([*IVO.split(","), 3, "A mole"])
    book.active.column_dimensions.group("G", "H", hidden=True)
    book.save(file := BytesIO())
    [read] = cast_of(plan := plan_of(campaign, file.getvalue()))
    assert (traits_of(plan), read.story.notes, read.staff_notes) == (
        {"Dodge": 3},
        "",
        ("Notes: A mole",),
    )


def test_a_groups_own_word_for_an_attribute_is_asked_about_once(campaign):
    text = f"{HEADINGS.replace('Might', 'Strength')}\n{IVO}\nBao,4,2,2,2,2"
    assert doubts(plan_of(campaign, text)) == ["“Strength” isn't in the rules."]
    assert [
        each.sheet.attributes["Might"] for each in cast_of(answered(campaign, text, "Might"))
    ] == [2, 4]


def test_a_tab_of_skills_adds_to_the_tab_of_characters_and_a_log_does_not(campaign):
    tabs = {
        "Skills": [
            ["Character", "Skill", "Level"],
            ["ivo rook", "Dodge", 3],
            ["Ivo Rook", "Judo", 1],
        ],
        "Cast": [HEADINGS.split(","), IVO.split(",")],
        "Log": [["Character", "Date", "XP"], ["Ivo Rook", "3 May", 3], ["Ivo Rook", "4 June", 3]],
    }
    plan = plan_of(campaign, tabs)
    assert (len(cast_of(plan)), traits_of(plan)) == (1, {"Dodge": 3, "Judo": 1})
    assert plan.tabs.remarks == ["This tab is not read: “Log”."]


def test_the_retired_and_the_npcs_are_known_by_their_tab_row_or_status(campaign):
    def rows(*lines):
        return [line.split(",") for line in lines]

    tabs = {
        "Cast": rows(
            f"{HEADINGS},Status", f"{IVO},Active", "Bao,2,2,2,2,2,Dead", "NPCs", "Cy,2,2,2,2,2"
        ),
        "Retired": rows(HEADINGS, "Dex,2,2,2,2,2"),
        "Cast (old)": rows(HEADINGS, "Edda,2,2,2,2,2"),
    }
    drafts = [each.draft for each in plan_of(campaign, tabs).arrivals]
    assert [(d.name, d.is_retired, d.is_npc) for d in drafts] == [
        ("Ivo Rook", False, False),
        ("Bao", True, False),
        ("Cy", False, True),
        ("Dex", True, False),
    ]


def test_namesakes_are_asked_about_only_if_nothing_tells_them_apart(campaign):
    def file(*players_and_dodge):
        return "\n".join([f"{HEADINGS},Player,Dodge", *(f"{IVO},{x}" for x in players_and_dodge)])

    assert len(cast_of(plan_of(campaign, file("Dana,1", "Eli,2")))) == 2
    assert len(cast_of(plan_of(campaign, file("Dana,1", "Dana,1")))) == 1
    assert doubts(plan_of(campaign, file("Dana,1", "Dana,2"))) == [
        "Ivo Rook is in row 2 and row 3."
    ]
    assert traits_of(answered(campaign, file("Dana,1", "Dana,2"), "Take only row 3")) == {
        "Dodge": 2
    }


def test_a_missing_name_or_attribute_is_asked_for(campaign):
    text = f"{HEADINGS},Player\n,2,3,3,2,3,Dana\nBao,2,,2,2,2,Eli"
    assert doubts(plan_of(campaign, text)) == [
        "The character in row 2 has no name.",
        "Bao, in row 3, has no Agility.",
    ]
    ivo, bao = cast_of(answered(campaign, text, "Ivo", "4"))
    assert (ivo.story.name, bao.sheet.attributes["Agility"]) == ("Ivo", 4)


SHEET = [["Name", "Ivo Rook"], *IVOS_ATTRIBUTES.items(), ["Dodge", 3]]
TRAIT_ROWS = [["Character", "Trait", "Level", "Status"], *(["Ivo Rook", *row] for row in SHEET[1:])]
TEXT = "Name: Ivo Rook\nMight 2, Agility 3, Smarts 3, Vigor 2, Resolve 3\n"
NOT_HELD = {
    "a column": f"{HEADINGS},Dodge,Former hitches\n{IVO},3,Curious",
    "a cell": f"{HEADINGS},Dodge,Curious\n{IVO},3,bought off",
    "an item": f'{HEADINGS},Traits\n{IVO},"Dodge 3, Curious (bought off)"',
    "a row": {"": [*TRAIT_ROWS, ["Ivo Rook", "Curious", "", "Requested"]]},
    "a pair": {"": [*SHEET[:-1], ["Curious", "bought off"], SHEET[-1]]},
    "a log": {"": [*SHEET, [], ["XP log"], ["What", "XP"], ["Dodge 2", 2], ["Curious", 1]]},
    "a wish list": f"{TEXT}Wishlist:\nCurious\nDodge 4\nSkills: Dodge 3",
}


@pytest.mark.parametrize("source", NOT_HELD.values(), ids=NOT_HELD)
def test_a_trait_that_is_gone_or_only_wished_for_is_a_note(campaign, source):
    plan = plan_of(campaign, source)
    assert traits_of(plan) == {"Dodge": 3}
    assert "Curious" in cast_of(plan)[0].story.notes


def test_a_tab_with_a_log_adds_no_traits(campaign):
    log = [TRAIT_ROWS[0], ["Ivo Rook", "Dodge", 1], ["Ivo Rook", "Dodge", 2]]
    assert traits_of(plan_of(campaign, {"Cast": TRAIT_ROWS, "XP log": log})) == {"Dodge": 3}


def test_a_tab_with_one_trait_for_each_character_is_joined(campaign):
    boons = [["Character", "Name", "Level"], ["Ivo Rook", "Alertness", 2]]
    plan = plan_of(campaign, {"Cast": TRAIT_ROWS, "Extras": boons})
    assert traits_of(plan) == {"Dodge": 3, "Alertness": 2}


def test_the_names_may_be_headed_only_in_the_lower_of_two_rows(campaign):
    upper = ",,Attributes,,,,,Skills,Experience,"
    text = f"{upper}\n#,{HEADINGS},Dodge,Total,Spent\n1,{IVO},3,21,17"
    [ivo] = cast_of(plan_of(campaign, text))
    assert (ivo.story.name, ivo.sheet.attributes) == ("Ivo Rook", IVOS_ATTRIBUTES)
    assert (ivo.sheet.unspent_xp, ivo.sheet.earned_xp) == (4, 21)


def test_dodge_in_a_line_of_defenses_is_not_the_skill(campaign):
    plan = plan_of(campaign, f"{TEXT}Initiative: 8   Dodge: 5   Parry: 3\nSkills: Judo 1")
    assert traits_of(plan) == {"Judo": 1}


def test_a_percentile_sheet_gives_each_skill_its_current_value_and_its_xp(db):
    campaign = CampaignFactory(game=PERCENTILE)
    top = [["Name", "Ivo Rook"], ["INT 11, PCN 12, PER 13, AGL 14, STR 15"], ["English (native)"]]
    skills = [["Skill", "Base", "Cost", "Current %", "xp"], ["Climb", 15, 2, 48, 1]]
    [ivo] = cast_of(plan_of(campaign, {"": [*top, [], *skills]}))
    assert [(each.key, each.level, each.xp) for each in ivo.sheet.traits] == [("climb", 48, 1)]
    assert (ivo.sheet.native_languages, ivo.sheet.unspent_xp) == (("English",), 0)


def test_a_percentile_skills_total_is_its_value_and_its_cost_is_not(db):
    top = [["Name", "Ivo Rook"], ["INT 11, PCN 12, PER 13, AGL 14, STR 15"], []]
    tabs = {"": [*top, ["Skill", "Cost", "Total"], ["Climb", 2, 48]]}
    assert traits_of(plan_of(CampaignFactory(game=PERCENTILE), tabs)) == {"Climb": 48}


def test_totals_alone_are_asked_about_where_they_may_include_the_attribute(campaign):
    tabs = {"": [*SHEET[:-1], [], ["Skill", "Total"], ["Dodge", 3]]}
    assert traits_of(answered(campaign, tabs, "These totals are levels")) == {"Dodge": 3}


THEN_AND_NOW = [[name, 1, level] for name, level in SHEET[1:]]


@pytest.mark.parametrize(
    "rows",
    [
        [SHEET[0], [], ["Trait", "Start", "Now"], *THEN_AND_NOW],
        [
            ["Character", "Trait", "Starting level", "Current level"],
            *(["Ivo", *row] for row in THEN_AND_NOW),
        ],
    ],
)
def test_the_level_of_today_is_read_and_not_that_of_creation(campaign, rows):
    plan = plan_of(campaign, {"": rows})
    assert (cast_of(plan)[0].sheet.attributes, traits_of(plan)) == (IVOS_ATTRIBUTES, {"Dodge": 3})


def test_a_block_of_spheres_may_stand_beside_the_skills(campaign):
    blocks = [
        ["Skills", "", "", "Influence"],
        ["Judo", 1, "", "Guild", 2],
        ["Bow", 1, "", "Medical"],
    ]
    plan = plan_of(campaign, {"": [*SHEET[:-1], [], *blocks]})
    assert traits_of(plan) == {"Judo": 1, "Bow": 1, "Influence: Guild": 2}


def test_a_player_may_stand_in_brackets_and_a_row_of_prices_is_nobody(campaign):
    headings = HEADINGS.replace("Character", "Character (Player)")
    [ivo] = cast_of(plan_of(campaign, f"{headings}\nCP cost,5,5,5,5,5\nIvo (Al),2,3,3,2,3"))
    assert (ivo.story.name, ivo.player_name) == ("Ivo", "Al")
