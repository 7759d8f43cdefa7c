"""A request that would take long is stored as a job, and its view is called again on the worker.

So a view is written once, and answers a small request at once. The page that sent a long one shows
its progress, and then treats the stored reply as it would have treated a prompt one.
"""

import re
import time
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.module_loading import import_string
from django_htmx.middleware import HtmxDetails

from characters.http import Handler, Request, refusal_response
from characters.jobs.progress import reporting_to
from characters.jobs.running import start_job
from characters.jobs.work import Work
from characters.models import Character
from characters.models.jobs import Job
from characters.sending.receipts import BEFORE_COMMIT, UNUSED_KEY, run_once
from rulesapp.engine.problems import Refused

# A request may go through this many entries, which takes under a second.
MOST_ENTRIES = 12_000
# Each character takes as long as this many entries, besides its own.
ENTRIES_FOR_A_CHARACTER = 20
# A job's files are the form, each upload under its field's name, and at last the reply.
FORM = ""
CSRF_FIELD = re.compile(rb'(?<=name="csrfmiddlewaretoken" value=")\w+')
SECONDS_IN_A_TURN = 1.0

# A view is one step, however long. When it has had its turn, the worker does other work on this.
turn_is_over = Signal()


class StoredRequest(Request):
    """A request that the worker has made from a job."""

    address: str

    def build_absolute_uri(self, location: str | None = None) -> str:
        return urljoin(self.address, location)


class AnsweringRequest(Work):
    """The view checks the maker's rights afresh, as it does for any request."""

    def check_access(self) -> None:
        """An account may always see its own things."""

    def with_middleware(self, view: Handler) -> Handler:
        return SessionMiddleware(MessageMiddleware(view))  # type: ignore[return-value]

    def take_step(self) -> None:
        self._is_answered = False
        self._turn_ends = time.monotonic() + SECONDS_IN_A_TURN
        timezone.activate(self.job.arguments["time_zone"])
        self.with_middleware(self._call_view)(self._stored_request())

    def report(self, done: int, total: int, message: str) -> None:
        super().report(done, total, message)
        if (paused := time.monotonic()) >= self._turn_ends:
            with reporting_to(None), timezone.override(None):
                turn_is_over.send(Job)
            # Its next turn is as long as the others took, so that they cannot starve it either.
            resumed = time.monotonic()
            self._turn_ends = resumed + max(SECONDS_IN_A_TURN, resumed - paused)

    def _stored_request(self) -> StoredRequest:
        request = StoredRequest()
        request.method, request.user, request.htmx = "POST", self.job.maker, HtmxDetails(request)
        request.path = request.path_info = self.job.arguments["path"]
        request.address = self.job.arguments["address"]
        request.GET = QueryDict(urlsplit(request.address).query)
        request.resolver_match = resolve(request.path)
        # With a key, `run_once` makes a transaction and calls what is set for before its commit.
        request.META[UNUSED_KEY] = self.job.pk
        for name, content in self.job.files.values_list("name", "content"):
            if name == FORM:
                request.POST = QueryDict(bytes(content))
            else:
                request.FILES[name] = SimpleUploadedFile(name, bytes(content))
        return request

    def _call_view(self, request: HttpRequest) -> HttpResponse:
        earlier = request.META.get(BEFORE_COMMIT)

        def before_commit(response: HttpResponse) -> None:
            if earlier:
                earlier(response)
            self._finish_with(request, response)

        request.META[BEFORE_COMMIT] = before_commit
        assert request.resolver_match
        view, arguments, named = request.resolver_match
        # The request passed its CSRF check when it was stored.
        response: HttpResponse = view(request, *arguments, **named)
        if not self._is_answered:
            # Nothing was saved, so what was set for the commit is dropped.
            request.META.pop(BEFORE_COMMIT, None)
            self._finish_with(request, response)
        return response

    @transaction.atomic
    def _finish_with(self, request: HttpRequest, response: HttpResponse) -> None:
        self.finish(reverse("jobs:result", args=[self.job.pk]))
        reply = {
            "status": response.status_code,
            "headers": dict(response.items()),
            "messages": [(each.level, str(each)) for each in messages.get_messages(request)],
        }
        Job.objects.filter(pk=self.job.pk).update(reply=reply)
        self.job.files.create(is_result=True, name="reply", content=response.content)
        self._is_answered = True


def takes_long(characters: QuerySet[Character]) -> bool:
    """Return whether working out all these sheets is more than a request should do."""
    size = Sum(F("last_position") + ENTRIES_FOR_A_CHARACTER, default=0)
    return bool(characters.aggregate(size=size)["size"] > MOST_ENTRIES)


def worker_is_running() -> bool:
    return bool(import_string(settings.WORKER_CHECK)())


def continue_as_job(
    request: Request,
    title: str,
    *,
    back_url: str = "",
    kind: type[AnsweringRequest] = AnsweringRequest,
    **arguments: Any,
) -> HttpResponse | None:
    """Return the view's reply, or None if it is to do the work: on the worker, or with no worker.

    The view must be `outside_the_transaction`, and take a POST. A GET starts nothing, and is
    answered with a button. Any form in the view's own reply needs an `action`.
    """
    if isinstance(request, StoredRequest) or not worker_is_running():
        return None
    back_url = back_url or request.path
    if request.method != "POST":
        return render(request, "characters/jobs/start.html", {"title": title, "back_url": back_url})
    files = list(_contents_of(request))
    arguments |= {
        "path": request.path,
        "address": request.build_absolute_uri(),
        "time_zone": timezone.get_current_timezone_name(),
    }

    @transaction.atomic
    def start() -> HttpResponse:
        try:
            job = start_job(kind, request.user, title=title, back_url=back_url, **arguments)
        except Refused as refused:
            return refusal_response(str(refused))
        for name, content in files:
            job.files.create(name=name, content=content)
        response = redirect(job)
        response["HX-Job"] = static("jobs/jobs.js")
        return response

    return run_once(request, start)


def _contents_of(request: HttpRequest) -> Iterable[tuple[str, bytes]]:
    form = request.POST.copy()
    form.pop("csrfmiddlewaretoken", None)
    yield FORM, form.urlencode().encode()
    for name in request.FILES.keys() - {FORM}:
        upload = request.FILES.getlist(name)[-1]
        upload.seek(0)
        yield name, upload.read()


def stored_reply(request: HttpRequest, job: Job) -> HttpResponse:
    assert job.reply
    status, headers = job.reply["status"], job.reply["headers"]
    body = bytes(job.files.get(is_result=True).content)
    for level, text in job.reply["messages"]:
        messages.add_message(request, level, text)
    if status == HTTPStatus.OK and not job.is_download:
        # The worker had no browser's token to put in the page's forms.
        body = CSRF_FIELD.sub(get_token(request).encode(), body)
    return HttpResponse(body, status=status, headers=headers)
