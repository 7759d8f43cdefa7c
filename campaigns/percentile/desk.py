"""A percentile character at the review desk. The GM judges it whole: no single choice waits."""

from campaigns import desk
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.sheet import Sheet


class Card(desk.Card[Rulebook, Sheet]):
    @property
    def summary(self) -> list[tuple[str, str]]:
        sheet = self.loaded.sheet
        lists = {
            "Attributes": [f"{name} {score}" for name, score in sheet.attributes.items()],
            "Native languages": sheet.native_languages,
            "Skills": [f"{line.name} {line.shown}" for line in sheet.skills if line.raises],
        }
        return [(heading, ", ".join(words)) for heading, words in lists.items() if words]
