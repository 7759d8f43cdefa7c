"""The staff's page for one character: review, secrets, notes and the rest."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.access import editing_as_staff, reviewing_character, viewers_membership
from campaigns.corrections import rebuilds
from campaigns.corrections.forms import WaiverForm
from campaigns.members import moves
from campaigns.memorial import endings
from campaigns.models import Dossier
from campaigns.notes.forms import QuickNoteForm
from campaigns.notes.reading import (
    MOST_ON_OTHER_PAGES,
    notes_shown_to,
    revision_of_notes,
    with_authors,
)
from campaigns.review import decisions
from campaigns.review.desk import desk_cards
from campaigns.review.forms import OpeningPoolForm
from campaigns.review.queue import desk_queue
from campaigns.review.taking import revision_with_takes, taken_characters
from campaigns.slips.making import new_claim_code
from campaigns.slips.staff_page import slip_and_audit_context
from characters.forms import ReasonForm
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)
from characters.lifecycle.changes import require_staff
from characters.links import public_link, qr_code
from characters.loading import get_access, with_entries
from characters.saving import bump_revision
from rulesapp.engine import experience, waivers
from rulesapp.engine.problems import Refused


@login_required
@require_GET
def show_dossier(request: Request, pk: UUID) -> HttpResponse:
    viewer = get_access(pk, request.user)
    require_staff(viewer)
    member = viewers_membership(viewer)
    taken = {each: by for each, by in taken_characters(member).items() if each == pk}
    notes = notes_shown_to(member, character=pk)
    revision = f"{revision_with_takes(viewer.revision, taken)}-{revision_of_notes(notes)}"
    if has_seen(request, revision):
        return nothing_new()
    [loaded] = with_entries([viewer])
    campaign, character = member.campaign, loaded.character
    dossier = Dossier.get_or_unsaved(campaign, character)
    code = dossier.claim_code if character.owner_id is None else ""
    link = code and public_link(request, reverse("campaigns:claim", args=[code]))
    pool = experience.opening_pool(loaded.build)
    [card] = desk_cards(campaign, [loaded], desk_queue(member), taken)
    context = {
        "campaign": campaign,
        "loaded": loaded,
        "character": character,
        "card": card,
        "member": member,
        "notes": with_authors(member, notes)[:MOST_ON_OTHER_PAGES],
        "note_count": notes.count(),
        "note_form": QuickNoteForm(auto_id="note-%s"),
        "pool_form": OpeningPoolForm(initial={"amount": pool}, auto_id="pool-%s"),
        "why_no_pool": decisions.why_no_opening_pool(loaded),
        "dossier": dossier,
        "link": link,
        "qr": link and qr_code(link, title="The claim link as a QR code"),
        "revision": revision,
        "waivers": waivers.waivers_in_force(loaded.build),
        "waiver_form": WaiverForm(None, loaded=loaded),
        "refunds_due": loaded.engine.refunds.refunds_due(loaded.sheet),
        "rebuild": rebuilds.open_rebuilds(loaded.character).first(),
        "rebuild_form": None
        if rebuilds.why_no_rebuild(loaded)
        else ReasonForm(auto_id="rebuild-%s"),
        "earned": loaded.engine.awards.xp_earned(loaded.sheet),
        **slip_and_audit_context(campaign, character),
    }
    return render(request, "campaigns/review/dossier.html", context)


@post_action
def set_opening_pool(request: Request, pk: UUID) -> HttpResponse:
    with reviewing_character(pk, request.user) as (_, loaded):
        data = cleaned_or_refused(OpeningPoolForm(request.POST))
        decisions.set_opening_pool(loaded, data["amount"], reason=data["reason"])
    return saved_response()


@post_action
def set_claim_link(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (campaign, loaded):
        if loaded.character.owner_id:
            raise Refused("owned", f"{loaded.character.name} already has a player.")
        dossier = Dossier.get_or_unsaved(campaign, loaded.character)
        dossier.claim_code = (
            "" if "revoke" in request.POST else dossier.claim_code or new_claim_code()
        )
        dossier.save()
        bump_revision(loaded, staff_only=True)
    return saved_response()


@post_action
def take_back_claim(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (campaign, loaded):
        moves.take_back_claim(campaign, loaded)
    return saved_response()


@post_action
def bring_back_into_play(request: Request, pk: UUID) -> HttpResponse:
    with reviewing_character(pk, request.user) as (campaign, loaded):
        note = endings.bring_back(campaign, loaded)
    messages.success(request, f"{loaded.character.name} is in play. {note}")
    return redirect(loaded.character)
