"""Everything that the play screen shows. It is always the player's sheet, whoever looks."""

from datetime import date
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from characters.jidian.play import cards, limits, log, procedures, vitals
from characters.jidian.play.cards import Card
from characters.jidian.play.forms import ItemForm, item_form, recent_months, weapon_skills
from characters.jidian.play.marking import InPlay, may_refresh
from characters.jidian.play.tables import script_tables
from characters.sheet.figures import Figure, figure_of
from rulesapp.jidian.play import combat, hazards, social, wounds
from rulesapp.jidian.play.kit import Item, Weapon
from rulesapp.jidian.play.modifiers import Offer
from rulesapp.jidian.play.rolls import Rolls
from rulesapp.text.phrasing import MINUS, with_minus_sign

RECENT_MARKS = 5


class KitLine(NamedTuple):
    id: UUID
    item: Item
    numbers: str
    form: ItemForm


class Screen:
    most_damage = limits.DAMAGE
    efforts = tuple(hazards.BREATH)

    def __init__(self, playing: InPlay) -> None:
        self._playing = playing
        self._sheet = sheet = playing.loaded.sheet
        kit = playing.kit.values()
        self.tally = tally = playing.tally
        self.body = tally.body
        self.may_refresh = may_refresh(playing.loaded)
        self.tracks = vitals.vital_tracks(tally)
        self.states = vitals.state_sentences(self.body)
        self.defenses = vitals.defense_figures(sheet, kit)
        self.other_defenses = vitals.other_defenses(sheet)
        self.first_aid = with_minus_sign(
            wounds.first_aid_difficulty(self.body.damage, self.body.vigor)
        )

        rolls, resistance = Rolls(sheet, self.body.penalty), combat.against_damage(sheet, kit)
        self.attributes = cards.attribute_cards(rolls)
        self.skills = cards.skill_cards(rolls)
        self.checks = cards.check_cards(sheet)
        self.attacks = cards.attack_cards(combat.list_attacks(rolls, kit))
        self.in_a_fight = [procedures.taking_damage(resistance), procedures.keeping_aim(rolls)]
        self.falling = procedures.falling_cards(rolls, resistance)
        self.treating = procedures.treating_cards(rolls)
        self.investing = procedures.investing_cards(rolls)
        self.breathing = procedures.breathing_cards(rolls)

    @property
    def trained(self) -> list[Card]:
        return [card for card in self.skills if card.trained]

    def script_data(self) -> dict[str, Any]:
        attacks = (card for pair in self.attacks for card in pair)
        every = [*self.attributes, *attacks, *self.checks, *self.skills, *self.in_a_fight]
        every += [*self.falling, *self.treating, *self.investing, *self.breathing]
        offers: dict[Offer, int] = {}
        return {
            "cards": [card.as_data(offers) for card in every],
            "offers": [offer._asdict() for offer in offers],
            "tables": script_tables(self._sheet.stats.monthly_income.value),
            "hero_points": self.tally.hero_points,
        }

    def resistances(self) -> list[Figure]:
        special = social.resistances_by_skill(self._sheet)
        rest = figure_of(
            "Anything else" if special else "Any of them", social.willpower(self._sheet)
        )
        return [*(figure_of(name, total) for name, total in special.items()), rest]

    def breath(self) -> dict[str, list[tuple[str, str]]]:
        """For each lungful and effort: the time, and the time after a roll to control it."""

        def time(effort: str, lungful: str, controlled: bool) -> str:
            held = hazards.breath_seconds(self.body.vigor, effort, lungful, controlled=controlled)
            return "{}:{:02}".format(*divmod(held, 60))

        return {
            lungful: [(time(e, lungful, False), time(e, lungful, True)) for e in self.efforts]
            for lungful in hazards.LUNGFULS
        }

    @property
    def purse(self) -> str:
        return f"{MINUS * (self.tally.purse < 0)}${abs(self.tally.purse):,}"

    @property
    def income(self) -> int:
        return self._sheet.stats.monthly_income.value

    def unpaid_months(self) -> list[date]:
        paid = self.tally.months_paid
        return [month for month in recent_months() if f"{month:%Y-%m}" not in paid]

    def recent_marks(self) -> list[log.Line]:
        return [line for line in self._log if not line.is_money][:RECENT_MARKS]

    def recent_money(self) -> list[log.Line]:
        return [line for line in self._log if line.is_money][:RECENT_MARKS]

    def kit(self) -> list[KitLine]:
        return [
            KitLine(pk, item, _item_rating_text(item), self._form(item.kind, f"kit-{pk}", item))
            for pk, item in self._playing.kit.items()
        ]

    def new_items(self) -> dict[str, ItemForm]:
        return {kind: self._form(kind, f"new-{kind}") for kind in ("weapon", "armor")}

    def _form(self, kind: str, prefix: str, item: Item | None = None) -> ItemForm:
        return item_form(kind, self._weapon_skills, item, auto_id=f"{prefix}-%s")

    @cached_property
    def _weapon_skills(self) -> dict[str, str]:
        return weapon_skills(self._sheet)

    @cached_property
    def _log(self) -> list[log.Line]:
        return log.log_lines(self._playing.record)


def _item_rating_text(item: Item) -> str:
    if not isinstance(item, Weapon):
        return f"+{item.rating}, {'worn' if item.worn else 'not worn'}"
    if not item.adds_might:
        return f"damage {with_minus_sign(item.rating)}"
    return f"Might {MINUS if item.rating < 0 else '+'} {abs(item.rating)}"
