from io import BytesIO, TextIOWrapper

import pytest
from django.contrib.auth.models import User
from django.core.management import get_commands

from hitchpost import __version__
from hitchpost.cli import COMMANDS, main


@pytest.fixture
def ada(db, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # put back after main() sets it
    monkeypatch.setattr("hitchpost.hosting.install.prepare_install", lambda: None)
    return User.objects.create_user("Ada Quill", password="forgotten")


def test_help_and_version_touch_nothing(hitchpost, data_dir):
    assert hitchpost("--version").stdout == f"hitchpost {__version__}\n"
    assert "--workers" in hitchpost("serve", "--help").stdout
    assert not data_dir.exists()


def test_help_lists_every_command_of_ours_and_none_of_djangos(capsys):
    assert set(COMMANDS) == {name for name, app in get_commands().items() if app == "hitchpost"}
    with pytest.raises(SystemExit, match="2"):
        main(["flush"])
    assert "invalid choice: 'flush'" in capsys.readouterr().err


def test_manage_py_runs_ours_as_the_first_command(start, pytestconfig):
    process = start(pytestconfig.rootpath / "manage.py", "account", "Ada")
    assert process.communicate(timeout=120)[0].startswith("Made an account for Ada.")


def test_an_impossible_port_is_refused(hitchpost):
    result = hitchpost("serve", "--port", 80000)
    assert result.returncode == 2
    assert "must be from 0 to 65535" in result.stderr


def test_password_prints_one_that_works(ada, capsys):
    assert main(["password", "ada", "quill"]) == 0
    ada.refresh_from_db()
    assert ada.check_password(capsys.readouterr().out.split()[-1])


def test_password_suggests_the_nearest_name(ada, capsys):
    assert main(["password", "Ada Quil"]) == 1
    assert "Did you mean 'Ada Quill'?" in capsys.readouterr().err


def test_a_new_password_works_at_once_after_too_many_guesses(ada, client, capsys):
    client.get("/accounts/login/")
    for _ in range(11):
        page = client.post("/accounts/login/", {"login": "Ada Quill", "password": "a guess"})
    assert "Too many wrong passwords" in page.text
    main(["password", "Ada Quill"])
    form = {"login": "Ada Quill", "password": capsys.readouterr().out.split()[-1]}
    assert client.post("/accounts/login/", form).status_code == 302


def test_account_makes_one_that_signs_in(ada, client, capsys):
    assert main(["account", "Imre", " Vance"]) == 0
    form = {"login": "imre vance", "password": capsys.readouterr().out.split()[-1]}
    assert client.post("/accounts/login/", form).status_code == 302


@pytest.mark.parametrize("args", [["account", "林美"], ["password", "Zoë"]])
def test_a_password_is_printed_where_the_terminal_lacks_the_names_letters(ada, monkeypatch, args):
    User.objects.create_user("Zoë")
    terminal = TextIOWrapper(BytesIO(), encoding="ascii")
    monkeypatch.setattr("sys.stdout", terminal)
    assert main(args) == 0
    terminal.seek(0)
    assert User.objects.get(username=args[1]).check_password(terminal.read().split()[-1])


@pytest.mark.parametrize("name", ["ADA QUILL", " ", "...", "x" * 151])
def test_account_refuses_a_taken_or_impossible_name(ada, name):
    assert main(["account", name]) == 1
    assert User.objects.get().check_password("forgotten")
