"""The requests that downtime's pages send."""

from datetime import timedelta

from django.utils import timezone

from campaigns.downtime import opening
from campaigns.downtime.results import draft_part
from campaigns.models.downtime import DowntimeAction
from characters.forms import fingerprint
from tests.visitors import ok


def open_downtime(campaign, weeks=0):
    closes_at = timezone.now() + timedelta(days=7)
    return opening.open_downtime(campaign, None, closes_at=closes_at, weeks=weeks)


def pass_the_deadline(downtime):
    downtime.closes_at = timezone.now() - timedelta(seconds=1)
    downtime.save()


def try_to_act(visitor, character, downtime, means="personal", text="I look around.", **more):
    return visitor.post(character, f"downtime/{downtime.pk}/", means=means, text=text, **more)


def act(visitor, character, downtime, *args, **fields):
    ok(try_to_act(visitor, character, downtime, *args, **fields))
    return DowntimeAction.objects.filter(character=character).last()


def send(visitor, action, path, **data):
    return visitor.post(action.character, f"downtime/actions/{action.pk}/{path}", **data)


def change(visitor, action, **data):
    form = visitor.get(action.character, f"downtime/actions/{action.pk}/").context["form"]
    return send(visitor, action, "", based_on=form.version, **form.stored | data)


def answer(staff, action, result="It works.", **attached):
    for part, text in {"result": result, **attached}.items():
        action.refresh_from_db()
        based_on = fingerprint(draft_part(action, part))
        ok(send(staff, action, "draft/", part=part, text=text, based_on=based_on))
    action.refresh_from_db()


def preview(staff, downtime):
    return ok(staff.get(downtime, "release/"))


def confirm(staff, downtime, previewed, **data):
    return staff.post(
        downtime, "release/", confirmed=previewed.context["form"].confirmation, **data
    )


def release(staff, downtime, **data):
    response = confirm(staff, downtime, preview(staff, downtime), **data)
    assert response.status_code == 302
    downtime.refresh_from_db()
