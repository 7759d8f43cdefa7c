from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)
from characters.jidian.loading import LoadedCharacter, editing, with_entries
from characters.jidian.play import log
from characters.jidian.play.forms import mark_form
from characters.jidian.play.marking import make_mark, may_rule, take_back_mark, with_marks_and_kit
from characters.jidian.play.screen import Screen
from characters.lifecycle.changes import require_unfrozen
from characters.loading import Access, get_access
from characters.play import records
from rulesapp.jidian.play.marks import MarkKind

MARKS_ON_A_PAGE = 50


def play_screen(request: Request, viewer: Access) -> HttpResponse:
    revision = records.revision_for(viewer)
    if has_seen(request, revision):
        return nothing_new()
    [playing] = with_marks_and_kit(with_entries([viewer]))
    context = _page_context(playing.loaded, revision, screen=Screen(playing))
    return render(request, "characters/jidian/play/screen.html", context)


@login_required
@require_GET
def all_marks(request: Request, pk: UUID) -> HttpResponse:
    viewer = get_access(pk, request.user)
    revision = records.revision_for(viewer)
    if has_seen(request, revision):
        return nothing_new()
    [playing] = with_marks_and_kit(with_entries([viewer]))
    pages = Paginator(log.log_lines(playing.record), MARKS_ON_A_PAGE)
    context = _page_context(playing.loaded, revision, page=pages.get_page(request.GET.get("page")))
    return render(request, "characters/jidian/play/marks.html", context)


@post_action
def add_mark(request: Request, pk: UUID) -> HttpResponse:
    with _editing_unfrozen(request, pk) as loaded:
        form = mark_form(request.POST)
        data = cleaned_or_refused(form)
        if data["kind"] == MarkKind.REFRESH and not may_rule(loaded):
            raise PermissionDenied
        make_mark(loaded, form.to_mark(loaded.sheet), overrules_clock="late" in request.POST)
    return saved_response()


@post_action
def undo_mark(request: Request, pk: UUID, mark_id: UUID) -> HttpResponse:
    with _editing_unfrozen(request, pk) as loaded:
        take_back_mark(loaded, mark_id)
    return saved_response()


@contextmanager
def _editing_unfrozen(request: Request, pk: UUID) -> Iterator[LoadedCharacter]:
    with editing(pk, request.user) as loaded:
        require_unfrozen(loaded)
        yield loaded


def _page_context(loaded: LoadedCharacter, revision: str, **context: Any) -> dict[str, Any]:
    return {"loaded": loaded, "character": loaded.character, "revision": revision, **context}
