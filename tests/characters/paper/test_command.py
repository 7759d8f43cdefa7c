import pytest

from tests.characters.files.samples import ADA, JOANNE, typed
from tests.characters.paper.reading import NO_FONT_HAS, pages
from tests.hitchpost import conftest as processes

data_dir, hitchpost, start = processes.data_dir, processes.hitchpost, processes.start


@pytest.fixture(autouse=True)
def _files(tmp_path):
    (tmp_path / "ada.json").write_bytes(typed(**ADA))
    (tmp_path / "odd.json").write_bytes(typed(name=f"Bo {NO_FONT_HAS}", skills={"Guns": 1}))


def test_readable_files_are_typeset_each_on_a_new_leaf(hitchpost, tmp_path, data_dir):
    result = hitchpost("sheet", "ada.json", "missing.json", "odd.json", "--pdf", "out.pdf")
    ada, back, bo = pages((tmp_path / "out.pdf").read_bytes())
    assert result.returncode == 2
    assert "Ada Quill" in ada
    assert back == ""
    assert "specialty" in bo
    assert "no font for U+2FFFD" in result.stderr
    assert not data_dir.exists()


def test_files_of_both_games_go_into_one_pdf(hitchpost, tmp_path):
    (tmp_path / "joanne.json").write_bytes(typed(**JOANNE))
    result = hitchpost("sheet", "joanne.json", "ada.json", "--pdf", "out.pdf")
    first, *_, last = pages((tmp_path / "out.pdf").read_bytes())
    assert (result.returncode, result.stderr) == (0, "")
    assert ("Joanne" in first, "37%" in first, "Ada Quill" in last) == (True, True, True)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--pdf", "ada.json", "odd.json"], "is not a PDF"),
        (["--pdf", "nowhere/out.pdf", "ada.json"], "cannot write nowhere/out.pdf"),
        (["--pdf", "out.pdf", "missing.json"], "no file could be read"),
    ],
)
def test_a_pdf_that_cannot_be_written_exits_2_and_harms_nothing(
    hitchpost, tmp_path, arguments, reason
):
    result = hitchpost("sheet", *arguments)
    assert result.returncode == 2
    assert reason in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ada.json", "odd.json"]
    assert (tmp_path / "ada.json").read_bytes() == typed(**ADA)
