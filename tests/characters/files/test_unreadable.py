import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.files import Unreadable, read_character, write_character
from characters.files.report import json_report, plain_sheet
from characters.transfer.arrival import as_imported
from rulesapp.jidian.sheet.sheet import evaluate
from tests.characters.files.samples import TWOS, named, typed

CODES = {
    *("cp-overspent", "hitch-cap", "level-range", "attribute-zero", "prerequisite", "exclusive"),
    *("forbidden-skill", "duplicate", "detail-missing", "specialty-missing", "talent-picks"),
    *("talent-after-creation", "xp-overspent"),
}
ROPE = named("Rope", rating=1)
UNREADABLE = [
    (b"", "empty"),
    (b"[]", "one JSON object"),
    (b'{\n "format": 1,\n}', "comma"),
    (b"```json\n{}\n```", "Take out the ``` lines"),
    (b'{\n "format" 1}', "line 2, column 11"),
    (b"\x89PNG\r\n\x1a\n\0\0", "This isn't text"),
    (b"[" * 100_000, "nest more than 10"),
    (typed(notes=json.loads("[" * 11 + "]" * 11)), "notes: Lists and objects nest"),
    (typed() + b" " * 5 * 1024 * 1024, "over 5 MB"),
    (typed(history=[{"award": 0}] * 30_001), "history: This can't hold more than 30,000"),
    (typed(history=[{"raise": f"Games: {n}"} for n in range(3_000)]), "than a character can hold"),
    (typed(format=2, extra=1), "format: This Hitchpost reads format 1 only"),
    (typed(format=True), "format: This should be a whole number, not true"),
    (typed(game="jidian"), "Did you mean “ji-dian-station”?"),
    (typed(name="  "), "name: This can't be blank"),
    (typed(name="x" * 81), "name: This can't be longer than 80"),
    (typed(name="a\0"), "name: U+0000"),
    (typed(skills={"Games: \ud800": 1}), "U+D800"),
    (typed(notes=None), "notes: This can't be null"),
    (typed(handedness="both"), "handedness: This should be '', 'right' or 'left'"),
    (typed(skils={}), "skils: “skils” isn't a key here. Did you mean “skills”?"),
    (
        typed(boons=[{"nmae": "Voice"}]),
        "boons[0].nmae: “nmae” isn't a key here. Did you mean “name”",
    ),
    (typed(boons=["Voice"]), "boons[0]: This should be an object"),
    (typed(house_rules={"start_cp": 1}), "Did you mean “starting_cp”?"),
    (typed(created_under={"xp_capp": 1}), "Did you mean “xp_cap”?"),
    (typed(house_rules={"skill_cp": [1, "2"]}), "house_rules.skill_cp[1]: This should be a whole"),
    (typed(house_rules={"attribute_cp": [1]}), "house_rules.attribute_cp: This needs at least 5"),
    (typed(records={"skills": {"Dodge": {"payd": 1}}}), "Did you mean “paid”?"),
    (typed(records={"skills": {"Dodge": {"paid": 1}}}), "Dodge has a record, but isn't under"),
    (typed(attributes={"Might": 2}), "Add Agility, Smarts, Vigor and Resolve"),
    (typed(attributes=TWOS | {"Vigour": 2}), "Did you mean “Vigor”?"),
    (typed(attributes=TWOS | {"might": 2}), "“Might” is listed twice"),
    (typed(attributes=TWOS | {"Might": "3"}), "attributes.Might: This should be a whole number"),
    (typed(attributes=TWOS | {"Might": 3.0}), "not 3.0"),
    (typed(attributes=TWOS | {"Might": float("nan")}), "not nan"),
    (typed().replace(b'"Might": 2', b'"Might": ' + b"9" * 5000), "Might: This can't be more than"),
    (typed().replace(b'"Might": 2', b'"Might": 2, "Might": 2'), "attributes: “Might” is listed"),
    (typed(skills={"Brawl": 1, "brawling": 0}), "“Brawl” is listed twice"),
    (typed(skills={"Dodge: Left": 1}), 'skills["Dodge: Left"]: Dodge has no specialties'),
    (typed(skills={"Games: " + "x" * 61: 1}), "longer than 60"),
    (typed(skills={"Stelth": 1}), "Did you mean “Stealth”?"),
    (typed(skills={"Guns Pistol": 1}), "Did you mean “Guns: Pistol”?"),
    (
        typed(boons=[named("Voice"), named("Tuffness")]),
        "boons[1].name: “Tuffness” isn't a boon. Did",
    ),
    (typed(boons=[named("Gunslinger")]), "belongs under “talent_groups”"),
    (typed(boons=[named("Voice", picks=["Singing"])]), "Voice has no picks"),
    (typed(talent_groups=[named("Natural Healer", picks=["Surgry"])]), "talent_groups[0].picks[0]"),
    (typed(history=[{"award": -1}]), "history[0].award: This can't be less than 0"),
    (typed(history=[{"awrd": 1}]), "Did you mean “award”?"),
    (typed(history=[{"award": 1, "raise": "Dodge"}]), "has award and raise"),
    (typed(history=[{"award": 1, "not": "x"}]), "Did you mean “note”?"),
    (typed(history=[{"boon": named("Voice", levl=1)}]), "Did you mean “level”?"),
    (typed(history=[{"award": 1, "date": "29/3/2025"}]), "history[0].date: This should be a date"),
    (typed(history=[{"raise": "Agilty"}]), "Did you mean “Agility”?"),
    (typed(history=[{"undo": "a"}]), "history[0].undo: No earlier step"),
    (typed(weapons=[named("Knife", skill="Knif", rating=1)]), "weapons[0].skill: “Knif” isn't"),
    (typed(weapons=[ROPE | {"skill": "Brawl"}], armor=[ROPE] * 30), "more than 30 things"),
    (typed(armor=[ROPE | {"warn": True}]), "Did you mean “worn”?"),
    (typed(marks=[{"kind": "cut", "at": "2025-03-29"}]), "marks[0].kind: This should be 'wound'"),
    (typed(marks=[{"kind": "pay", "at": "0001-01-01"}]), "marks[0].at: This should be a time"),
    (typed(marks=[{"kind": "income", "at": "2025-03-29"}]), "The note of an income is its month"),
    (typed(finished=False, created_under={}), "finished: A draft can't"),
]


