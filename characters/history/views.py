"""The history, and what can be done from it."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.views.decorators.http import require_GET

from characters.forms import AwardForm
from characters.history.lines import authorship, history_lines, rolled_at_creation
from characters.http import (
    Request,
    action,
    done,
    has_seen,
    nothing_new,
    outcome,
    validated,
)
from characters.lifecycle import changes
from characters.lifecycle.forms import RecordXpForm, ReverseEntryForm
from characters.loading import Loaded, access, editing, with_entries
from characters.saving import save
from rulesapp.engine import undoing
from rulesapp.engine.builds import Entry
from rulesapp.engine.problems import Refused

LINES_ON_A_PAGE = 200


@login_required
@require_GET
def history(request: Request, pk: UUID) -> HttpResponse:
    viewer = access(pk, request.user)
    if has_seen(request, viewer.revision):
        return nothing_new()
    [loaded] = with_entries([viewer])
    form = AwardForm(initial={"amount": loaded.sheet.xp.usual_award})
    form.fields["amount"].label = capfirst(loaded.engine.xp_name)
    entries = loaded.build.history
    newest_first = range(len(entries))[::-1]
    page = Paginator(newest_first, LINES_ON_A_PAGE).get_page(request.GET.get("page"))
    made = authorship(pk, of=(entries[index] for index in page))
    context = {
        "loaded": loaded,
        "character": loaded.character,
        "lines": history_lines(loaded, made, only=set(page))[::-1],
        "page": page,
        "form": form,
        "rolled_at_creation": rolled_at_creation(loaded),
        "revision": loaded.revision,
    }
    return render(request, "characters/history/history.html", context)


@action
def record_xp(request: Request, pk: UUID) -> HttpResponse:
    """Outside a campaign the owner is their own staff."""
    with editing(pk, request.user) as loaded:
        if loaded.book.reviewed:
            raise PermissionDenied
        changes.require_unfrozen(loaded)
        if not loaded.build.finished:
            raise Refused(
                "draft", f"Finish the character before recording {loaded.engine.xp_name}."
            )
        validated(RecordXpForm(request.POST, loaded=loaded)).save()
    return done()


@action
def undo(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        entry = _not_yet_reversed(loaded, entry_id)
        if entry is None:
            return done(outcome("That was undone already."))
        save(loaded, build=loaded.engine.undo(loaded.sheet, entry))
    return done(outcome(f"Undone: {loaded.engine.describe(loaded.book, entry)}."))


@action
def reverse_entry(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        if loaded.book.reviewed:
            changes.require_staff(loaded)
        if entry := _not_yet_reversed(loaded, entry_id):
            validated(ReverseEntryForm(request.POST, loaded=loaded, entry=entry)).save()
    return done()


@action
def withdraw(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    """Take back a request, or cross a wish off the list."""
    with editing(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        entry = loaded.entry(entry_id)
        if entry and entry in loaded.build.wishes:
            save(loaded, build=loaded.build.without_wish(entry))
        elif entry is not None:
            save(loaded, build=undoing.withdraw(loaded.build, entry))
    return done()


def _not_yet_reversed(loaded: Loaded, entry_id: UUID) -> Entry | None:
    changes.require_unfrozen(loaded)
    entry = loaded.entry(entry_id)
    if entry is None:
        raise Refused("missing", "That entry is not in this character's history.")
    return None if any(e.reverses == entry_id for e in loaded.build.history) else entry
