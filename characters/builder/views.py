"""The builder. One address shows a step and its panel, takes its taps and answers its polls."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.http import require_GET, require_http_methods

from characters.builder.modes import Mode
from characters.builder.page import Page, Tap
from characters.builder.story_form import story_parts
from characters.comments.threads import all_comments_shown
from characters.games import character_games
from characters.http import (
    Request,
    first_error,
    has_seen,
    nothing_new,
    outcome_html,
    refusal_response,
    saved_response,
)
from characters.lifecycle import changes
from characters.loading import (
    LoadedCharacter,
    editing_character,
    get_access,
    load_character,
    lock_if_unchanged,
    with_entries,
)
from characters.sending.receipts import outside_the_transaction, run_once
from characters.transfer.room import measure_before_locking

PART_FOR_TARGET = {"panel": "_panel.html", "results": "_panel.html", "aside": "_parts.html#sheet"}
ANNOUNCE = '<p id="announcer" hx-swap-oob="innerHTML">{}</p>'
SEEN = '<input id="seen" name="seen" type="hidden" value="{}" hx-swap-oob="true">'


@login_required
@require_GET
def open_builder(request: Request, pk: UUID) -> HttpResponse:
    """A draft opens at its beginning, and a finished character at what it can buy."""
    is_draft = get_access(pk, request.user).character.created_under is None
    return redirect("characters:builder", pk, Mode.BUILD, "concept" if is_draft else "skills")


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def show_or_change(request: Request, pk: UUID, mode: str, step: str) -> HttpResponse:
    if request.method == "POST":
        return _handle_tap(request, pk, mode, step)
    viewer = get_access(pk, request.user)
    if has_seen(request, viewer.revision):
        return nothing_new()
    [loaded] = with_entries([viewer])
    page = _make_page(request, loaded, mode, step)
    if not page.is_open:
        return redirect(loaded.character)
    if "quote" in request.GET:
        return HttpResponse(page.quote(request.GET))
    context = {"builder": page, "loaded": loaded, "character": loaded.character}
    if part := PART_FOR_TARGET.get(request.htmx.target or ""):
        return render(request, f"characters/builder/{part}", context)
    context |= {"revision": loaded.revision, **_step_context(page)}
    return render(request, f"characters/{loaded.engine.package}/builder.html", context)


def _make_page(request: Request, loaded: LoadedCharacter, mode: str, step: str) -> Page:
    page = character_games()[loaded.engine.key].builder
    return page(loaded, Mode(mode), step, request.GET, request.POST or request.GET)


def _judge_tap(request: Request, loaded: LoadedCharacter, mode: str, step: str) -> tuple[Page, Tap]:
    shown = _make_page(request, loaded, mode, step)
    if not shown.is_open:
        raise PermissionDenied
    form = shown.tap(request.POST)
    form.is_valid()
    return shown, form


def _handle_tap(request: Request, pk: UUID, mode: str, step: str) -> HttpResponse:
    """Only the saving is done under the lock, which on SQLite every other writer waits for."""
    shown, form = _judge_tap(request, load_character(pk, request.user), mode, step)
    measure_before_locking(shown.loaded)
    after = None

    @transaction.atomic
    def save() -> HttpResponse:
        nonlocal shown, form, after
        if not lock_if_unchanged(shown.loaded.character):
            with editing_character(pk, request.user) as loaded:
                shown, form = _judge_tap(request, loaded, mode, step)
        if not form.is_valid():
            return refusal_response(first_error(form), remedies=form.remedies())
        after = form.save()
        # The receipt keeps this, so a page whose reply was lost catches up as a whole.
        return saved_response(outcome_html(result) if (result := form.result(after)) else "")

    response = run_once(request, save)
    return _changes_response(request, shown, form, after) if after else response


def _changes_response(
    request: Request, shown: Page, form: Tap, after: LoadedCharacter
) -> HttpResponse:
    before, step = shown.loaded, shown.step.name
    page = _make_page(request, after, shown.mode, step)
    html = page.changes_from(shown)
    result = form.result(after)
    points = ", ".join(f"{each.value} {each.label}" for each in page.points.figures)
    spoken = format_html(ANNOUNCE, f"{page.announcement(form)}. {points}.")
    html += outcome_html(result) if result else spoken
    if request.POST.get("seen") != before.revision or step == "review":
        # The page was behind, or has parts that are not fragments: it must catch up as a whole.
        return saved_response(html)
    return HttpResponse(html + format_html(SEEN, after.revision))


def _step_context(page: Page) -> dict[str, Any]:
    loaded, step = page.loaded, page.step.name
    if step == "concept":
        return {"story_parts": story_parts(loaded.character)}
    if step == "review":
        talk = {"talk": all_comments_shown(loaded), "can_reopen": changes.can_reopen(loaded)}
        return talk | {"tasks": list(page.tasks())} | page.review()
    return {}
