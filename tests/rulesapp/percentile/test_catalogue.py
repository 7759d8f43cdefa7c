import pytest
from pydantic import ValidationError

from rulesapp.catalogue.entries import CatalogueError
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.fixtures import built_in
from rulesapp.percentile.house_rules import HouseRules
from rulesapp.percentile.terms import SkillRef
from tests.rulesapp.percentile.characters import EPEE, draft, ref
from tests.rulesapp.standins import refused

# Name, knowledge or not, attributes, base and cost, as the book lists them.
BOOK = [
    ("Armourer", False, "INT", "INT", 2),
    ("Astrogation", False, "INT", 0, 3),
    ("Beam pistols", False, "PCN", "PCN", 2),
    ("Beam rifles", False, "PCN", "PCN", 2),
    ("Climb", False, "AGL,STR", "AGL,STR", 1),
    ("Clubs", False, "AGL,STR", "AGL,STR", 2),
    ("Combat suit", False, "PCN", 5, 4),
    ("Computer programming", True, "INT", 0, 5),
    ("Computer usage", True, "INT", 1, 1),
    ("Deep space tactics", False, "INT", 0, 3),
    ("Demolition", False, "INT", 0, 2),
    ("Dodge", False, "AGL", "AGL", 1),
    ("Edged swords", False, "PCN", "PCN", 3),
    ("Electronics", False, "INT", 0, 2),
    ("First aid", False, "INT", 0, 2),
    ("Hide", False, "PCN", "PCN", 1),
    ("Knives", False, "AGL", "AGL", 3),
    ("Language: Welsh", True, "INT", 0, 4),
    ("Library usage", True, "INT", 1, 1),
    ("Lock Picking", False, "PCN", 0, 2),
    ("Pistols", False, "PCN", "PCN", 2),
    ("Point swords", False, "PCN", "PCN", 3),
    ("Ride horse", False, "PCN", "PCN", 2),
    ("Rifles", False, "PCN", "PCN", 2),
    ("Ropework", False, "INT", "INT", 1),
    ("Spot hidden", False, "PER", "PER", 2),
    ("Swim", True, "AGL", 0, 2),
    ("Thrown weapon", False, "PCN", 0, 3),
    ("Throw object", False, "AGL,STR", "AGL", 2),
    ("Vehicle:Aircraft (Jet)", False, "AGL,PER", 0, 4),
    ("Vehicle:Aircraft (prop)", False, "PER", 0, 3),
    ("Vehicle:Car", False, "PER", "PER", 2),
    ("Vehicle:Hovercraft", False, "PER", 0, 2),
    ("Vehicle:Lander", False, "AGL,PER", 0, 4),
    ("Vehicle:Motorcycle", False, "AGL,PER", 0, 2),
    ("Vehicle:Sail", False, "INT", 0, 2),
    ("Vehicle:Ship", False, "INT", 0, 3),
    ("Vehicle:Spacecraft", False, "PER", 0, 4),
    ("Vehicle:Speedboat", False, "AGL,PER", 0, 2),
    ("Wilderness survival", False, "INT,PER", 0, 2),
    ("Zero-G maneuvering", True, "PCN", 0, 3),
]
SCORES = {"INT": 13, "PCN": 14, "PER": 10, "AGL": 17, "STR": 8}
AVERAGES = SCORES | {"AGL,STR": 13, "AGL,PER": 14, "INT,PER": 12}
SPECS = [spec for kind in built_in().by_kind.values() for spec in kind.values()]


@pytest.mark.parametrize(("name", "knowledge", "attributes", "base", "cost"), BOOK)
def test_a_skill_is_as_the_book_has_it(name, knowledge, attributes, base, cost):
    line = draft(scores=SCORES).line(name)
    assert (line.skill.knowledge, ",".join(line.skill.attributes)) == (knowledge, attributes)
    assert line.attribute.value == AVERAGES[attributes]
    assert line.value.value == AVERAGES.get(base, base)
    assert line.next_raise.price == cost


def test_there_are_41_skills_and_eight_weapon_groups():
    skills = built_in().skills
    assert len(skills) == 41
    assert {ref(row[0]).key for row in BOOK} == set(skills)
    groups = {skill.name for skill in skills.values() if skill.is_group}
    guns = {"Beam pistols", "Beam rifles", "Pistols", "Rifles"}
    assert groups == guns | {"Edged swords", "Point swords", "Knives", "Clubs"}


@pytest.mark.parametrize(
    ("low", "high", "dice", "expected"),
    [
        (0, 25, "3D4", 8),
        (26, 45, "D10", 6),
        (46, 60, "D8", 5),
        (61, 70, "D6", 4),
        (71, 80, "D4", 3),
        (81, 90, "D3", 2),
        (91, 95, "D2", 2),
        (96, 99, "1", 1),
    ],
)
def test_the_increment_table(low, high, dice, expected):
    for band in map(built_in().increment, (low, high)):
        assert (str(band.dice), band.expected) == (dice, expected)


@pytest.mark.parametrize("typed", ["Epée", "épée", " EPEE "])
def test_a_suggested_weapon_is_spelled_as_listed(typed):
    assert built_in().name(ref(f"point  swords:{typed}")) == EPEE


def test_a_typed_weapon_keeps_its_first_spelling():
    character = draft().raised("Knives: Kukri").raised("knives: KUKRI")
    assert [(k.name, k.raises) for k in character.sheet.specifics("knives")] == [
        ("Knives: Kukri", 2)
    ]


@pytest.mark.parametrize(
    ("text", "code", "saying"),
    [
        ("Electronix", "unknown", "Did you mean Electronics?"),
        ("Vehicle: Cart", "unknown", "Did you mean Vehicle: Car?"),
        ("Thrown weapon: Dart", "unknown", "no specific weapons"),
        ("Language", "detail-missing", "which language"),
        ("Knives: ...", "detail-missing", "which weapon"),
        ("Knives: " + "x" * 61, "detail-missing", "60 characters"),
    ],
)
def test_a_bad_name_is_refused(text, code, saying):
    with refused(code, saying):
        ref(text)


def test_long_names_get_pools_that_fit_and_differ():
    pools = {SkillRef("edged-swords", "검" * 59 + last).pool for last in "ab"}
    assert len(pools) == 2
    assert max(map(len, pools)) <= 80


def test_the_catalogue_can_be_rebuilt_from_stored_rows():
    rows = [type(spec).model_validate(spec.model_dump(mode="json")) for spec in reversed(SPECS)]
    assert Catalogue(rows).by_kind == built_in().by_kind


@pytest.mark.parametrize("missing", ["from-26", "from-4", "language"])
def test_a_catalogue_with_a_hole_fails_to_load(missing):
    with pytest.raises(CatalogueError):
        Catalogue(spec for spec in SPECS if spec.key != missing)


@pytest.mark.parametrize(
    "rules",
    [
        {"attribute_range": (18, 3)},
        {"initial_xp": -1},
        {"difficulty": (30, 60, 100, 150, 200)},
        {"difficulty": (100, 60)},
        {"weapon_base_counts": "yes"},
    ],
)
def test_senseless_house_rules_are_rejected(rules):
    with pytest.raises(ValidationError):
        HouseRules(**rules)
