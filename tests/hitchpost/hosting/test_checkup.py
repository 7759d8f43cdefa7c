import os
import socket
import time
from datetime import timedelta
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.mail import send_mail
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from hitchpost.background.housekeeping import keep_house
from hitchpost.background.mail import deliver
from hitchpost.backup import automatic
from hitchpost.backup.archive import MANIFEST
from hitchpost.hosting import checkup
from hitchpost.hosting.presence import running_as_worker
from tests.factories import UserFactory
from tests.mail_server import mail_server

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def backups(tmp_path, monkeypatch):
    monkeypatch.setenv("HITCHPOST_DATA_DIR", str(tmp_path))
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def backup_from(folder, **ago):
    file = folder / (timezone.now() - timedelta(**ago)).strftime(automatic.NAME)
    with ZipFile(file, "w") as archive:
        archive.writestr(MANIFEST, "")
    return file


def test_a_site_with_accounts_needs_a_whole_backup_under_a_day_old(backups):
    assert not checkup.check_backup().advice
    UserFactory()
    assert "hitchpost serve" in checkup.check_backup().advice
    backup_from(backups, days=3)
    backup_from(backups, hours=1).write_text("cut short")
    with running_as_worker():
        assert "3 days old" in checkup.check_backup().state
        assert "log" in checkup.check_backup().advice
    newest = backup_from(backups, hours=5)
    assert checkup.check_backup() == ("Backup", f"The last one is 5 hours old: {newest}", "")
    os.utime(newest, (0, time.time() - 2 * 86_400))
    assert checkup.check_backup().advice


@pytest.mark.parametrize(("gigabytes", "is_to_do"), [(0.9, True), (1.1, False)])
def test_the_host_hears_of_a_filling_disk_before_backups_stop(monkeypatch, gigabytes, is_to_do):
    disk = SimpleNamespace(total=100e9, free=gigabytes * 1e9)
    for module in (checkup, automatic):
        monkeypatch.setattr(module, "disk_usage", lambda folder: disk)
    assert bool(checkup.check_disk().advice) == is_to_do


def test_the_worker_must_run_and_get_work_done():
    assert "not running" in checkup.check_worker().state
    keep_house.enqueue()
    with running_as_worker():
        assert not checkup.check_worker().advice
        DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(hours=1))
        assert "finished nothing for 15 minutes" in checkup.check_worker().state
        DBTaskResult.objects.update(run_after=timezone.now())  # It has only just come due.
        assert not checkup.check_worker().advice


def test_mail_works_if_its_server_answers_and_nothing_has_failed(settings):
    assert not checkup.check_mail().advice
    settings.MAIL_ENABLED, settings.EMAIL_HOST = True, "127.0.0.1"
    settings.EMAIL_BACKEND = "hitchpost.background.mail.QueueBackend"
    settings.MAIL_DELIVERY_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = deaf.getsockname()[1]
        assert "EMAIL_URL" in checkup.check_mail().advice
    with mail_server() as mailbox:
        settings.EMAIL_PORT = mailbox.port
        send_mail("News", "Hi", None, ["ada@example.org"])
        assert checkup.check_mail().state.startswith("It works")
        deliver.enqueue({}, 1)
        assert "1 message did not go" in checkup.check_mail().state
    assert mailbox.messages == []
