import json

import pytest

from tests.characters.files.samples import ADA, typed


@pytest.fixture(autouse=True)
def _files(tmp_path):
    (tmp_path / "ada.json").write_bytes(typed(**ADA))
    (tmp_path / "illegal.json").write_bytes(typed(skills={"Guns": 1}))
    (tmp_path / "typo.json").write_bytes(typed(skills={"Dodg": 1}))


def test_a_legal_file_exits_0_and_needs_no_database(hitchpost, data_dir):
    result = hitchpost("sheet", "ada.json", DATABASE_URL="mysql://another/project")
    assert (result.returncode, result.stderr) == (0, "")
    assert "91 spent, 13 left" in result.stdout
    assert ["Physician", "4", "+1", "8"] in map(str.split, result.stdout.splitlines())
    assert not data_dir.exists()


def test_a_broken_rule_exits_1(hitchpost):
    result = hitchpost("sheet", "illegal.json", "ada.json")
    assert result.returncode == 1
    assert "[specialty-missing]" in result.stdout


def test_json_has_a_line_for_each_file_and_the_highest_status_wins(hitchpost, tmp_path):
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(2**30)
    files = ["typo.json", "missing.json", ".", "huge.json", "illegal.json", "ada.json"]
    result = hitchpost("sheet", "--json", *files)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, result.stderr) == (2, "")
    assert [line["file"] for line in lines] == files
    assert [line.get("legal") for line in lines] == [None, None, None, None, False, True]
    assert "Did you mean “Dodge”?" in lines[0]["error"]
    assert "over 5 MB" in lines[3]["error"]


def test_an_unreadable_file_is_told_on_stderr(hitchpost):
    result = hitchpost("sheet", "typo.json", "ada.json")
    assert result.stderr.startswith("hitchpost: typo.json: skills.Dodg: ")
    assert "Ada Quill" in result.stdout


def test_a_players_text_stays_text_on_an_ascii_terminal(hitchpost, tmp_path):
    (tmp_path / "odd.json").write_bytes(typed(name="林\x1b[2J\nLegal.", notes="\x9b\x07x"))
    result = hitchpost("sheet", "odd.json", LC_ALL="C", PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert "\\u6797[2J Legal." in result.stdout
    assert result.stdout.replace("\n", "").isprintable()


def test_a_closed_pipe_is_no_error_and_later_files_still_count(start):
    process = start("-m", "hitchpost", "sheet", "ada.json", "illegal.json")
    process.stdout.close()
    assert (process.stderr.read(), process.wait(timeout=120)) == ("", 1)
