import gzip
import json
from pathlib import Path

import pytest

from campaigns.rules.homebrew import files as rules_files
from hitchpost import __version__
from tests.faults.servers import Install
from tests.releases.contents import without_wording
from tests.rulesapp.jidian.characters import BOOK

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def only_keys_of(then, now):
    """A later release may say more."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: only_keys_of(then[key], now[key]) for key in then if key in now}
    return now


def output(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def assert_holds(install, expected):
    found = json.loads(output(install.run("tests.releases.contents")))
    assert only_keys_of(expected, found) == expected


def test_this_release_has_its_samples():
    assert __version__ in [folder.name for folder in RELEASES]


def test_its_database_opens_whole(release, expected, install):
    install.database.write_bytes(gzip.decompress((release / "database.gz").read_bytes()))
    assert_holds(install, expected["install"])


def test_its_backup_restores_whole(release, expected, install):
    output(install.run("hitchpost", "restore", release / "backup.zip"))
    assert_holds(install, expected["install"])


def test_its_character_files_give_the_same_sheets(release, expected, install):
    sheets = expected["files"]
    lines = output(install.run("hitchpost", "sheet", "--json", *sheets, cwd=release)).splitlines()
    found = {sheet["file"]: without_wording(sheet) for sheet in map(json.loads, lines)}
    assert only_keys_of(sheets, found) == sheets


def test_its_rules_file_gives_the_same_rules(release):
    file = rules_files.read_rules_file((release / "rules.json").read_bytes(), BOOK)
    luck = BOOK.catalogue.with_homebrew(file.homebrew).find("boon", "Luck 幸运")
    assert (file.house_rules["subdual_per_vigor"], luck.levels[0].cp) == (3, 1)
