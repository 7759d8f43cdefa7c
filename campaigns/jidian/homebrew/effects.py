"""A form for each of the engine's types of effect."""

from typing import Any, ClassVar

from pydantic import ValidationError

from campaigns.jidian.homebrew.fields import (
    ATTRIBUTE_CHOICES,
    TAGS,
    LevelsField,
    SkillsField,
    amount_field,
)
from campaigns.rules.homebrew.fields import (
    ChipsField,
    EntriesField,
    checkbox_field,
    checkboxes_field,
    choice_field,
    line_field,
    number_field,
)
from campaigns.rules.homebrew.parts import JsonObjectForm, Section
from rulesapp.catalogue.spec import LONGEST_LABEL, LONGEST_PHRASE
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Boon, Level
from rulesapp.jidian.play.challenges import STANDARD_ATTRIBUTE_DIFFICULTY
from rulesapp.jidian.reference.effects import STATS, describe_effects

ROLLS = {
    "any": "Any roll",
    "skill": "Skill rolls only",
    "attribute": "Plain attribute rolls only",
    "resistance": "Resisting social skills, which always counts",
}
SPECIALTY_HINT = "A skill covers all its specialties. For just one, write it like Guns: Pistol."


def _effect_sections(plain: str, finer: str = "") -> tuple[Section, ...]:
    finer_points = Section("Finer points", f"{finer} at_levels for_details", folded=True)
    return Section("", plain), finer_points


class EffectForm(JsonObjectForm):
    type: ClassVar[str]
    # The page shows `in_words` under each such row.
    explains = True
    catalogue: Catalogue

    at_levels = LevelsField(
        label="Only at these levels", help_text="Such as 2, 3. Empty means all.", required=False
    )
    for_details = ChipsField(
        "Only for these answers", help_text="From the list that the player chooses from, below."
    )

    def fields_to_store(self) -> dict[str, Any]:
        return {**super().fields_to_store(), "type": self.type}

    def in_words(self) -> list[str]:
        if self.errors:
            faults = (fault for each in self.errors.as_data().values() for fault in each)
            return [fault.messages[0] for fault in faults if fault.code == "unknown"]
        # The engine describes only a whole boon, so the effect is put on a made-up one.
        levels = [Level(cp=0)] * effects.MOST_LEVELS
        effect = self.as_json() if self.is_bound else self.stored
        try:
            boon = Boon.model_validate(
                {"key": "a", "name": "A", "summary": "A", "levels": levels, "effects": [effect]}
            )
        except ValidationError:
            return []
        return [fact.plain for fact in describe_effects(self.catalogue, boon)]


class AmountForm(EffectForm):
    amount = amount_field("By how much")
    per_level = checkbox_field("That much for each level")


class SkillBonusForm(AmountForm):
    type, title = "skill_bonus", "Always changes some skills"
    SECTIONS = _effect_sections("amount skills", "per_level excepting")

    skills = SkillsField("Skills", required=True, help_text=SPECIALTY_HINT)
    excepting = SkillsField("Except")


class StatBonusForm(AmountForm):
    type, title = "stat_bonus", "Always changes Hits, Initiative or the like"
    SECTIONS = _effect_sections("stat amount", "per_level")

    stat = choice_field("What", {stat: name[0].upper() + name[1:] for stat, name in STATS.items()})


class ModifierForm(AmountForm):
    type, title = "modifier", "Offered at the roll, when it applies"
    SECTIONS = _effect_sections(
        "when amount skills tags", "rolls attributes excepting per_level lasting to_survive group"
    )

    when = line_field(
        "When",
        LONGEST_PHRASE,
        help_text="The player ticks these words at the roll, such as “In the dark”.",
    )
    skills = SkillsField("On these skills", help_text="With none here or below, it fits any roll.")
    tags = checkboxes_field("And on every skill of these sorts", TAGS)
    rolls = choice_field("Which rolls", ROLLS)
    attributes = checkboxes_field("Only when rolled with", ATTRIBUTE_CHOICES)
    excepting = SkillsField("Except")
    lasting = checkbox_field("Stays ticked from roll to roll")
    to_survive = checkbox_field("Also offered on rolls to stay alive")
    group = line_field(
        "One of a set called",
        LONGEST_LABEL,
        required=False,
        help_text="Give several the same word, and only one of them counts on a roll.",
    )


class CheckForm(EffectForm):
    type, title = "check", "Calls for a roll"
    SECTIONS = _effect_sections("when attribute difficulty failure each_game", "bonus to_survive")

    when = line_field("When", LONGEST_PHRASE, help_text="Such as “Offered a wager”.")
    attribute = choice_field("Roll", ATTRIBUTE_CHOICES, initial="Resolve")
    difficulty = number_field(
        "Against difficulty",
        0,
        effects.HIGHEST_DIFFICULTY,
        required=False,
        help_text=f"Empty means the usual {STANDARD_ATTRIBUTE_DIFFICULTY}.",
    )
    failure = line_field("If the roll fails", LONGEST_PHRASE)
    bonus = amount_field("Bonus to the roll", allow_zero=True)
    to_survive = checkbox_field("It is a roll to stay alive")
    each_game = checkbox_field("Remind staff of it before each game")


class ForbidsForm(EffectForm):
    type, title = "forbids", "Rules out some skills"
    SECTIONS = _effect_sections("skills")

    skills = SkillsField("Skills", required=True, help_text=SPECIALTY_HINT)


class RequiresForm(EffectForm):
    type, title = "requires", "Needs a boon first"
    SECTIONS = _effect_sections("boons")

    boons = EntriesField(
        "Any one of these",
        Boon,
        required=True,
        help_text="To need two boons together, add this effect twice.",
    )


class IncludesForm(EffectForm):
    type, title = "includes", "Comes with a level of a boon"
    SECTIONS = _effect_sections("boon")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        names = {key: boon.name for key, boon in self.catalogue.boons.items()}
        self.fields["boon"] = choice_field("Boon", {"": "Choose…", **names})


class WealthForm(EffectForm):
    type, title = "wealth", "Sets wealth"
    SECTIONS = _effect_sections("starting monthly")

    starting = number_field("Credits to start", 0, effects.HIGHEST_CREDITS)
    monthly = number_field("Credits a month", 0, effects.HIGHEST_CREDITS)


class EitherHandForm(EffectForm):
    type, title = "either_hand", "No penalty for the off hand"
    SECTIONS = _effect_sections("")


class KeepsOneForm(EffectForm):
    type, title = "keeps_one_specialty", "Keeps just one free language"
    SECTIONS = _effect_sections("skill")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        names = {skill.key: skill.name for skill in self.catalogue.with_free_levels}
        self.fields["skill"] = choice_field("Skill", names)


class SecretHitchesForm(EffectForm):
    type, title = "secret_hitches", "Staff choose more hitches in secret"
    SECTIONS = _effect_sections("cp")

    cp = number_field(
        "CP of secret hitches", 1, effects.HIGHEST_CP, help_text="On top of its own CP."
    )


FOR_BOONS: dict[str, type[JsonObjectForm]] = {
    form.type: form
    for form in (
        SkillBonusForm,
        ModifierForm,
        StatBonusForm,
        CheckForm,
        RequiresForm,
        ForbidsForm,
        IncludesForm,
        WealthForm,
        EitherHandForm,
        KeepsOneForm,
    )
}
FOR_HITCHES: dict[str, type[JsonObjectForm]] = {
    **FOR_BOONS,
    SecretHitchesForm.type: SecretHitchesForm,
}
