import json

from characters.files import read_character
from tests.rulesapp.percentile import characters

ADA = {
    "format": 1,
    "game": "ji-dian-station",
    "name": "Ada Quill",
    "house_rules": {"starting_cp": 100},
    "attributes": {"Might": 2, "Agility": 3, "Smarts": 3, "Vigor": 2, "Resolve": 3},
    "skills": {"Guns: Pistol": 3, "Dodge": 3, "Physician": 4, "Languages: Chinese": 4},
    "boons": [
        {"name": "Toughness", "level": 2},
        {"name": "Contacts", "detail": "A dock clerk"},
        {"name": "Big Hero"},
    ],
    "hitches": [
        {"name": "Secret", "level": 2, "detail": "Struck off the register"},
        {"name": "Curious"},
    ],
    "extra_hitches_for_story": False,
    "talent_groups": [{"name": "Natural Healer", "picks": ["Surgery"]}],
    "history": [
        {"award": 28, "note": "Spring games"},
        {"award": 3},
        {"raise": "Agility"},
        {"raise": "Guns: Rifle"},
        {"boon": {"name": "Big Damn Hero"}},
        {"buy_off": {"name": "Curious"}},
    ],
}
STEADY = {
    "name": "Steady Hands",
    "summary": "Never spills a drop.",
    "levels": [{"cp": 3}],
    "effects": [{"type": "skill_bonus", "amount": 2, "skills": ["x-tea-ceremony"]}],
}
TEA = {"name": "Tea Ceremony", "summary": "Pours with grace.", "attributes": ["Resolve"]}
ADA_WITH_HOMEBREW = ADA | {
    "boons": [*ADA["boons"], {"name": "Steady Hands"}, {"name": "Voice"}],
    "homebrew": {
        "boon": {"voice": {"levels": [{"cp": 2}]}, "x-steady-hands": STEADY},
        "skill": {"x-tea-ceremony": TEA},
    },
}
JOANNE = {
    "format": 1,
    "game": "percentile",
    "name": "Joanne",
    "attributes": characters.SCORES,
    "native_languages": ["English"],
    "skills": characters.JOANNE,
    "history": [
        {"train": "Electronics", "rolls": characters.HER_CLASS},
        {"raise": "Electronics", "roll": 7},
        {"raise": "Electronics", "roll": 6},
    ],
}
TWOS = {"Might": 2, "Agility": 2, "Smarts": 2, "Vigor": 2, "Resolve": 2}


def typed(**keys):
    """The bytes of a file with every attribute at 2, and these keys."""
    least = {"format": 1, "game": "ji-dian-station", "name": "Bo", "attributes": TWOS}
    return json.dumps(least | keys).encode()


def percentile_file(**keys):
    """The bytes of a percentile file with Joanne's attributes, and these keys."""
    return typed(**{"game": "percentile", "attributes": characters.SCORES} | keys)


def read_ji_dian_file(**keys):
    return read_character(typed(**keys))


def problem_codes(**keys):
    return [problem.code for problem in read_ji_dian_file(**keys).problems]


def named(name, **keys):
    return {"name": name, **keys}
