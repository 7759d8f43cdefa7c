"""Cards for the rolls that have a procedure of their own."""

from dataclasses import replace
from itertools import product

from characters.jidian.play import limits
from characters.jidian.play.cards import Card, Dial, make_card
from rulesapp.engine.totals import Total
from rulesapp.jidian.catalogue.specs import Role
from rulesapp.jidian.play import combat, hazards, wounds
from rulesapp.jidian.play.challenges import Verdict
from rulesapp.jidian.play.modifiers import skills_with_role
from rulesapp.jidian.play.rolls import Roll, Rolls
from rulesapp.jidian.terms import SkillRef

# A fall from any higher does no more damage, even if it is broken.
LAST_FOOT = (hazards.LONGEST_FALL_YARDS + hazards.BROKEN_FALL_YARDS) * hazards.FEET_PER_YARD
FALL_MODIFIERS = {
    " ".join(["soft"] * soft + ["broken"] * broken): [
        hazards.fall_modifier(feet, soft=soft, broken=broken) for feet in range(LAST_FOOT + 1)
    ]
    for soft, broken in product((False, True), repeat=2)
}


def taking_damage_card(resistance: Total) -> Card:
    return _harm_card("Take damage", Dial("Their damage modifier", "total", 3), resistance)


def falling_cards(rolls: Rolls, resistance: Total) -> list[Card]:
    """Return the rolls that can soften a fall, followed by the fall itself."""
    tumbles = [
        make_card(
            "fall", roll, aside="to break the fall", if_won="Tick “Broke the fall” on the fall."
        )
        for roll in _rolls_for_role(rolls, "breaks_falls")
    ]
    dives = [
        make_card(
            "fall",
            roll,
            aside="to land well in water",
            if_won="The water counts as a soft landing.",
            if_lost="The water counts as hard ground.",
        )
        for roll in _rolls_for_role(rolls, "swims")
    ]
    feet = Dial("Feet fallen", "total", 10, limits.FALL_FEET, FALL_MODIFIERS)
    switches = {"soft": "Soft landing", "broken": "Broke the fall"}
    return [*tumbles, *dives, replace(_harm_card("Fall", feet, resistance), switches=switches)]


def treating_cards(rolls: Rolls) -> list[Card]:
    span = range(limits.DIFFICULTY + 1)
    by_damage = {"": [wounds.first_aid_difficulty(damage, 0) for damage in span]}
    by_vigor = {"": [wounds.first_aid_difficulty(0, vigor) for vigor in span]}
    dials = (
        Dial("Hits they have lost", "difficulty", 3, tables=by_damage),
        Dial("Their Vigor", "difficulty", 2, tables=by_vigor),
    )
    healing = [
        make_card(
            "heal", roll, aside="to restore Hits", dials=dials, reads="healing", hero_point=None
        )
        for roll in _rolls_for_role(rolls, "heals")
    ]
    return healing + [
        make_card(
            "stabilize",
            replace(rolls.skill(SkillRef(skill.key)), difficulty=skill.play.stabilizes),
            aside="to stabilize the dying",
            aim="to stabilize",
            if_won="The bleeding stops. The patient or a Yarn Spinner marks it.",
        )
        for skill in rolls.sheet.book.catalogue.skills.values()
        if skill.play.stabilizes is not None
    ]


def investing_cards(rolls: Rolls) -> list[Card]:
    return [
        make_card("finance", roll, aside="to play the markets", reads="finance", hero_point=None)
        for roll in _rolls_for_role(rolls, "invests")
    ]


def breathing_cards(rolls: Rolls) -> list[Card]:
    longer = f"Your breath lasts {hazards.BREATH_CONTROL} times as long."
    return [
        make_card("breath", roll, aside="to last longer", if_won=longer)
        for roll in _rolls_for_role(rolls, "holds_breath")
    ]


def keeping_aim_card(rolls: Rolls) -> Card:
    return make_card(
        "aim", combat.keeping_aim(rolls), aside="when disturbed", if_lost="Your aim is lost."
    )


def _harm_card(name: str, force: Dial, resistance: Total) -> Card:
    return Card(
        f"harm:{name}",
        name,
        Total.of(),
        (force, Dial("Your Vigor and armor", "difficulty", resistance.value)),
        aside="roll it against yourself",
        hint=f"You resist with {resistance.reasons}.",
        reads="harm",
        aim="to be hurt",
        hero_point=Verdict.FAILURE,
        words=name,
    )


def _rolls_for_role(rolls: Rolls, role: Role) -> list[Roll]:
    return [rolls.skill(SkillRef(skill.key)) for skill in skills_with_role(rolls.sheet, role)]
