"""Staff's work on many characters: on the worker if it is long, and mostly outside the lock."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from django.db.models import QuerySet
from django.http import HttpResponse

from campaigns.access import changing_campaign, staff_of
from campaigns.models import Campaign, Member
from campaigns.team.recording import respond_and_record
from characters.confirming import ConfirmingForm
from characters.http import Handler, Request
from characters.jobs.long_requests import AnsweringRequest, continue_as_job
from characters.models.jobs import Job
from characters.sending.receipts import run_once


class AnsweringStaff(AnsweringRequest):
    def check_access(self) -> None:
        staff_of(self.job.arguments["slug"], self.job.maker)

    def with_middleware(self, view: Handler) -> Handler:
        return super().with_middleware(partial(respond_and_record, get_response=view))


def continue_as_staff_job(
    request: Request, member: Member, what: str, *, back_url: str = ""
) -> HttpResponse | None:
    """Work like `continue_as_job`. The reply is shown only while its maker is still staff."""
    campaign = member.campaign
    title = f"{what} for {campaign.name}"
    return continue_as_job(
        request, title, back_url=back_url, kind=AnsweringStaff, slug=campaign.slug
    )


def delete_prepared_replies(campaigns: QuerySet[Campaign]) -> None:
    """Delete the files and previews that wait for staff. They can be asked for again."""
    for slug in campaigns.values_list("slug", flat=True):
        Job.objects.filter(arguments__slug=slug, reply__status=HTTPStatus.OK.value).delete()


class BatchForm(ConfirmingForm):
    """A form that is validated twice: at leisure, and then under the lock by `save_if_still_valid`.

    It keeps a `characters.saving.Batch` from the first time to the second, which is then quick.
    """

    locking = False


class _NoLongerValidError(Exception):
    pass


def save_if_still_valid(
    request: Request, member: Member, form: BatchForm, save: Callable[[], HttpResponse]
) -> HttpResponse | None:
    """Call `save` with the campaign locked, and return its reply. None means form errors."""

    def validate_again_and_save() -> HttpResponse:
        with changing_campaign(member.campaign.slug, request.user):
            form.locking, form.asking = True, None
            form.full_clean()
            if form.errors:
                raise _NoLongerValidError
            return save()

    try:
        return run_once(request, validate_again_and_save) if form.is_valid() else None
    except _NoLongerValidError:
        return None  # The page that says why is drawn once the lock is free.
