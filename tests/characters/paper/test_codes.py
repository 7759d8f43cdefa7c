from characters.loading import load_character
from characters.paper.codes import paper_code
from tests.factories import CharacterFactory, PercentileCharacterFactory


def code_of(character):
    return paper_code(load_character(character.pk, character.owner))


def test_sheets_that_are_already_printed_stay_current(db):
    """The code is a hash of the data for paper, so even renaming a key would outdate them all."""
    wen = CharacterFactory(name="Wen", takes=["Dodge 2", "Voice", "Curious"], finished=True)
    joanne = PercentileCharacterFactory(name="Joanne", skills={"Electronics": 3}, finished=True)
    assert [code_of(wen), code_of(joanne)] == ["M7WDJ6", "DKX7JJ"]
