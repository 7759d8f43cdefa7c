import pytest

from rulesapp.games import all_engines
from rulesapp.homebrew.checking import MOST_ADDED, HomebrewError, checked_homebrew
from rulesapp.jidian.catalogue.fixtures import built_in as jidian
from rulesapp.percentile.catalogue.fixtures import built_in as percentile


def boon(name="Lucky", **fields):
    return {"name": name, "summary": "Things go your way.", "levels": [{"cp": 2}], **fields}


def skill(name="Rigging", **fields):
    return {"name": name, "summary": "Ropes.", "attributes": ["Agility"], **fields}


def lucky(**fields):
    return {"boon": {"x-lucky": boon(**fields)}}


def effect(kind, **fields):
    return lucky(effects=[{"type": kind, **fields}])


def needs(key):
    return [{"type": "requires", "boons": [key]}]


def group(**fields):
    return {"talent": {"x-a": {"name": "Knack", "summary": "A knack.", "cp": 2, **fields}}}


@pytest.mark.parametrize("engine", all_engines(), ids=lambda engine: engine.key)
def test_the_book_passes_the_checks_that_homebrew_must(engine):
    assert list(engine.built_in().faults()) == []


def test_only_what_differs_from_the_book_is_kept():
    raw = {
        "boon": {
            "voice": {"name": "Voice", "levels": [{"cp": 2, "label": ""}]},
            "ally": {"repeatable": True},
            "x-lucky": boon(" Lucky\n", aliases=[], withdrawn=False),
        },
        "hitch": {"duty": {"detail": None}},
        "sphere": {},
    }
    kept = checked_homebrew(jidian(), raw)
    assert kept == {
        "boon": {"voice": {"levels": [{"cp": 2}]}, "x-lucky": boon()},
        "hitch": {"duty": {"detail": {}}},
    }
    assert checked_homebrew(jidian(), kept) == kept
    assert jidian().with_homebrew(kept).hitches["duty"].detail is None


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ([], "Homebrew should be an object"),
        ({"boons": {}}, "“boons” isn't a kind of homebrew. Did you mean “boon”?"),
        ({"boon": []}, "“boon” should be an object"),
        ({"boon": {"voise": {}}}, "No built-in boon has the key “voise”. Did you mean “voice”?"),
        ({"boon": {"voice": 3}}, "The boon “Voice”: This should be an object"),
        ({"boon": {"x-Big One": boon()}}, "key: A key is small letters"),
        (lucky(ours=True), "ours: Homebrew can't set this."),
        (lucky(colour="red"), "The boon “Lucky”, colour: There is no such key."),
        (lucky(name="VOICE"), "name: “VOICE” already means the boon Voice."),
        (lucky(name="Allies"), "“Allies” already means the boon Ally."),
        (lucky(aliases=["big-hero"]), "aliases: “big-hero” already means the boon Big Hero."),
        ({"boon": {"x-a": boon(), "x-b": boon("lucky")}}, "“lucky” already means the boon Lucky"),
        (lucky(name="--"), "name: This needs a letter or a digit."),
        (lucky(name="A\x00"), "U+0000 isn't allowed"),
        (lucky(name="A\ud800"), "name: This should be text"),
        (lucky(summary="a" * 601), "summary: This can't be longer than 600 characters."),
        (lucky(levels=[{"cp": 101}]), "levels[0].cp: This can't be more than 100."),
        (lucky(levels=[{"cp": True}]), "levels[0].cp: This should be a whole number."),
        (lucky(levels=[{"cp": 3}, {"cp": 1}]), "can't be below the one before"),
        (lucky(family="fate"), "Nothing else is in a family called “fate”."),
        (effect("wealth", starting=1, monthly=1), "put this in the Wealth family"),
        (lucky(repeatable=True), "it needs a question"),
        (effect("python", code="1"), "effects[0]: “python” isn't a type of effect."),
        (effect("skill_bonus", amount=99, skills=["dodge"]), "effects[0].amount: This can't be"),
        (effect("skill_bonus", amount=1, skills=["dodg"]), "There is no skill “dodg”. Did you"),
        (effect("skill_bonus", amount=1, skills=[]), "effects[0].skills: This needs at least 1."),
        (effect("forbids", skills=["dodge: Left"]), "Dodge has no specialties."),
        (effect("either_hand", at_levels=[2]), "There is no level 2."),
        (effect("includes", boon="x-lucky"), "Lucky can't come free with it"),
        (effect("includes", boon="contacts"), "that one asks the player a question"),
        (effect("secret_hitches", cp=2), "Only a hitch"),
        (
            lucky(
                detail={"prompt": "Where?", "spheres": True},
                effects=[{"type": "either_hand", "for_details": ["Atlantis"]}],
            ),
            "“Atlantis” isn't one of the answers",
        ),
        (lucky(effects=needs("x-lucky")), "circle: Lucky needs Lucky."),
        (
            {"boon": {"military-rank": {"effects": needs("alternate-identity")}}},
            "Military Rank needs Alternate Identity, which needs Military Rank.",
        ),
        (
            {
                "skill": {
                    "x-a": skill("A", requires=["x-b"]),
                    "x-b": skill("B", requires=["x-c"]),
                    "x-c": skill("C", requires=["x-a"]),
                }
            },
            "needs C, which needs A",
        ),
        ({"skill": {"x-a": skill("Might")}}, "“Might” is the name of an attribute."),
        ({"skill": {"x-a": skill("Guns: Big")}}, "can't have one"),
        ({"skill": {"guns": {"name": "Guns (old)"}}}, "Brackets can set off a specialty"),
        ({"skill": {"guns": {"specialties": ["Bow", "bow"]}}}, "“bow” is listed twice."),
        ({"sphere": {"corporate": {"name": "Firms"}}}, "keeps this as the book has it"),
        (group(), "Give it some skills"),
        (group(picks=[{"label": "Two", "count": 2, "options": ["dodge"]}]), "List at least 2"),
        (
            {"boon": {f"x-{n}": boon(f"B{n}") for n in range(MOST_ADDED + 1)}},
            "200 entries at most, not 201",
        ),
        (
            {
                "skill": {
                    f"x-{n}": skill(f"S{n}", specialty="required", specialties=[*"abcdefghijklm"])
                    for n in range(40)
                }
            },
            "600 specialties in all",
        ),
    ],
)
def test_bad_homebrew_is_refused_with_its_entry_and_cause(raw, message):
    with pytest.raises(HomebrewError) as refusal:
        checked_homebrew(jidian(), raw)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"cost": 0}, "cost: This can't be less than 1."),
        ({"base": 101}, "base: This can't be more than 100."),
        ({"base": ["LUCK"]}, "base[0]: This should be 'INT'"),
        ({"knowledge": True, "base": 6}, "starts at a level from 0 to 5"),
        ({"knowledge": True, "specifics": "weapons"}, "can't be a knowledge skill"),
        ({"specifics": "languages"}, "the one built-in skill"),
        ({"tags": ["suit"]}, "“suit” stays with the skill"),
        ({"name": "Pistols: Big"}, "would be taken for a kind of Pistols"),
    ],
)
def test_a_bad_percentile_skill_is_refused(fields, message):
    added = {"name": "Sailing", "summary": "Boats.", "attributes": ["AGL"], "cost": 2, **fields}
    with pytest.raises(HomebrewError) as refusal:
        checked_homebrew(percentile(), {"skill": {"x-sailing": added}})
    assert message in str(refusal.value)


def test_the_percentile_tables_are_not_homebrew():
    with pytest.raises(HomebrewError, match="isn't a kind of homebrew"):
        checked_homebrew(percentile(), {"increment": {}})
