"""The keeper's page for a character's place in a campaign: joining, being seen and leaving."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaigns.access import (
    changing_campaign,
    editing_with_campaign,
    memberships_of,
    viewers_membership,
)
from campaigns.in_play import played_ids, why_not_playable
from campaigns.members import moves
from campaigns.members.forms import ListingForm
from campaigns.memorial import legacies
from campaigns.models import Campaign, Dossier
from characters.http import Request, post_action, valid_form
from characters.lifecycle.changes import require_keeper
from characters.loading import LoadedCharacter, editing_character, load_character
from rulesapp.engine.problems import Problem, Refused


@login_required
@require_GET
def show_placement(request: Request, pk: UUID) -> HttpResponse:
    loaded = load_character(pk, request.user)
    character = loaded.character
    if not loaded.is_keeper:
        return redirect("campaign_character:dossier", pk)
    context: dict[str, object] = {"loaded": loaded, "character": character}
    if loaded.book.reviewed:
        member = viewers_membership(loaded)
        form = ListingForm(instance=Dossier.get_or_unsaved(member.campaign, character))
        context |= {"member": member, "campaign": member.campaign, "form": form}
        context["is_played"] = character.pk in played_ids(member.campaign)
        context["legacies"] = legacies.legacies_open_to(member.campaign, character)
        context["why_not_playable"] = why_not_playable(member.campaign, character)
    else:
        members = [m for m in memberships_of(request.user) if moves.may_join(character, m.campaign)]
        context["has_a_past"] = moves.has_a_past(loaded.build)
        context["openings"] = [_preview_joining(loaded, member.campaign) for member in members]
    return render(request, "campaigns/members/placement.html", context)


def _preview_joining(
    loaded: LoadedCharacter, campaign: Campaign
) -> tuple[Campaign, str, list[Problem]]:
    why_not = moves.why_it_cannot_join(loaded, campaign)
    return campaign, why_not, [] if why_not else moves.problems_on_joining(loaded, campaign)


@post_action
def bring_in(request: Request, pk: UUID, slug: str) -> HttpResponse:
    with (
        changing_campaign(slug, request.user, staff=False) as member,
        editing_character(pk, request.user) as loaded,
    ):
        _require_owner(loaded)
        moves.bring_in(member.campaign, loaded)
        if news := legacies.pass_to_newcomer(member.campaign, loaded.character, by=request.user):
            messages.success(request, news)
    return redirect(loaded.character)


@post_action
def take_out(request: Request, pk: UUID) -> HttpResponse:
    with editing_with_campaign(pk, request.user) as loaded:
        _require_owner(loaded)
        if loaded.book.reviewed:
            moves.take_out(viewers_membership(loaded).campaign, loaded)
            messages.success(request, f"{loaded.character.name} has left the campaign.")
    return redirect(loaded.character)


@post_action
def set_listing(request: Request, pk: UUID) -> HttpResponse:
    with editing_with_campaign(pk, request.user) as loaded:
        require_keeper(loaded)
        dossier = Dossier.get_or_unsaved(viewers_membership(loaded).campaign, loaded.character)
        valid_form(ListingForm(request.POST, instance=dossier)).save()
    messages.success(request, "Saved.")
    return redirect("campaign_character:placement", pk)


@post_action
def make_active(request: Request, pk: UUID) -> HttpResponse:
    with editing_with_campaign(pk, request.user) as loaded:
        _require_owner(loaded)
        member = viewers_membership(loaded)
        if why_not := why_not_playable(member.campaign, loaded.character):
            raise Refused("not-playable", why_not)
        member.active_character = loaded.character
        member.save(update_fields=["active_character"])
    return redirect("campaign_character:placement", pk)


def _require_owner(loaded: LoadedCharacter) -> None:
    if loaded.as_staff:
        raise PermissionDenied
