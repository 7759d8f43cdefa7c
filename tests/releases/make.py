"""Run once for each release, as `python -m tests.releases.make`: writes that release's samples."""

import gzip
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from hitchpost import __version__
from hitchpost.hosting.install import prepare_install
from tests.releases.contents import PASSWORD, contents, without_wording

LUCK = {"name": "Luck 幸运", "summary": "Things go your way.", "levels": [{"cp": 2}]}
LUCK["effects"] = [{"type": "stat_bonus", "stat": "hero_points", "amount": 1}]
HACKING = "prerequisite:skill:computer-hacking"


def fill():
    """The demo, and the kinds of thing that it lacks."""
    from campaigns.models import Campaign
    from hitchpost.demo import add_demo
    from tests.campaigns.rules.changing import brew, confirm, preview_house_rules
    from tests.characters.portraits.pictures import give_portrait
    from tests.visitors import Visitor, ok

    add_demo(password=PASSWORD, characters=7)
    campaign = Campaign.objects.get(slug="demo")
    campaign.spinner = campaign.members.get(user__username="spinner").user
    wen, ada = (campaign.characters.get(name=name) for name in ("Wen Tallow", "Ada Quill"))
    staff, player = Visitor(campaign.spinner), Visitor(wen.owner)
    brew(campaign, {"boon": {"x-luck": LUCK}})
    ok(player.post(wen, "build/boons/", kind="boon", key="x-luck", level=1))
    brew(campaign, {"boon": {"x-luck": LUCK | {"levels": [{"cp": 1}]}}}, why="It was too dear")
    ok(confirm(staff, preview_house_rules(staff, campaign, subdual_per_vigor=3)))
    owed = staff.get(campaign, "refunds/").context["owed"]
    tickets = [ticket for each in owed for ticket in each.refunds]
    assert tickets
    ok(staff.post(campaign, "refunds/pay/", refunds=tickets, reason="Errata"))
    ok(staff.post(wen, "staff/exceptions/", rule=HACKING, reason="Taught on the run"))
    player.take(wen, "Computer Hacking")
    ok(staff.post(ada, "staff/rebuild/", reason="New rules"))
    give_portrait(wen)
    other = campaign.characters.get(owner__username="player7")
    ending = {"fate": "retired", "day": campaign.ruleset.today(), "epitaph": "Went home."}
    ok(staff.post(other, "campaign/retire/", **ending))
    return campaign


def write(folder, campaign):
    from django.db import connection

    from campaigns.rules.homebrew.files import write_rules_file
    from characters.files import read_character
    from characters.files.report import json_report
    from characters.loading import load_as_staff
    from characters.models import Character
    from characters.transfer.exporting import export_files
    from hitchpost.backup.saving import back_up
    from rulesapp.rulebooks import rulebook_for

    exported = export_files(
        load_as_staff(Character.objects.filter(owner__username__endswith="1"), None)
    )
    for name, text in exported.items():
        (folder / name).write_text(text, encoding="utf-8")
    sheets = {
        name: without_wording(json_report(read_character(text.encode())))
        for name, text in exported.items()
    }
    campaign.ruleset.refresh_from_db()
    rules = write_rules_file(rulebook_for(campaign.ruleset), campaign.name)
    (folder / "rules.json").write_text(rules, encoding="utf-8")
    back_up(folder / "backup.zip")
    with connection.cursor() as cursor, tempfile.TemporaryDirectory() as scratch:
        cursor.execute("DELETE FROM django_session")
        cursor.execute("VACUUM INTO %s", [str(copy := Path(scratch) / "copy")])
        with closing(sqlite3.connect(copy)) as check:
            assert check.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        (folder / "database.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    expected = {"install": contents(), "files": sheets}
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    from django.test.utils import setup_test_environment

    samples = Path(__file__).parent / __version__
    samples.mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(HITCHPOST_DATA_DIR=data, DATABASE_URL="", HITCHPOST_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "hitchpost.settings"
        prepare_install()
        setup_test_environment()
        write(samples, fill())
