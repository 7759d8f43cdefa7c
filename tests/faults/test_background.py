"""The worker that `serve` keeps, with a real mail server."""

import os
import shutil
import signal
import ssl
import subprocess

import pytest

from tests.faults.callers import Caller
from tests.faults.servers import Install, wait_until
from tests.mail_server import mail_server
from tests.programs import missing

TASKS = "django_tasks_database_dbtaskresult"


def with_mail(mailbox, scheme="smtp"):
    return {
        "EMAIL_URL": f"{scheme}://localhost:{mailbox.port}",
        "HITCHPOST_URL": "http://localhost",
    }


def sign_up(server, name):
    form = {"username": name, "password1": "rusty hitching post", "email": f"{name}@example.org"}
    assert Caller(server.connect).request("/accounts/signup/", form).status == 302


def test_no_page_waits_for_mail_and_a_killed_task_runs_again(new_install, serve):
    with mail_server() as mailbox:
        mailbox.hangs = True
        server = serve(new_install(**with_mail(mailbox))).ready()
        sign_up(server, "ada")
        wait_until(lambda: mailbox.has_hung)
        os.kill(server.worker_ids[-1], signal.SIGKILL)
        mailbox.hangs = False
        # In place of waiting for its lease to run out.
        server.install.query(f"UPDATE {TASKS} SET started_at = '2020-01-01 00:00:00'")
        wait_until(lambda: mailbox.messages)
    assert mailbox.recipients == ["ada@example.org"]
    assert "The background worker ended" in server.log
    assert "will run again" in server.log
    assert "confirm-email" not in server.log


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_with_two_servers_each_task_runs_once(new_install, serve, request, database):
    url = request.getfixturevalue("postgresql").url if database == "postgresql" else ""
    addresses = [f"{number:02}@example.org" for number in range(40)]
    script = f"from django.core.mail import send_mail; send_mail('News', 'Hi', None, {addresses})"
    with mail_server() as mailbox:
        install = new_install(DATABASE_URL=url, **with_mail(mailbox))
        servers = [serve(install).ready(), serve(install).ready()]
        assert install.run("django", "shell", "-c", script).returncode == 0
        wait_until(lambda: len(mailbox.messages) >= len(addresses))
        for server in servers:
            server.process.terminate()
        assert [server.process.wait(timeout=30) for server in servers] == [0, 0]
    assert sorted(mailbox.recipients) == addresses


def test_smtps_is_encrypted_from_the_first_byte(new_install, serve, tmp_path):
    if not shutil.which("openssl"):
        missing("This needs openssl on PATH. On Debian: apt-get install openssl")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with mail_server(ssl_context=context) as mailbox:
        install = new_install(SSL_CERT_FILE=str(tmp_path / "cert"), **with_mail(mailbox, "smtps"))
        sign_up(serve(install).ready(), "ada")
        wait_until(lambda: mailbox.messages)
    assert mailbox.recipients == ["ada@example.org"]


def test_the_first_account_brings_a_backup_that_restores_elsewhere(new_install, serve, tmp_path):
    install = new_install()
    shutil.rmtree(install.folder / "backups")
    for file in install.folder.glob("hitchpost.sqlite3*"):
        file.unlink()
    server = serve(install).ready()
    wait_until(lambda: install.query(f"SELECT 1 FROM {TASKS}"))  # the worker has done a round
    assert not (install.folder / "backups").exists()
    sign_up(server, "ada")
    [backup] = wait_until(lambda: list(install.folder.glob("backups/*.zip")))
    restored = Install(tmp_path / "elsewhere").run("hitchpost", "restore", backup)
    assert restored.stdout.startswith("Restored 1 account, ")
