"""A percentile character at the review desk. The GM judges it whole: no single choice waits."""

from campaigns import desk
from campaigns.percentile import unseen
from characters.percentile.play.log import Result, result
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import Sheet
from rulesapp.percentile.skills import SkillLine
from rulesapp.percentile.terms import Kind
from rulesapp.percentile.wording import describe


class Card(desk.Card[Rulebook, Sheet]):
    @property
    def summary(self) -> list[tuple[str, str]]:
        sheet = self.loaded.sheet
        chosen = (e for e in sheet.build.creation if e.kind == Kind.ATTRIBUTE)
        raised = [line for line in sheet.skills if line.raises]
        rolled = [line for line in raised if not line.skill.knowledge]
        lists = {
            "Attributes": [describe(sheet.book, entry) for entry in chosen],
            "Native languages": sheet.native_languages,
            "Skills": [_in_brief(line) for line in rolled if not line.skill.is_group],
            "Weapons": [_in_brief(line) for line in rolled if line.skill.is_group],
            "Knowledge": [_in_brief(line) for line in raised if line.skill.knowledge],
        }
        return [(heading, " · ".join(words)) for heading, words in lists.items() if words]

    @property
    def unrevealed(self) -> list[Result]:
        return [result(self.loaded.book, entry) for entry in reversed(unseen.waiting(self.loaded))]


def _in_brief(line: SkillLine) -> str:
    value = f" {line.skill.shown(line.total.value)}"
    return line.name + value.replace(" ", "\N{NO-BREAK SPACE}")
