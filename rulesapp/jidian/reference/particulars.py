"""An entry's own fields in words, one by one, so that two versions of it can be compared."""

from collections.abc import Iterator

from rulesapp.catalogue.spec import Named
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Boon, Hitch, InPlay, Skill, Sphere, TalentGroup, Trait
from rulesapp.jidian.reference.effects import describe_effects
from rulesapp.jidian.reference.skills import DEFENSES, SHARES
from rulesapp.jidian.reference.traits import STAFF_APPROVE, level_prices, pick_fact
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.reference.games import Particulars
from rulesapp.text.phrasing import count_in_words, in_words, with_sign


def fields_in_words(book: Rulebook, entry: Named) -> Particulars:
    match entry:
        case Skill():
            yield from _skill_fields(book.catalogue, entry)
        case Trait():
            yield from _trait_fields(book, entry)
        case TalentGroup():
            yield from _talent_group_fields(book.catalogue, entry)
        case Sphere():
            yield STAFF_APPROVE, in_words(entry.needs_approval)


def _skill_fields(catalogue: Catalogue, skill: Skill) -> Particulars:
    yield "Attribute", " or ".join(skill.attributes)
    yield "Trained only", in_words(skill.trained_only)
    yield "Specialty", "" if skill.specialty == "none" else skill.specialty
    yield "Specialties", in_words(skill.specialties)
    spellings = (f"{alias} for {name}" for alias, name in skill.specialty_aliases.items())
    yield "Other names for specialties", ", ".join(sorted(spellings))
    yield "Specialties are unrelated", in_words(skill.unrelated_specialties)
    yield "Needs a level of", ", ".join(catalogue.skills[key].name for key in skill.requires)
    yield "Counts as", in_words(skill.tags)
    if defends := skill.defends:
        yield "Defense", f"{DEFENSES[defends.defense]}, adding {SHARES[defends.share]}"
    if free := skill.free:
        yield "Free", f"{in_words(free.specialties)}, at the starting {free.attribute}"
    yield from (("In play", text) for text in _play_fields_in_words(catalogue, skill.play))


def _play_fields_in_words(catalogue: Catalogue, play: InPlay) -> Iterator[str]:
    yield from (role.replace("_", " ") for role in play.roles)
    for strike in play.strikes:
        damage, difficulty = with_sign(strike.damage), with_sign(strike.difficulty)
        levels = strike.levels_per_damage
        rising = f", +1 damage every {levels} levels" if levels else ""
        yield f"{strike.name}: damage {damage}, difficulty {difficulty}{rising}"
    if play.stabilizes is not None:
        yield f"stabilizes at difficulty {play.stabilizes}"
    yield from (f"resists {catalogue.skills[key].name}" for key in play.resists)
    yield from (f"{each.when}: {with_sign(each.amount)}" for each in play.circumstances)


def _trait_fields(book: Rulebook, trait: Trait) -> Particulars:
    label = "Gives" if isinstance(trait, Hitch) else "Price"
    yield label, f"{in_words(level_prices(book, trait))} CP"
    if any(level.label for level in trait.levels):
        yield "Levels", "; ".join(level.label or "unnamed" for level in trait.levels)
    yield STAFF_APPROVE, in_words(trait.needs_approval)
    yield "Staff set the level", in_words(trait.staff_priced)
    yield "Plot hook", in_words(trait.plot_hook)
    yield "Repeatable", in_words(trait.repeatable)
    yield "Family", trait.family
    if detail := trait.detail:
        yield "Question", detail.prompt
        yield "Answers", "the spheres" if detail.spheres else in_words(detail.choices)
    for question in trait.price_questions:
        answers = ", ".join(f"{answer} {with_sign(cp)} CP" for answer, cp in question.answers)
        yield "Towards the price", f"{question.prompt} {answers}"
    if isinstance(trait, Boon) and (grant := trait.downtime):
        yield "In each downtime", count_in_words(grant.amount, grant.gives)
    for effect in trait.effects:
        label = "Prerequisite" if isinstance(effect, effects.Requires) else "Effect"
        yield label, _effect_in_words(book.catalogue, trait, effect)


def _effect_in_words(catalogue: Catalogue, trait: Trait, effect: effects.Effect) -> str:
    [fact] = describe_effects(catalogue, trait.model_copy(update={"effects": (effect,)}))
    more = []
    if isinstance(effect, effects.Modifier):
        more += [f"Only one of “{effect.group}” counts on a roll."] if effect.group else []
        more += ["It lasts from roll to roll."] if effect.lasting else []
    if isinstance(effect, effects.Modifier | effects.Check) and effect.to_survive:
        more.append("It is a matter of survival.")
    if isinstance(effect, effects.Check) and effect.each_game:
        more.append("Staff are reminded of it before each game.")
    return " ".join([fact.plain, *more])


def _talent_group_fields(catalogue: Catalogue, group: TalentGroup) -> Particulars:
    bonus = with_sign(group.bonus)
    yield "Price", f"{group.cp} CP"
    yield STAFF_APPROVE, in_words(group.needs_approval)
    yield "Bonus", bonus
    yield "Skills", ", ".join(map(catalogue.skill_name, group.skills))
    yield from (("Pick", pick_fact(catalogue, pick, bonus).plain) for pick in group.picks)
