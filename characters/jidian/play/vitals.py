"""A character's tracks, state and defenses, for the play screen and for a scene alike."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.jidian.sheet_view import number_figures
from characters.sheet.figures import Figure, figure_of
from rulesapp.jidian.play import combat, wounds
from rulesapp.jidian.play.kit import Item
from rulesapp.jidian.play.tally import Tally
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.text.phrasing import level_as_dots, with_minus_sign

# A longer track is shown by its numbers alone.
MOST_PIPS = 10


class Track(NamedTuple):
    label: str
    left: int
    most: int
    alarming: bool = False

    @property
    def value(self) -> str:
        return with_minus_sign(self.left)

    @property
    def pips(self) -> str:
        full = max(0, self.left)
        return level_as_dots(full, self.most) if self.most <= MOST_PIPS else ""


def vital_tracks(tally: Tally) -> tuple[Track, ...]:
    body = tally.body
    return (
        Track("Hits", body.hits, body.max_hits, bool(body.penalty)),
        Track("Subdual", max(0, body.subdual), body.max_subdual, body.is_unconscious),
        Track("Hero Points", tally.hero_points, tally.sheet.stats.hero_points.value),
    )


def state_sentences(body: wounds.Body) -> list[str]:
    """All but the bleeding, which is shown with its clock."""
    if body.is_dead:
        return ["Dead."]
    holds = {
        "Badly hurt.": bool(body.penalty) and not body.is_down,
        "Stabilized.": body.is_down and not body.dies_at,
        "Unconscious.": body.is_unconscious,
        f"+{wounds.PENALTY} difficulty.": bool(body.penalty),
    }
    return [words for words, does in holds.items() if does]


def defense_figures(sheet: Sheet, kit: Iterable[Item]) -> tuple[Figure, ...]:
    stats = sheet.stats
    return (
        figure_of("Dodge", stats.dodge),
        figure_of("Block", stats.block),
        figure_of("Parry", stats.parry),
        figure_of("No defense", combat.undefended_difficulty(sheet)),
        figure_of("Resist damage", combat.against_damage(sheet, kit)),
    )


def other_defenses(sheet: Sheet) -> tuple[Figure, ...]:
    return number_figures(sheet).other_defenses
