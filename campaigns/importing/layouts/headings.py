"""Finding a table's headings, which may take two rows, and the columns that belong together."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from campaigns.importing.text import labels
from campaigns.importing.text.labels import UNDER, Field, Role
from campaigns.importing.text.levels import is_mark, is_no, is_yes
from campaigns.importing.text.vocabulary import SKILL, Takes, Vocabulary
from campaigns.tables.table import column_letters
from campaigns.tables.tabs import Rows
from rulesapp.text.names import fold_name, tidy_line

FEWEST_LABELS = 3
WITH_SECTION = re.compile(r"(?P<section>[\w ]+?) ?(?P<mark>[:\[(]|[-–] ) ?(?P<own>.+)")
PLURAL = re.compile(r"s$", re.IGNORECASE)
# After a list or a skill, these are more likely to be about the whole character.
OF_THE_CHARACTER = ("rank", "description", "details")


@dataclass
class Group:
    """A column, with those beside it that give its level, its specialty and so on."""

    heading: str
    index: int
    roles: dict[Role, int] = field(default_factory=dict)
    # A list may go on through columns that have no heading.
    overflow: list[int] = field(default_factory=list)


def is_heading_row(row: list[str], vocabulary: Vocabulary) -> bool:
    filled = [tidy_line(cell) for cell in row if cell]
    others = [cell for cell in filled if not vocabulary.is_label(cell)]
    known = len(filled) - len(others)
    if sum(map(is_mark, others)) * 4 > len(filled):
        return False
    return known >= FEWEST_LABELS or (known == FEWEST_LABELS - 1 and len(others) <= known)


def joined_headings(upper: list[str], lower: list[str], vocabulary: Vocabulary) -> list[str]:
    """A merged cell above is read as its first cell only, so it is taken to reach the next one."""
    headings, above = [], ""
    for top, low in zip_longest(map(tidy_line, upper), map(tidy_line, lower), fillvalue=""):
        above = top or above
        own = "" if _only_describes(low, top, vocabulary) else low
        headings.append(_joined_heading(above, own, vocabulary) if own and above else own or top)
        above = above if own or labels.field_of(above) in labels.LISTS else ""
    return headings


def _only_describes(own: str, top: str, vocabulary: Vocabulary) -> bool:
    """A heading may have a dash under it, and a skill its attribute."""
    if not top or is_no(own):
        return bool(top) and not own.isalpha()
    term = vocabulary.trait_named(top)
    return bool(term and term.kind == SKILL and vocabulary.attribute_named(own))


def _joined_heading(above: str, own: str, vocabulary: Vocabulary) -> str:
    parent, section = vocabulary.trait_named(above), labels.field_of(above)
    own_field, role = labels.field_of(own), labels.bare_role_of(own)
    if section in labels.FOR_STAFF and not (parent and role):
        return own if own_field in labels.AMOUNTS else f"{above}{UNDER}{own}"
    if section == Field.XP and labels.field_of(f"{above} {own}"):
        return f"{above} {own}"
    if own_field == Field.NAME and section and section != Field.NAME:
        return above
    if own.isdecimal():
        return f"{above} {own}"
    if role:
        return f"{above} {own}" if parent and not section else own
    if parent and parent.takes in (Takes.SPECIALTY, Takes.CHOICE):
        is_unknown = not (own_field or vocabulary.trait_named(own))
        is_unlisted = is_unknown and labels.could_be_a_trait(own) and not section
        if is_unlisted or vocabulary.terms_with_detail(own, parent):
            return f"{parent.name}: {own}"
    is_section = section in labels.LISTS or section == Field.DERIVED
    return f"{above}{UNDER}{own}" if is_section and not own_field else own


def grouped_columns(headings: list[str], rows: Rows, vocabulary: Vocabulary) -> list[Group]:
    groups: list[Group] = []
    strays: list[Group] = []
    for index, heading in enumerate(headings):
        last = groups[-1] if groups else None
        if (
            last
            and labels.role_of(heading)
            and _number_of(heading) not in ("", _number_of(last.heading))
        ):
            strays.append(Group(heading, index))
            continue
        role = _role_beside(heading, last.heading, vocabulary) if last else None
        if role == Role.SECRET and not all(is_yes(r[index]) or is_no(r[index]) for r in rows):
            role = None  # It holds the secrets themselves, and not a tick for its neighbour.
        if last and role and role not in last.roles:
            last.roles[role] = index
        elif last and not heading and labels.field_of(last.heading) in labels.LISTS:
            last.overflow.append(index)
        else:
            own = _without_level_word(_with_section_set_off(heading, vocabulary), vocabulary)
            groups.append(Group(own or f"Column {column_letters(index)}", index))
    return groups + [stray for stray in strays if not _join_by_number(stray, groups, vocabulary)]


def _join_by_number(stray: Group, groups: list[Group], vocabulary: Vocabulary) -> bool:
    """Give "Level 2" to "Skill 2", wherever that stands, and say whether there was one."""
    namesakes = (
        group for group in groups if _number_of(group.heading) == _number_of(stray.heading)
    )
    for group in sorted(namesakes, key=lambda each: labels.field_of(each.heading) != Field.SKILLS):
        role = _role_beside(stray.heading, group.heading, vocabulary)
        if role and role not in group.roles:
            group.roles[role] = stray.index
            return True
    return False


def _number_of(heading: str) -> str:
    return "".join(re.findall(r"\d+", heading))


def _role_beside(heading: str, previous: str, vocabulary: Vocabulary) -> Role | None:
    """Return what a column says of the one before it, as "Level 1" does of "Skill 1"."""
    role, of = labels.role_of(heading) or (None, "")
    previous = labels.own_heading(previous)
    is_list = labels.field_of(previous) in labels.LISTS
    if not role or not (is_list or vocabulary.trait_named(previous)):
        return None
    if of:
        # After "Piloting", "Piloting type" is its specialty.
        role = Role.DETAIL if role == Role.KIND and not is_list else role
        return role if fold_name(of) in fold_name(previous) else None
    holds_one_item = is_list and not PLURAL.search(previous)
    is_about_a_trait = role in (Role.LEVEL, Role.RAISES, Role.DETAIL)
    if holds_one_item or (is_about_a_trait and heading.casefold() not in OF_THE_CHARACTER):
        return role
    return None


def _with_section_set_off(heading: str, vocabulary: Vocabulary) -> str:
    """Read "Skill: Dodge", or a form's "Skills [Dodge]", as a heading under another."""
    found = WITH_SECTION.fullmatch(heading)
    if not found or labels.field_of(found["section"]) not in labels.LISTS:
        return heading
    own = found["own"].removesuffix(")") if found["mark"] == "(" else found["own"].removesuffix("]")
    is_aside = labels.field_of(own) or labels.role_of(own) or found["mark"] == "("
    is_trait = vocabulary.trait_named(own) and not labels.is_for_staff(own)
    return (
        f"{found['section']}{UNDER}{own}"
        if is_trait or (not is_aside and not own.isdecimal())
        else heading
    )


def _without_level_word(heading: str, vocabulary: Vocabulary) -> str:
    """Read "Dodge level" as "Dodge"."""
    name, _, word = heading.rpartition(" ")
    if labels.bare_role_of(word) == Role.LEVEL and not vocabulary.terms_named(heading):
        return name if vocabulary.trait_named(name) else heading
    return heading
