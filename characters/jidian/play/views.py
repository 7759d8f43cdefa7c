from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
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
from characters.jidian.play.forms import item_form, mark_form, weapon_skills
from characters.jidian.play.marking import make_mark, may_rule, with_marks_and_kit
from characters.jidian.play.screen import Screen
from characters.lifecycle.changes import require_unfrozen
from characters.loading import Access, get_access
from characters.play import records
from characters.saving import bump_revision
from rulesapp.engine.totals import Term
from rulesapp.jidian.play.combat import worn_armor
from rulesapp.jidian.play.kit import ITEM, Item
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
        records.undo_mark(loaded, mark_id)
    return saved_response()


@post_action
def add_item(request: Request, pk: UUID) -> HttpResponse:
    with _editing_kit(request, pk) as loaded:
        item = _sent_item(request, loaded, request.POST.get("kind", ""))
        records.add_kit(loaded.character, [item])
    return saved_response()


@post_action
def change_item(request: Request, pk: UUID, item_id: UUID) -> HttpResponse:
    with _editing_kit(request, pk) as loaded:
        row = get_object_or_404(loaded.character.kit, pk=item_id)
        was = ITEM.validate_python(row.item)
        records.change_kit(row, _sent_item(request, loaded, was.kind, was))
    return saved_response()


@post_action
def remove_item(request: Request, pk: UUID, item_id: UUID) -> HttpResponse:
    with _editing_kit(request, pk) as loaded:
        records.remove_kit(loaded.character, item_id)
    return saved_response()


@contextmanager
def _editing_unfrozen(request: Request, pk: UUID) -> Iterator[LoadedCharacter]:
    with editing(pk, request.user) as loaded:
        require_unfrozen(loaded)
        yield loaded


@contextmanager
def _editing_kit(request: Request, pk: UUID) -> Iterator[LoadedCharacter]:
    """Armor counts on the sheet and on paper, which follow the character's own revision."""
    with _editing_unfrozen(request, pk) as loaded:
        worn = _worn_armor(loaded)
        yield loaded
        if _worn_armor(loaded) != worn:
            bump_revision(loaded)


def _worn_armor(loaded: LoadedCharacter) -> tuple[Term, ...]:
    stored = loaded.character.kit.values_list("item", flat=True)
    return worn_armor(map(ITEM.validate_python, stored))


def _sent_item(
    request: Request, loaded: LoadedCharacter, kind: str, was: Item | None = None
) -> dict[str, Any]:
    data = cleaned_or_refused(item_form(kind, weapon_skills(loaded.sheet), was, data=request.POST))
    del data["based_on"]
    return ITEM.validate_python({"kind": kind, **data}).model_dump(mode="json")


def _page_context(loaded: LoadedCharacter, revision: str, **context: Any) -> dict[str, Any]:
    return {"loaded": loaded, "character": loaded.character, "revision": revision, **context}
