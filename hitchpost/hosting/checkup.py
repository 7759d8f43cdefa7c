"""How the install is, in words for a host who is no programmer."""

from datetime import UTC, datetime, timedelta
from shutil import disk_usage
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import get_connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from django_tasks_db.models import DBTaskResult

from hitchpost.background.mail import deliver
from hitchpost.backup.archive import is_backup
from hitchpost.backup.automatic import bytes_to_leave_free, list_backups
from hitchpost.hosting.data_dir import backups_dir, data_dir
from hitchpost.hosting.presence import is_worker_running
from rulesapp.text.phrasing import count_in_words

OLDEST_BACKUP = timedelta(days=1)
# A worker that runs and has finished nothing for this long, while work waits, is stuck.
LONGEST_WAIT = timedelta(minutes=15)
START_IT = "Start the site with: hitchpost serve"


class Finding(NamedTuple):
    subject: str
    state: str
    # If there is any, the host should act.
    advice: str = ""


def check_install() -> list[Finding]:
    return [check_backup(), check_disk(), check_worker(), check_mail()]


def check_backup() -> Finding:
    if not User.objects.exists():
        return Finding("Backup", "None is needed yet, since there are no accounts.")
    advice = "See the site's log for why none is made." if is_worker_running() else START_IT
    newest_first = reversed(list_backups().items())
    named, file = next((each for each in newest_first if is_backup(each[1])), (None, None))
    if not (named and file):
        return Finding("Backup", f"There is none in {backups_dir()}", advice)
    made = min(named, datetime.fromtimestamp(file.stat().st_mtime, UTC))
    state = f"The last one is {_age_in_words(made)} old: {file}"
    return Finding("Backup", state, advice if timezone.now() - made > OLDEST_BACKUP else "")


def check_disk() -> Finding:
    disk = disk_usage(data_dir())
    state = f"{_size_in_words(disk.free)} of {_size_in_words(disk.total)} is free."
    # The host should hear of it before backups stop.
    if disk.free >= 2 * bytes_to_leave_free():
        return Finding("Disk", state)
    return Finding("Disk", state, f"It is nearly full. Make room on the disk of {data_dir()}")


def check_worker() -> Finding:
    if not is_worker_running():
        state = "It is not running, so there are no backups, mail or packs."
        return Finding("Worker", state, START_IT)
    tasks, since = DBTaskResult.objects, timezone.now() - LONGEST_WAIT
    overdue = (
        tasks.ready()
        .filter(enqueued_at__lt=since)
        .exclude(run_after__range=(since, timezone.now()))
    )
    if overdue.exists() and not tasks.filter(finished_at__gt=since).exists():
        state = f"It is running, but has finished nothing for {_age_in_words(since)}."
        return Finding("Worker", state, "Stop the site, and start it again.")
    return Finding("Worker", "It is running.")


def check_mail() -> Finding:
    """This signs in to the mail server, and sends nothing."""
    if not settings.MAIL_ENABLED:
        return Finding("Mail", "It is not set up, and the site works without it.")
    try:
        with get_connection(settings.MAIL_DELIVERY_BACKEND):
            pass
    except (OSError, ValueError) as error:
        state = f"It does not work. Connecting to {settings.EMAIL_HOST} gave: {error}"
        return Finding("Mail", state, "Check the address, name and password in EMAIL_URL.")
    to_try_again = DBTaskResult.objects.filter(
        task_path=deliver.module_path, finished_at=None, args_kwargs__args__1__gt=0
    )
    if failed := to_try_again.count():
        state = f"The mail server answers, but {count_in_words(failed, 'message')} did not go."
        return Finding("Mail", state, "See the site's log for why, and check HITCHPOST_MAIL_FROM.")
    return Finding("Mail", "It works: the mail server answers, and no message is held up.")


def _age_in_words(moment: datetime) -> str:
    age = timesince(moment, depth=1).replace("\xa0", " ")
    return "under a minute" if age.startswith("0") else age


def _size_in_words(size: int) -> str:
    return filesizeformat(size).replace("\xa0", " ")
