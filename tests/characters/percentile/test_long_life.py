"""A character with years of checks behind it."""

import json
import re
from dataclasses import replace
from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.files import limits, write
from characters.files.shape import Making
from characters.percentile.files.shape import MOST_STEPS
from characters.saving import save
from characters.story import Story
from characters.transfer.importing import check
from rulesapp.percentile.facts import noting
from tests.factories import PercentileCharacterFactory, UserFactory
from tests.rulesapp.percentile.characters import EPEE, JOANNE, ref, veteran
from tests.visitors import Visitor, words


def successes(days):
    first = veteran().check("Electronics", 20).last
    return [noting(replace(first, id=None), day=day) for day in range(1, days + 1)]


def test_the_history_comes_in_pages_whose_balances_run_on(db):
    character = PercentileCharacterFactory(skills=JOANNE, finished=True)
    owner = Visitor(character.owner)
    loaded = owner.load(character)
    save(loaded, build=loaded.build.then(*successes(203)))
    newest, oldest = (owner.get(character, "history/", page=page) for page in ("x", 2))
    assert [line.balance for line in newest.context["lines"]] == list(range(203, 3, -1))
    assert [line.balance for line in oldest.context["lines"]] == [3, 2, 1]
    assert "Older" in words(newest)
    assert "Newer Page 2 of 2" in words(oldest)


def test_an_export_of_over_five_thousand_checks_reads_back(db):
    c = veteran()
    exported = write(Story("Joanne"), c.sheet.extended(c.build.then(*successes(5_001))))
    assert check(exported.encode()).sheet.line(ref("Electronics")).xp.total == 5_001


def test_the_longest_history_fits_the_other_limits_of_a_file():
    c = veteran().check(EPEE, 2, 3, 3, day=9_999, calendar="0fba8fc5", way="suit")
    made = {c.last.id: Making("a-player-with-a-long-name", date(2026, 3, 7))}
    [step] = json.loads(write(Story("Joanne"), c.sheet, made))["history"]
    assert len(json.dumps(step)) * MOST_STEPS < limits.BYTES * 0.9
    assert (1 + len(step) + len(step["rolls"])) * MOST_STEPS < limits.VALUES


def test_the_import_page_waits_for_a_long_history(db):
    exported = write(Story("Joanne"), veteran().sheet).encode()
    upload = {"file": SimpleUploadedFile("joanne.json", exported)}
    page = Visitor(UserFactory()).client.post("/characters/import/", upload)
    [patience] = re.findall(r"id=\"confirm-import\"[^>]* hx-request='(.*?)'", page.text)
    assert json.loads(patience)["timeout"] >= 120_000
