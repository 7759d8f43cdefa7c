"""Everything that the play screen shows. It is always the player's sheet, whoever looks."""

from typing import Any

from characters.correcting import may_correct
from characters.jidian.play import cards, limits, log, procedures
from characters.jidian.play.cards import Card
from characters.jidian.play.marking import InPlay, may_rule
from characters.jidian.play.tables import script_tables
from characters.jidian.play.vitals import Vitals
from characters.sheet.figures import Figure, figure_of
from rulesapp.engine.money import money_in_words
from rulesapp.jidian.play import combat, hazards, social, wounds
from rulesapp.jidian.play.modifiers import OfferedModifier
from rulesapp.jidian.play.rolls import Rolls
from rulesapp.text.phrasing import with_minus_sign

RECENT_MARKS = 5


class Screen(Vitals):
    most_damage = limits.DAMAGE
    efforts = tuple(hazards.BREATH)

    def __init__(self, playing: InPlay) -> None:
        sheet, kit = playing.loaded.sheet, playing.arms
        super().__init__(playing.tally, kit)
        self._sheet = sheet
        self.may_refresh = may_rule(playing.loaded)
        self.may_mark_earnings = not sheet.book.reviewed or may_correct(playing.loaded)
        self.monthly_income = sheet.stats.monthly_income.value
        self.first_aid_difficulty = with_minus_sign(
            wounds.first_aid_difficulty(self.body.damage, self.body.vigor)
        )
        self.recent_marks = log.log_lines(playing.record)[:RECENT_MARKS]

        rolls, resistance = Rolls(sheet, self.body.penalty), combat.against_damage(sheet, kit)
        self.attributes = cards.attribute_cards(rolls)
        self.skills = cards.skill_cards(rolls)
        self.checks = cards.check_cards(sheet)
        self.attacks = cards.attack_cards(combat.list_attacks(rolls, kit))
        self.in_a_fight = [
            procedures.taking_damage_card(resistance),
            procedures.keeping_aim_card(rolls),
        ]
        self.falling = procedures.falling_cards(rolls, resistance)
        self.treating = procedures.treating_cards(rolls)
        self.investing = procedures.investing_cards(rolls)
        self.breathing = procedures.breathing_cards(rolls)

    def trained_skills(self) -> list[Card]:
        return [card for card in self.skills if card.trained]

    def script_data(self) -> dict[str, Any]:
        attacks = (card for pair in self.attacks for card in pair)
        every = [*self.attributes, *attacks, *self.checks, *self.skills, *self.in_a_fight]
        every += [*self.falling, *self.treating, *self.investing, *self.breathing]
        offers: dict[OfferedModifier, int] = {}
        return {
            "cards": [card.as_script_data(offers) for card in every],
            "offers": [offer._asdict() for offer in offers],
            "tables": script_tables(self.monthly_income),
            "hero_points": self.tally.hero_points,
        }

    def social_resistances(self) -> list[Figure]:
        special = social.resistances_by_skill(self._sheet)
        rest = {"Anything else" if special else "Any of them": social.willpower(self._sheet)}
        return [figure_of(name, total) for name, total in (special | rest).items()]

    def breath_times(self) -> dict[str, list[tuple[str, str]]]:
        """Each lungful and effort has two times: the usual one, and one after a good roll."""

        def time(effort: str, lungful: str, controlled: bool) -> str:
            held = hazards.breath_seconds(self.body.vigor, effort, lungful, controlled=controlled)
            return "{}:{:02}".format(*divmod(held, 60))

        return {
            lungful: [(time(e, lungful, False), time(e, lungful, True)) for e in self.efforts]
            for lungful in hazards.LUNGFULS
        }

    def purse_as_text(self) -> str:
        return money_in_words(self.tally.purse)
