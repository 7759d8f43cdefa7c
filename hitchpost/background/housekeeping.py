"""The daily task, which deletes what has served its purpose."""

from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from campaigns.pack.keeping import delete_stale_packs
from characters.sending.receipts import delete_old_receipts
from hitchpost.hosting.exclusive import exclusive_transaction


@task(priority=-1)
def keep_house() -> None:
    delete_old_receipts()
    delete_stale_packs()
    call_command("clearsessions")
    call_command("prune_db_task_results", min_age_days=1, verbosity=0)


def enqueue_if_due() -> None:
    recent = DBTaskResult.objects.filter(
        task_path=keep_house.module_path, enqueued_at__gt=timezone.now() - timedelta(days=1)
    )
    if recent.exists():
        return
    with exclusive_transaction("hitchpost housekeeping"):
        if not recent.exists():  # Another server may have just queued it.
            keep_house.enqueue()
