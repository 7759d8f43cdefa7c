"""Whether a talent group's picks are the ones that it asks for."""

from collections.abc import Sequence
from functools import cache

from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Pick, TalentGroup
from rulesapp.jidian.terms import SkillRef
from rulesapp.text.names import fold_name, list_in_words


def pick_places(group: TalentGroup) -> list[Pick]:
    """Repeat each pick once for every skill that the player must choose for it."""
    return [pick for pick in group.picks for _ in range(pick.count)]


def picks_in_order(
    picks: Sequence[SkillRef], wanted: Sequence[Pick], *, suggested_only: bool = False
) -> list[SkillRef] | None:
    """Sort the picks into the order of the places that they fill, or return None if they can't."""
    if len(picks) != len(wanted):
        return None

    # Without the cache, a near miss would try every order of the picks.
    @cache
    def fill_places(left: tuple[SkillRef, ...]) -> list[SkillRef] | None:
        if not left:
            return []
        place = wanted[-len(left)]
        for index, pick in enumerate(left):
            fits = (place.open and not suggested_only) or pick.is_among(place.options)
            if fits and (rest := fill_places(left[:index] + left[index + 1 :])) is not None:
                return [pick, *rest]
        return None

    return fill_places(tuple(picks))


def goes_beyond_suggestions(group: TalentGroup, picks: Sequence[SkillRef]) -> bool:
    return picks_in_order(picks, pick_places(group), suggested_only=True) is None


def pick_fault(catalogue: Catalogue, group: TalentGroup, picks: Sequence[SkillRef]) -> str | None:
    wanted = pick_places(group)
    if not wanted:
        return f"{group.name} has no skills to pick." if picks else None
    asked = list_in_words(f"{pick.label} ({pick.count})" for pick in group.picks)
    if len(picks) != len(wanted):
        return f"{group.name} needs {len(wanted)} picked, not {len(picks)}: {asked}."
    for index, pick in enumerate(picks):
        skill, name = catalogue.skills[pick.key], catalogue.skill_name(pick)
        if skill.specialty == "required" and not fold_name(pick.specialty):
            return f"{group.name} needs one specialty of {skill.name}. Say which."
        if skill.specialty == "none" and pick.specialty:
            return f"{group.name} can't boost {name}: {skill.name} has no specialties."
        boosted = (*group.skills, *picks[:index])
        if pick.is_among(boosted) or any(ref.is_among([pick]) for ref in boosted):
            return f"{group.name} already gives its bonus to {name}. Pick another skill."
    if picks_in_order(picks, wanted) is None:
        chosen = list_in_words(map(catalogue.skill_name, picks))
        return f"{group.name} asks for {asked}, which {chosen} can't fill."
    return None