@pytest.mark.parametrize(("data", "message"), UNREADABLE, ids=[m for _, m in UNREADABLE])
def test_the_message_says_where_and_what(data, message):
    with pytest.raises(Unreadable) as refusal:
        read_character(data)
    assert message in str(refusal.value)


def reads_or_refuses(data):
    try:
        character = read_character(data)
    except Unreadable as refusal:
        str(refusal).encode()
        return
    sheet = character.sheet
    assert {problem.code for problem in character.problems} <= CODES
    assert min(sheet.xp.available, sheet.xp.opening) >= 0
    assert evaluate(sheet.book, as_imported(character)[0]).xp.available >= 0
    assert plain_sheet(character)
    again = read_character(write_character(character.story, sheet).encode())
    assert again.history_problems == []
    assert json_report(again)["xp"] == json_report(character)["xp"]


def one(*values):
    return st.sampled_from(values)


def things(*names):
    optional = {"level": st.integers(-1, 3), "detail": one("", "English", "Guild", "Wen")}
    return st.fixed_dictionaries({"name": one(*names)}, optional=optional)


POINTS = st.integers(0, 40)
BOONS = things("Big Hero", "Big Damn Hero", "Influence", "Charisma", "Cultural Adaptability")
HITCHES = things("Secret", "Only One Tongue", "Amnesia", "Innumerate")
RAISED = one("Smarts", "Physics", "Guns", "Languages: Chinese")
RECORDS = [{}] * 6 + [
    *({"paid": 0}, {"paid": 7}, {"was": "Wen"}, {"source": "granted"}),
    *({"status": "waiting"}, {"status": "declined"}),
]
CHANGES = st.one_of(
    st.fixed_dictionaries({"raise": RAISED}, optional={"to": st.integers(-1, 6)}),
    *(st.fixed_dictionaries({key: BOONS}) for key in ("boon", "revoke")),
    *(st.fixed_dictionaries({key: HITCHES}) for key in ("hitch", "buy_off")),
)
STEPS = st.one_of(
    st.builds(dict.__or__, CHANGES, st.sampled_from(RECORDS)),
    st.fixed_dictionaries({"award": POINTS}, optional={"forfeited": POINTS}),
    st.fixed_dictionaries({"opening_pool": POINTS}),
    st.just({"end_creation": True}),
)


@given(st.data(), st.lists(STEPS, max_size=20), st.lists(HITCHES, max_size=2))
def test_no_history_overdraws_xp_or_gives_an_unlisted_code(data, steps, hitches):
    history = []
    for number, step in enumerate(steps):
        has_id = "opening_pool" not in step and "end_creation" not in step
        history.append(step | {"id": str(number)} if has_id else step)
        labels = [earlier["id"] for earlier in history if "id" in earlier]
        if labels and data.draw(st.integers(0, 3)) == 0:
            history.append({data.draw(one("undo", "reverse")): data.draw(one(*labels))})
    reads_or_refuses(typed(hitches=hitches, history=history))
