"""From names as people type them to the game's attributes and skills."""

import re

from characters.files.validation import Unreadable
from characters.percentile.files.shape import Rise
from rulesapp.catalogue.entries import Place
from rulesapp.engine.problems import Refused
from rulesapp.percentile.catalogue.entries import Catalogue
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.replay.recorded import Recorded, die_faces
from rulesapp.percentile.terms import ATTRIBUTES, SkillRef
from rulesapp.text.json_errors import did_you_mean, quoted_text
from rulesapp.text.names import fold_name, list_in_words

IN_BRACKETS = re.compile(r"([^:(]*)\((.*)\)\s*", re.DOTALL)


def read_attribute(place: Place, name: str) -> str:
    for known in ATTRIBUTES:
        if fold_name(known) == fold_name(name):
            return known
    hint = did_you_mean(name, ATTRIBUTES) or f" They are {list_in_words(ATTRIBUTES)}."
    raise Unreadable.at(place, f"{quoted_text(name.strip())} isn't an attribute.{hint}")


def read_skill(catalogue: Catalogue, place: Place, name: str) -> SkillRef:
    name = name.replace("：", ":")
    if whole := catalogue.find(Skill.kind, name):
        return _checked_ref(catalogue, place, whole.key, "")
    bracketed = IN_BRACKETS.fullmatch(name)
    group, detail = bracketed.groups() if bracketed else name.partition(":")[::2]
    if found := catalogue.find(Skill.kind, group):
        return _checked_ref(catalogue, place, found.key, detail)
    advice = _spelling_advice(catalogue, name, group, detail)
    raise Unreadable.at(place, f"{quoted_text(name.strip())} isn't a skill.{advice}")


def read_language(catalogue: Catalogue, place: Place, name: str) -> SkillRef:
    before, _, after = name.partition(":")
    is_in_full = catalogue.find(Skill.kind, before) is catalogue.language
    return _checked_ref(catalogue, place, catalogue.language.key, after if is_in_full else name)


def read_die(catalogue: Catalogue, place: Place, name: str) -> str:
    known = list(dict.fromkeys(band.roll for band in catalogue.increments))
    if name and name.upper() not in known:
        message = f"{quoted_text(name)} isn't an increment. They are {list_in_words(known)}."
        raise Unreadable.at((*place, "die"), message)
    return name.upper()


def read_record(catalogue: Catalogue, place: Place, rise: Rise) -> Recorded:
    rolled_on = read_die(catalogue, place, rise.die)
    return Recorded(die_faces(rise.roll), rolled_on, rise.paid, rise.gain, rise.to)


def _checked_ref(catalogue: Catalogue, place: Place, key: str, detail: str) -> SkillRef:
    try:
        return catalogue.ref(key, detail)
    except Refused as refusal:
        raise Unreadable.at(place, str(refusal)) from None


def _spelling_advice(catalogue: Catalogue, name: str, group: str, detail: str) -> str:
    if any(fold_name(name) == fold_name(known) for known in ATTRIBUTES):
        return " It is an attribute, and those don't rise in this game."
    skills = catalogue.skills.values()
    for each in skills:
        for specific in each.suggestions:
            if fold_name(name) in (fold_name(specific), fold_name(each.name + specific)):
                return f" Did you mean {quoted_text(f'{each.name}: {specific}')}?"
    with_specifics = (each.name for each in skills if each.specifics != "none")
    of_its_group = did_you_mean(group, with_specifics) if detail else ""
    whole = did_you_mean(name, (each.name for each in skills))
    return whole or of_its_group
