"""Query counts, once the process holds the rulebook."""

from copy import copy
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character, EntryRow
from rulesapp.jidian.catalogue.fixtures import built_in
from tests.factories import CharacterFactory
from tests.visitors import Visitor, ok

PLAIN_SKILLS = [
    s.name for s in built_in().skills.values() if s.specialty == "none" and not s.requires
]


@pytest.fixture
def sessions():
    """The site's own sessions stay, because their query counts too."""


def queries(request):
    with CaptureQueriesContext(connection) as made:
        ok(request())
    return len(made)


@pytest.mark.parametrize("skills", [1, 40])
@pytest.mark.parametrize("xp", [0, 30])
def test_the_queries_of_a_sheet_a_tap_and_a_poll(campaign, spinner, player, skills, xp):
    takes = [*PLAIN_SKILLS[:skills], "Comfortable", "Curious"]
    character = CharacterFactory(campaign=campaign, owner=player.user, takes=takes, xp=xp)
    for viewer in (player, spinner):
        assert queries(lambda viewer=viewer: viewer.get(character)) <= 10

    def tap(text, **more):
        """With a key, as a browser sends it, so that the receipt and its savepoints count."""
        return queries(lambda: player.tap(character, text, once=uuid4(), **more))

    assert tap("Stealth") == 17
    # A draft deletes the entry that is dropped. After creation, an entry is only ever added,
    # and the first change of wealth fixes what the purse began with.
    assert tap("Wealthy", remedy="swap", at="build/boons/") == (26 if xp else 22)
    assert tap("Curious 0", at="build/hitches/") == (19 if xp else 20)
    seen = player.load(character).revision
    assert queries(lambda: player.poll(character, "", seen)) == 3


def clone(character, times):
    character.refresh_from_db()
    entries = list(character.entries.all())
    characters, rows = [copy(character) for _ in range(times)], []
    for each in characters:
        each.pk = uuid4()
        for row in map(copy, entries):
            row.pk, row.character_id = uuid4(), each.pk
            rows.append(row)
    Character.objects.bulk_create(characters)
    EntryRow.objects.bulk_create(rows)


def test_the_roster_and_desk_take_as_many_queries_for_1000_as_for_10(campaign, spinner):
    character = CharacterFactory(campaign=campaign, takes=["Curious"])
    Visitor(character.owner).hand_in(character)
    counts = []
    for more in (9, 990):
        clone(character, more)
        pages = ("roster/", "desk/")
        counts.append([queries(lambda page=page: spinner.get(campaign, page)) for page in pages])
    assert campaign.characters.count() == 1000
    assert counts[0] == counts[1]
