"""The views that belong to no app."""

import logging
from http import HTTPStatus

from django.contrib.contenttypes.models import ContentType
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import render
from django.views.decorators.http import require_safe

logger = logging.getLogger(__name__)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        ContentType.objects.exists()  # SQLite would answer SELECT 1 even from a ruined file.
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return HttpResponse(
            "no database\n", content_type="text/plain", status=HTTPStatus.SERVICE_UNAVAILABLE
        )
    return HttpResponse("ok\n", content_type="text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if getattr(request, "htmx", False):
        return HttpResponseForbidden()
    return render(request, "403_csrf.html", status=HTTPStatus.FORBIDDEN)
