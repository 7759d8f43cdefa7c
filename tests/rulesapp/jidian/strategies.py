"""Choices for the property tests."""

from dataclasses import replace

from hypothesis import strategies as st

from rulesapp.engine.builds import Entry
from rulesapp.jidian.sheet.legality import highest_level
from rulesapp.jidian.terms import ATTRIBUTES, Kind
from tests.rulesapp.jidian.characters import BOOK, parse_entry

# Things that bear on one another, grouped so that a short run often meets a rule.
INTERACTING_CHOICES = [
    ["Smarts", "Languages: Chinese", "Only One Tongue: English", "Only One Tongue: Chinese"],
    ["Computer Operations", "Computer Programming", "Innumerate", "Mathematical Ability"],
    ["Charisma", "Cultural Adaptability", "Vigor", "Carousing", "Voice"],
    ["Comfortable", "Wealthy", "Poor", "Struggling", "Big Hero", "Big Damn Hero"],
    ["Military Rank", "Alternate Identity: Jo", "Followers", "Influence: Lower Decks"],
    ["Amnesia", "One Eye", "Secret: A", "Secret: B", parse_entry("Secret: B", was="A")],
    ["Agility", "Dodge", "Scrapper", "Guns: Pistol", "Guns: Rifle", "Combat Reflexes"],
    ["Acceleration Weakness", "Piloting: Glider", parse_entry("Green Thumb", "Piloting: Glider")],
]


def _everything():
    catalogue = BOOK.catalogue
    yield from (Entry(Kind.ATTRIBUTE, name) for name in ATTRIBUTES)
    for key, skill in catalogue.skills.items():
        yield Entry(Kind.SKILL, key, "Odd" if skill.specialty == "required" else "")
    for trait in (*catalogue.boons.values(), *catalogue.hitches.values()):
        details = catalogue.detail_choices(trait) or ["Odd" if trait.detail else ""]
        yield Entry(trait.kind, trait.key, details[0])
    yield from (Entry(Kind.TALENT, key) for key in catalogue.talents)


def _at_each_level(things):
    """From taking it away to one level too many."""
    return st.sampled_from(
        [
            replace(thing, level=level)
            for thing in map(parse_entry, things)
            for level in (1, 1, 0, *range(2, highest_level(BOOK, thing) + 2))
        ]
    )


_interacting = [_at_each_level(group) for group in INTERACTING_CHOICES]
_anything = _at_each_level(_everything())
_one_group_a_run = st.shared(st.integers(0, len(INTERACTING_CHOICES) - 1))


@st.composite
def _choices(draw):
    return draw(_anything if draw(st.integers(0, 3)) == 3 else _interacting[draw(_one_group_a_run)])


choices = _choices()
