from datetime import date

import pytest

from hitchpost.cli import main
from tests.campaigns.nights.steps import (
    answer_list_questions,
    confirm,
    send_list,
    unspent,
    workbook_bytes,
)
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitors import Visitor


@pytest.fixture
def campaign(db):
    campaign = CampaignFactory(name="Dock Nine", slug="dock")
    for day in (date(2020, 2, 1), date(2020, 3, 7), date(2150, 1, 3)):
        campaign.games.create(day=day)
    return campaign


@pytest.fixture
def cast(campaign):
    names = {"Ada Quill": 29, "Wen Tallow": 1}
    return [CharacterFactory(campaign=campaign, name=name, xp=xp) for name, xp in names.items()]


@pytest.fixture
def award(campaign, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # put back after main() sets it
    monkeypatch.setattr("hitchpost.hosting.install.prepare_install", lambda: None)

    def award(*options, data=b"Character,XP\nAda Quill,\nWen Tallow,5", slug="dock"):
        file = tmp_path / "sign-in"
        if data is not None:
            file.write_bytes(data)
        return main(["award", slug, str(file), *options]), *capsys.readouterr()

    return award


def test_the_latest_game_that_has_begun_is_awarded_once(award, cast):
    status, out, err = award()
    assert (status, out) == (0, "Ada Quill: 3 XP (2 lost to the cap, 1 kept)\nWen Tallow: 5 XP\n")
    assert "2020-03-07" in err
    status, out, _ = award()
    assert status == 0
    assert "Wen Tallow: 0 XP (already awarded for this game)" in out
    assert unspent(*cast) == [30, 6]


def test_another_game_is_named_by_its_date(award, cast):
    award()
    award(
        "--game",
        "2020-02-01",
        data=workbook_bytes(Night=[["Character", "XP"], ["Wen Tallow", 2.0]]),
    )
    assert unspent(*cast) == [30, 8]


def test_a_dry_run_prints_the_same_and_saves_nothing(award, campaign, cast):
    _, out, _ = award("--dry-run")
    assert unspent(*cast) == [29, 1]
    assert not campaign.games.filter(check_ins__isnull=False).exists()
    assert award()[1] == out


def test_an_unknown_name_stops_the_whole_award(award, cast):
    status, out, err = award(data=b"Character\nAda Quill\n\nWen Talow")
    assert (status, out) == (1, "")
    assert "Row 4: No character is called “Wen Talow”. The nearest is Wen Tallow." in err
    assert unspent(*cast) == [29, 1]


@pytest.mark.parametrize(
    ("options", "given", "status", "message"),
    [
        ((), {"slug": "Dock Nine"}, 1, "no campaign is called 'Dock Nine'. Did you mean 'dock'?"),
        (("--game", "2020-03-08"), {}, 1, "no game on 2020-03-08. The nearest is on 2020-03-07."),
        ((), {"data": None}, 2, "No such file"),
        ((), {"data": b"PK\x03\x04"}, 2, "is damaged"),
    ],
)
def test_a_fault_is_one_clear_line(award, options, given, status, message):
    result, _, err = award(*options, **given)
    assert result == status
    assert message in err
    assert err.count("\n") == 1


def test_a_cancelled_game_is_not_awarded(award, campaign, cast):
    campaign.games.update(cancelled=True)
    assert "no game that has begun" in award()[2]
    assert "is cancelled" in award("--game", "2020-03-07")[2]
    assert unspent(*cast) == [29, 1]


def test_a_bad_date_says_how_to_write_one(award, capsys):
    with pytest.raises(SystemExit, match="2"):
        award("--game", "7/3/2020")
    assert "Write it as YYYY-MM-DD" in capsys.readouterr().err


def test_a_column_in_doubt_stops_it_until_the_campaign_remembers_the_answer(award, campaign, cast):
    data = b"Character,Stars\nWen Tallow,2"
    status, out, err = award(data=data)
    assert (status, out) == (1, "")
    assert "Column “Stars”" in err
    assert unspent(*cast) == [29, 1]
    spinner, first = Visitor(campaign.spinner), campaign.games.earliest("day")
    page = send_list(spinner, first, data)
    stars = page.context["form"].mapping.columns[1]
    confirm(spinner, answer_list_questions(spinner, first, page, {stars.key: "bonus"}))
    assert award(data=data)[:2] == (0, "Wen Tallow: 5 XP\n")


def test_of_several_tabs_with_names_one_must_be_named(award, cast):
    data = workbook_bytes(March=[["Ada Quill"]], April=[["Wen Tallow"]])
    status, _, err = award(data=data)
    assert status == 1
    assert "Choose among “March” and “April” with --tab" in err
    assert award("--tab", "april", data=data)[:2] == (0, "Wen Tallow: 3 XP\n")
