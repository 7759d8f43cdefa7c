"""A character's tracks, state and defenses, for the play screen and for a scene alike."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.jidian.sheet_view import number_figures
from characters.sheet.figures import figure_of
from rulesapp.jidian.play import combat, wounds
from rulesapp.jidian.play.kit import Item
from rulesapp.jidian.play.tally import Tally
from rulesapp.text.phrasing import level_as_dots, with_minus_sign

# A longer track is shown by its numbers alone.
MOST_DOTS = 10


class Track(NamedTuple):
    label: str
    left: int
    most: int
    alarming: bool = False

    @property
    def left_as_text(self) -> str:
        return with_minus_sign(self.left)

    @property
    def dots(self) -> str:
        return level_as_dots(max(0, self.left), self.most) if self.most <= MOST_DOTS else ""


class Vitals:
    def __init__(self, tally: Tally, kit: Iterable[Item]) -> None:
        sheet, body, stats = tally.sheet, tally.body, tally.sheet.stats
        self.tally, self.body = tally, body
        self.tracks = (
            Track("Hits", body.hits, body.max_hits, bool(body.penalty)),
            Track("Subdual", max(0, body.subdual), body.max_subdual, body.is_unconscious),
            Track("Hero Points", tally.hero_points, stats.hero_points.value),
        )
        self.defenses = (
            figure_of("Dodge", stats.dodge),
            figure_of("Block", stats.block),
            figure_of("Parry", stats.parry),
            figure_of("No defense", combat.undefended_difficulty(sheet)),
            figure_of("Resist damage", combat.against_damage(sheet, kit)),
        )
        self.other_defenses = number_figures(sheet).other_defenses

    def state_sentences(self) -> list[str]:
        """Bleeding out is not among them, because the page shows it with its clock."""
        body = self.body
        if body.is_dead:
            return ["Dead."]
        applies = {
            "Badly hurt.": bool(body.penalty) and not body.is_down,
            "Stabilized.": body.is_down and not body.dies_at,
            "Unconscious.": body.is_unconscious,
            f"+{wounds.PENALTY} difficulty.": bool(body.penalty),
        }
        return [sentence for sentence, does in applies.items() if does]
