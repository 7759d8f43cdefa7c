"""What 0.1.0's sample database becomes, once it has been given the purses that it lacks."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from django.utils import timezone

from tests.faults.servers import Install
from tests.releases.test_releases import output

APPROVED_PLAYERS = """
    select c.id from characters_character c join campaigns_campaign k on k.ruleset_id = c.ruleset_id
    where k.slug = 'demo' and state = 'approved' and owner_id is not null order by owner_id
"""
ADD_MARK = """
    insert into characters_markrow (id, character_id, position, kind, amount, note, undoes_id,
    by_staff, made_at) values (?, ?, ?, ?, ?, ?, ?, 0, '2020-01-01 12:00:00')
"""
# It has more lines than a kit has things, and one that is longer than any name.
LONG_GEAR = "\n".join(["x" * 900, *(f"- thing {number}" for number in range(150))])


def add_marks(database, character, *marks):
    ids = [uuid4().hex for _ in marks]
    for index, (kind, amount, note) in enumerate(marks):
        undoes = ids[index - 1] if kind == "undo" else None
        database.execute(ADD_MARK, (ids[index], character, index + 1, kind, amount, note, undoes))


def test_purses_and_gear_carry_over_and_only_this_months_income_is_owed(tmp_path):
    install, month = Install(tmp_path), f"{timezone.localdate():%Y-%m}"
    sample = Path(__file__).parent / "0.1.0" / "database.gz"
    install.database.write_bytes(gzip.decompress(sample.read_bytes()))
    with closing(sqlite3.connect(install.database)) as database, database:
        claimed, behind, newcomer, *_ = (pk for (pk,) in database.execute(APPROVED_PLAYERS))
        add_marks(database, claimed, ("opening", 700, ""), ("income", 75, month))
        undone = [("receive", 9, ""), ("undo", 0, "")]
        add_marks(database, behind, ("opening", 500, ""), ("pay", 20, "Tea"), *undone)
        change = "update characters_character set created_at = ?, gear = ? where id = ?"
        for pk, gear in ((claimed, "Rope\n\n Lamp "), (behind, LONG_GEAR)):
            database.execute(change, ("2020-01-01 12:00:00", gear, pk))
        database.execute(change, (f"{timezone.now():%Y-%m-%d %H:%M:%S}", "", newcomer))
    found = json.loads(output(install.run("tests.releases.purses")))
    assert found[claimed] == {"balances": [775, 775], "gear": "Rope\nLamp", "all count": True}
    assert found[behind] == {"balances": [480, 555], "gear": LONG_GEAR, "all count": True}
    assert len(set(found[newcomer]["balances"])) == 1
