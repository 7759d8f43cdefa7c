"""What the columns of a cast can mean, for the mapping page."""

from campaigns.importing.guessing import AN_ATTRIBUTE, ColumnGuesser
from campaigns.importing.text.labels import Field
from campaigns.importing.text.vocabulary import Vocabulary
from campaigns.models import Campaign
from campaigns.tables.mapping import Guess, Mapping, Meaning
from campaigns.tables.table import Column, Table, table_under_row
from campaigns.tables.tabs import Tab


def _meanings(campaign: Campaign, vocabulary: Vocabulary) -> dict[str, Meaning]:
    xp = campaign.engine.xp_unit
    several = {
        Field.NAME: "Character's name",
        Field.PLAYER: "Player",
        Field.TRAIT: "The trait it names",
        Field.ATTRIBUTES: "List of attributes",
        Field.SKILLS: "List of skills",
        Field.BOONS: "List of boons",
        Field.HITCHES: "List of hitches",
        Field.SECRET_HITCHES: "Secret hitches",
        Field.TALENTS: "Talent groups",
        Field.NATIVE: "Native languages",
        Field.TRAITS: "List of any traits",
        **{AN_ATTRIBUTE + name: name for name in vocabulary.attributes},
        Field.EARNED: f"Earned {xp}",
        Field.SPENT: f"Spent {xp}",
        Field.UNSPENT: f"Unspent {xp}",
        Field.MONEY: "Money",
        Field.CONCEPT: "Concept",
        Field.BACKGROUND: "Background",
        Field.GEAR: "Gear",
        Field.STATUS: "Status",
        Field.NOTE: "Note, seen by player",
        Field.STAFF_NOTE: "Staff note",
        Field.DERIVED: "Not used",
    }
    return {
        str(key): Meaning(label, may_repeat=True)
        for key, label in several.items()
        if key not in vocabulary.lacks
    }


class CastList:
    """A group's characters, as the table reader needs to know them."""

    name = "cast"
    free_form = True

    def __init__(self, campaign: Campaign, vocabulary: Vocabulary) -> None:
        self.campaign, self.vocabulary = campaign, vocabulary
        self.meanings = _meanings(campaign, vocabulary)

    def recognises(self, cell: str) -> bool:
        return self.vocabulary.is_label(cell)

    def find_table(self, tab: Tab) -> Table:
        return table_under_row(tab, 1)

    def guess_columns(self, table: Table) -> list[Guess]:
        guesser = ColumnGuesser(table, self.vocabulary)
        return [guesser.guess(column) for column in table.columns]

    def guess_values(self, column: Column, mapping: Mapping) -> dict[str, str]:
        """No meaning here is settled value by value."""
        return {}
