"""The staff's notes: the list, one note, and writing one."""

from contextlib import nullcontext
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, editing_as_staff, staff_of
from campaigns.models import StaffNote
from campaigns.notes.forms import LINK_FIELDS, NoteForm, QuickNoteForm
from campaigns.notes.linking import linkable_characters, linked_and_offered
from campaigns.notes.reading import notes_shown_to, with_authors
from campaigns.notes.records import add_notes
from campaigns.pages import campaign_page
from campaigns.team.recording import keep_log_line_from
from characters.http import Request, cleaned_or_refused, post_action, saved_response, search_text
from characters.models import Character
from rulesapp.engine.problems import Refused

ON_A_PAGE = 15
NO_LONGER_THERE = (
    "This note was deleted while you had it open, or is no longer yours to read. "
    "Save again to keep what you wrote as a new note."
)


@login_required
@require_GET
def list_notes(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    character, game = _id_in_address(request, "characters"), _id_in_address(request, "games")
    about: object = None
    if character:
        about = get_object_or_404(linkable_characters(member), pk=character)
    elif game:
        about = get_object_or_404(member.campaign.games, pk=game)
    names = Prefetch("characters", Character.objects.only("name").order_by("name").distinct())
    notes = with_authors(member, notes_shown_to(member, character=character, game=game))
    pages = Paginator(notes.prefetch_related(names, "games"), ON_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return campaign_page(request, member, "campaigns/notes/list.html", page=page, about=about)


@login_required
@require_GET
def show_note(request: Request, slug: str, note_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    note = get_object_or_404(with_authors(member, notes_shown_to(member)), pk=note_id)
    return campaign_page(
        request,
        member,
        "campaigns/notes/note.html",
        note=note,
        characters=note.characters.only("name", "ruleset").order_by("name").distinct(),
        games=member.campaign.games.filter(staff_notes=note).order_by("day"),
    )


@login_required
@require_http_methods(["GET", "POST"])
def edit_note(request: Request, slug: str, note_id: UUID | None = None) -> HttpResponse:
    member = staff_of(slug, request.user)
    data = request.POST if request.method == "POST" else None
    with nullcontext() if data is None else changing_campaign(slug, request.user):
        note = notes_shown_to(member).filter(pk=note_id).first() if note_id else None
        form = NoteForm(data, member=member, note=note)
        if note_id and note is None:
            if data is None:
                raise Http404
            form.add_error(None, NO_LONGER_THERE)
        if form.is_valid():
            players = _players_of(note) if note else set()
            note = form.save()
            keep_log_line_from(request, players | _players_of(note))
            return redirect(note)
    ticked = form.ticked if data or note else _ticked_in_address(request)
    links = linked_and_offered(member, note, ticked)
    template = "campaigns/notes/edit.html"
    return campaign_page(request, member, template, form=form, note=note, links=links)


@login_required
@require_GET
def find_links(request: Request, slug: str) -> HttpResponse:
    member, note_id = staff_of(slug, request.user), _id_in_address(request, "note")
    note = notes_shown_to(member).filter(pk=note_id).first() if note_id else None
    typed = search_text(request, "find")
    links = linked_and_offered(member, note, _ticked_in_address(request), typed)
    context = {"links": links, "typed": typed, "any_found": not all(is_on for _, is_on in links)}
    return render(request, "campaigns/notes/edit.html#links", context)


@post_action
def delete_note(request: Request, slug: str, note_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        if note := notes_shown_to(member).filter(pk=note_id).first():
            if request.POST.get("shown") != note.changed_at.isoformat():
                raise Refused("changed", "Someone has changed this note. Reload to read it first.")
            keep_log_line_from(request, _players_of(note))
            note.delete()
    messages.success(request, "The note is deleted.")
    return redirect("campaigns:notes", slug)


@post_action
def add_note_on_character(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (campaign, loaded):
        text = cleaned_or_refused(QuickNoteForm(request.POST))["text"]
        add_notes(campaign, [(loaded.character, text)], by=request.user)
    return saved_response()


def _players_of(note: StaffNote) -> set[int]:
    return set(note.characters.exclude(owner=None).values_list("owner", flat=True))


def _ticked_in_address(request: Request) -> set[str]:
    return {pk for name in LINK_FIELDS for pk in request.GET.getlist(name)}


def _id_in_address(request: Request, name: str) -> UUID | None:
    try:
        found: UUID | None = forms.UUIDField(required=False).clean(request.GET.get(name))
    except ValidationError:
        raise Http404 from None
    return found
