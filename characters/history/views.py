"""The history, and what can be done from it."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.views.decorators.http import require_GET

from characters.correcting import may_correct
from characters.forms import AwardForm
from characters.history.lines import describe_creation_rolls, history_lines, load_authorship
from characters.http import (
    Request,
    has_seen,
    nothing_new,
    outcome_html,
    post_action,
    saved_response,
    valid_form,
)
from characters.lifecycle import changes
from characters.lifecycle.forms import RecordXpForm, ReverseEntryForm
from characters.loading import LoadedCharacter, editing_character, get_access, with_entries
from characters.saving import save_character
from rulesapp.engine import undoing
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused

LINES_ON_A_PAGE = 200


@login_required
@require_GET
def show_history(request: Request, pk: UUID) -> HttpResponse:
    viewer = get_access(pk, request.user)
    if has_seen(request, viewer.revision):
        return nothing_new()
    [loaded] = with_entries([viewer])
    form = AwardForm(initial={"amount": loaded.sheet.xp.usual_award})
    form.fields["amount"].label = capfirst(loaded.engine.xp_name)
    entries = loaded.build.history
    newest_first = range(len(entries))[::-1]
    page = Paginator(newest_first, LINES_ON_A_PAGE).get_page(request.GET.get("page"))
    made = load_authorship(pk, of=(entries[index] for index in page))
    context = {
        "loaded": loaded,
        "character": loaded.character,
        "lines": history_lines(loaded, made, only=set(page))[::-1],
        "page": page,
        "form": form,
        "rolled_at_creation": describe_creation_rolls(loaded),
        "revision": loaded.revision,
    }
    return render(request, "characters/history/history.html", context)


@post_action
def record_xp(request: Request, pk: UUID) -> HttpResponse:
    """Outside a campaign the owner is their own staff."""
    with editing_character(pk, request.user) as loaded:
        if loaded.book.reviewed:
            raise PermissionDenied
        changes.require_unfrozen(loaded)
        if not loaded.build.finished:
            raise Refused(
                "draft", f"Finish the character before recording {loaded.engine.xp_name}."
            )
        valid_form(RecordXpForm(request.POST, loaded=loaded)).save()
    return saved_response()


@post_action
def undo_entry(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        entry = _not_yet_reversed(loaded, entry_id)
        if entry is None:
            return saved_response(outcome_html("That was undone already."))
        save_character(loaded, build=loaded.engine.reversals.undo(loaded.sheet, entry))
    return saved_response(
        outcome_html(f"Undone: {loaded.engine.wording.describe_entry(loaded.book, entry)}.")
    )


@post_action
def reverse_entry(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        if loaded.book.reviewed and not may_correct(loaded):
            raise PermissionDenied
        if entry := _not_yet_reversed(loaded, entry_id):
            valid_form(ReverseEntryForm(request.POST, loaded=loaded, entry=entry)).save()
    return saved_response()


@post_action
def withdraw_entry(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    """Take back a request, or cross a wish off the list."""
    with editing_character(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        entry = loaded.entry(entry_id)
        if entry and entry in loaded.build.wishes:
            save_character(loaded, build=loaded.build.without_wish(entry))
        elif entry is not None:
            save_character(loaded, build=undoing.withdraw_request(loaded.build, entry))
    return saved_response()


def _not_yet_reversed(loaded: LoadedCharacter, entry_id: UUID) -> Entry | None:
    changes.require_unfrozen(loaded)
    entry = loaded.entry(entry_id)
    if entry is None:
        raise Refused("missing", "That entry is not in this character's history.")
    return None if any(e.reverses == entry_id for e in loaded.build.history) else entry
