import csv
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.timezone import localdate

from tests.campaigns.nights.steps import confirm, preview_list, unspent
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok

FILES = ["exports/roster.csv", "exports/xp.csv"]
FORMULAS = ["=1+1", "+Plus", "-Minus", "@At", "＝2", "a;=3", 'b;"=4', "---"]


def rows(response):
    return list(csv.DictReader(StringIO(ok(response).content.decode("utf-8-sig"))))


def test_the_roster_opens_in_excel(campaign, spinner):
    CharacterFactory(campaign=campaign, name='李梅, "Plum"', owner__username="Zoë", xp=32)
    response = spinner.get(campaign, "exports/roster.csv")
    assert response.content.startswith(b"\xef\xbb\xbfPlayer,Character,")
    assert response["Content-Disposition"].startswith("attachment")
    [row] = rows(response)
    assert (row["Player"], row["Character"]) == ("Zoë", '李梅, "Plum"')
    assert (row["Earned XP"], row["XP lost to the cap"], row["Unspent XP"]) == ("32", "2", "30")


def test_the_history_adds_up_in_plain_numbers(campaign, spinner):
    character = CharacterFactory(campaign=campaign, finished=True)
    spinner.award(campaign, 5, character)
    Visitor(character.owner).take(character, "Dodge")
    award, purchase = rows(spinner.get(campaign, "exports/xp.csv"))
    assert (award["Date"], award["Reason"], award["Change in XP"]) == ("2026-03-07", "A game", "5")
    assert (purchase["Change in XP"], purchase["Balance"]) == ("-1", "4")


@pytest.mark.parametrize("path", FILES)
def test_no_text_becomes_a_formula_whichever_separator_excel_uses(campaign, spinner, path):
    cast = [CharacterFactory(campaign=campaign, name=n, concept=f"\t{n}") for n in FORMULAS]
    spinner.award(campaign, 1, *cast, reason="=cmd")
    text = spinner.get(campaign, path).text
    assert "'=1+1" in text
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_the_roster_serves_as_a_sign_in_list(campaign, spinner):
    cast = [CharacterFactory(campaign=campaign, name=name, xp=10) for name in FORMULAS]
    game = campaign.games.create(day=localdate())
    confirm(spinner, preview_list(spinner, game, spinner.get(campaign, "exports/roster.csv").text))
    assert set(unspent(*cast)) == {13}
    assert {row["Games attended"] for row in rows(spinner.get(campaign, FILES[0]))} == {"1"}


@pytest.mark.parametrize("path", FILES)
def test_a_secret_changes_nothing_in_an_export(campaign, spinner, path):
    character = CharacterFactory(campaign=campaign, takes=["Amnesia"], xp=3)
    before = spinner.get(campaign, path).content
    ok(spinner.hide(character, "Enemy: Marshal Okoro"))
    assert spinner.get(campaign, path).content == before


@pytest.mark.parametrize("path", FILES)
def test_queries_do_not_grow_with_the_cast(campaign, spinner, path):
    counts = []
    for size in (1, 1, 4):
        CharacterFactory.create_batch(size, campaign=campaign, xp=3)
        with CaptureQueriesContext(connection) as queries:
            ok(spinner.get(campaign, path))
        counts.append(len(queries))
    assert counts[1] == counts[2]
