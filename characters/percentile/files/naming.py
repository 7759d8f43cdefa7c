"""From names as people type them to the game's attributes and skills."""

import re

from characters.files.errors import Unreadable
from characters.percentile.files.shape import Rise
from rulesapp.catalogue.entries import Place
from rulesapp.engine.problems import Refused
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.replay.recorded import Recorded
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef
from rulesapp.text.json_errors import quoted, suggestion
from rulesapp.text.names import fold, listed

IN_BRACKETS = re.compile(r"([^:(]*)\((.*)\)\s*", re.DOTALL)


def attribute(place: Place, name: str) -> str:
    for known in ATTRIBUTES:
        if fold(known) == fold(name):
            return known
    hint = suggestion(name, ATTRIBUTES) or f" They are {listed(ATTRIBUTES)}."
    raise Unreadable.at(place, f"{quoted(name.strip())} isn't an attribute.{hint}")


def skill(catalogue: Catalogue, place: Place, name: str) -> SkillRef:
    name = name.replace("：", ":")
    if whole := catalogue.find(Skill.kind, name):
        return _checked(catalogue, place, whole.key, "")
    bracketed = IN_BRACKETS.fullmatch(name)
    group, detail = bracketed.groups() if bracketed else name.partition(":")[::2]
    if found := catalogue.find(Skill.kind, group):
        return _checked(catalogue, place, found.key, detail)
    message = f"{quoted(name.strip())} isn't a skill.{_advice(catalogue, name, group, detail)}"
    raise Unreadable.at(place, message)


def language(catalogue: Catalogue, place: Place, name: str) -> SkillRef:
    before, _, after = name.partition(":")
    is_in_full = catalogue.find(Skill.kind, before) is catalogue.language
    return _checked(catalogue, place, catalogue.language.key, after if is_in_full else name)


def die(catalogue: Catalogue, place: Place, name: str) -> str:
    known = list(dict.fromkeys(band.roll for band in catalogue.increments))
    if name and name.upper() not in known:
        message = f"{quoted(name)} isn't an increment. They are {listed(known)}."
        raise Unreadable.at((*place, "die"), message)
    return name.upper()


def faces(roll: int | list[int] | None) -> tuple[int, ...]:
    return (roll,) if isinstance(roll, int) else tuple(roll or ())


def record(catalogue: Catalogue, place: Place, rise: Rise) -> Recorded:
    rolled_on = die(catalogue, place, rise.die)
    return Recorded(faces(rise.roll), rolled_on, rise.paid, rise.gain, rise.to)


def _checked(catalogue: Catalogue, place: Place, key: str, detail: str) -> SkillRef:
    try:
        return catalogue.ref(key, detail)
    except Refused as refusal:
        raise Unreadable.at(place, str(refusal)) from None


def _advice(catalogue: Catalogue, name: str, group: str, detail: str) -> str:
    if any(fold(name) == fold(known) for known in ATTRIBUTES):
        return " It is an attribute, and those don't rise in this game."
    skills = catalogue.skills.values()
    for each in skills:
        for specific in each.suggestions:
            if fold(name) in (fold(specific), fold(each.name + specific)):
                return f" Did you mean {quoted(f'{each.name}: {specific}')}?"
    with_specifics = (each.name for each in skills if each.specifics != "none")
    of_its_group = suggestion(group, with_specifics) if detail else ""
    whole = suggestion(name, (each.name for each in skills))
    return whole or of_its_group
