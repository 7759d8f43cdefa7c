"""A character with years of checks behind it."""

import json
from dataclasses import replace
from datetime import date

from characters.files import limits, write_character
from characters.files.checked import Maker
from characters.percentile.play import views
from characters.saving import save_character
from characters.story import Story
from characters.transfer import room
from tests.characters.percentile.playing import check
from tests.factories import PercentileCharacterFactory
from tests.rulesapp.percentile.characters import EPEE, JOANNE, veteran
from tests.visitors import Visitor, ok, words


def successes(days):
    first = veteran().check("Electronics", 20).last
    return [replace(first, id=None, result=replace(first.result, day=n + 1)) for n in range(days)]


def test_the_history_comes_in_pages_whose_balances_run_on(db):
    character = PercentileCharacterFactory(skills=JOANNE, finished=True)
    owner = Visitor(character.owner)
    loaded = owner.load(character)
    save_character(loaded, build=loaded.build.then(*successes(203)))
    newest, oldest = (owner.get(character, "history/", page=page) for page in ("x", 2))
    assert [line.balance for line in newest.context["lines"]] == list(range(203, 3, -1))
    assert [line.balance for line in oldest.context["lines"]] == [3, 2, 1]
    assert "Older" in words(newest)
    assert "Newer Page 2 of 2" in words(oldest)


def test_a_check_made_while_another_loads_does_not_earn_the_days_xp_again(db, monkeypatch):
    character = PercentileCharacterFactory(skills=JOANNE, finished=True)
    owner, lock = Visitor(character.owner), views.lock_if_unchanged

    def interrupted(loaded):
        monkeypatch.setattr(views, "lock_if_unchanged", lock)
        ok(check(owner, character, EPEE, 60, 20))
        return lock(loaded)

    monkeypatch.setattr(views, "lock_if_unchanged", interrupted)
    ok(check(owner, character, EPEE, 60, 30))
    assert [entry.credit for entry in owner.load(character).build.history[-2:]] == [1, 0]


def test_ten_years_of_weekly_games_leave_a_character_room_to_grow():
    c = veteran().check(EPEE, 2, 3, 3, day=9_999, calendar="0fba8fc5", way="suit")
    made = {c.last.id: Maker("a-player", date(2026, 3, 7))}
    line = write_character(Story("Joanne"), c.sheet, made).splitlines()[-3]
    assert json.loads(line)["check"] == EPEE
    assert 15_000 * len(line.encode()) < limits.BYTES * room.FULL
    assert limits.LINES * room.FULL > 15_000


def test_a_check_measures_the_history_before_it_takes_the_lock(db, monkeypatch):
    character = PercentileCharacterFactory(skills=JOANNE, finished=True)
    steps, lock = [], views.lock_if_unchanged
    monkeypatch.setattr(room, "FIRST_MEASURED", 0)
    monkeypatch.setattr(room, "MEASURED_EVERY", 1)
    monkeypatch.setattr(room, "share_of_limits", lambda *_: steps.append("measure") or 0.5)
    monkeypatch.setattr(views, "lock_if_unchanged", lambda it: steps.append("lock") or lock(it))
    ok(check(Visitor(character.owner), character, EPEE, 60, 20))
    assert steps == ["measure", "lock"]
