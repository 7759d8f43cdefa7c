"""A card is one roll as the page's script receives it: its numbers, tables and words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from characters.jidian.play import limits
from characters.jidian.sheet_view import NO_TOTAL
from rulesapp.engine.totals import Total
from rulesapp.jidian.play import checks, combat
from rulesapp.jidian.play.challenges import STANDARD_ATTRIBUTE_DIFFICULTY, Verdict
from rulesapp.jidian.play.modifiers import OfferedModifier
from rulesapp.jidian.play.rolls import Roll, Rolls
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import ATTRIBUTES
from rulesapp.text.phrasing import with_minus_sign


class Dial(NamedTuple):
    """A number that the player sets. It is added to one side, directly or through a table."""

    label: str
    side: Literal["total", "difficulty"]
    value: int
    most: int = limits.DIFFICULTY
    # The names of the switches that are on, joined by spaces, choose a table. The dial's value
    # is an index into it, and a value past the end takes the last item.
    tables: dict[str, list[int]] | None = None


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    total: Total | None
    dials: tuple[Dial, ...]
    offers: tuple[OfferedModifier, ...] = ()
    # These are the labels, by name, of tick-boxes that choose among a dial's tables.
    switches: dict[str, str] | None = None
    # The aside stands beside the name in a list, and the hint stands above the roll.
    aside: str = ""
    hint: str = ""
    why_not: str = ""
    # This tells the script what to make of the result.
    reads: Literal["plain", "attack", "damage", "harm", "healing", "finance"] = "plain"
    aim: str = "to succeed"
    if_won: str = ""
    if_lost: str = ""
    # A success leads to the card with this id, and sets its first dial to the successes.
    then: str = ""
    # A Hero Point buys this verdict. It is None if a success with no margin is worth nothing.
    hero_point: Verdict | None = Verdict.SUCCESS
    # The search box matches these, so it never finds a card that has none.
    words: str = ""
    trained: bool = False

    @property
    def shown_total(self) -> str:
        return with_minus_sign(self.total.value) if self.total else NO_TOTAL

    def as_script_data(self, offers: dict[OfferedModifier, int]) -> dict[str, Any]:
        """A few offers serve hundreds of cards, so each is numbered in `offers` and sent once."""
        data = {name: value for name, value in vars(self).items() if value}
        return data | {
            "total": self.total.value if self.total else None,
            "reasons": self.total.reasons if self.total and self.total.terms else "",
            "dials": [{k: v for k, v in d._asdict().items() if v is not None} for d in self.dials],
            "offers": [offers.setdefault(offer, len(offers)) for offer in self.offers],
        }


def make_card(kind: str, roll: Roll, against: str = "Difficulty", **fields: Any) -> Card:
    dials = (Dial(against, "difficulty", roll.difficulty),)
    plain = Card(f"{kind}:{roll.name}", roll.name, roll.total, dials, roll.offers)
    return replace(plain, why_not=roll.why_not, **fields)


def attribute_cards(rolls: Rolls) -> list[Card]:
    return [make_card("attribute", rolls.attribute(name), words=name) for name in ATTRIBUTES]


def skill_cards(rolls: Rolls) -> list[Card]:
    return [
        make_card(
            "skill",
            roll,
            aside=roll.training,
            words=" ".join((roll.name, *skill.aliases, *skill.keywords)),
            trained=roll.level > 0,
        )
        for skill, roll in rolls.every_skill()
    ]


def check_cards(sheet: Sheet) -> list[Card]:
    return [
        Card(
            f"check:{check.source}:{check.when}",
            check.source,
            check.total,
            (Dial("Difficulty", "difficulty", check.difficulty),),
            check.offers,
            aside=check.when,
            hint=f"{check.when}.",
            aim="to resist",
            if_lost=check.failure,
            words=check.source,
        )
        for held in (*sheet.hitches, *sheet.boons)
        for check in checks.hitch_checks(sheet, held)
    ]


def attack_cards(attacks: Iterator[combat.Attack]) -> list[tuple[Card, Card]]:
    """Pair each attack with the damage roll that it leads to."""
    pairs = []
    for number, (roll, force, skill) in enumerate(attacks):
        hurting = Card(
            f"damage:{number}:{roll.name}",
            f"Damage: {roll.name}",
            force,
            (
                Dial("Hit by", "total", 0),
                Dial("Their Vigor and armor", "difficulty", STANDARD_ATTRIBUTE_DIFFICULTY),
            ),
            hint="Against the “Resist damage” on their screen.",
            reads="damage",
            aim="to hurt",
        )
        aside = " · ".join(filter(None, (skill, f"damage {with_minus_sign(force.value)}")))
        hitting = make_card(
            f"attack:{number}",
            roll,
            "Their defense",
            aside=aside,
            hint="Against their Dodge, Block or Parry, or else their Agility.",
            reads="attack",
            aim="to hit",
            then=hurting.id,
            words=f"{roll.name} {skill}",
            trained=True,
        )
        pairs.append((hitting, hurting))
    return pairs
