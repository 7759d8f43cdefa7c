"""The memorial, and the page on which a character dies or retires."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import (
    changing_campaign,
    editing_with_campaign,
    member_of,
    viewers_membership,
)
from campaigns.memorial import endings, legacies
from campaigns.memorial.forms import TOLD, EndingForm
from campaigns.pages import campaign_page
from campaigns.team.own_characters import has_other_staff, own_character_words
from characters.http import Request, cleaned_or_refused, post_action
from characters.lifecycle.changes import require_keeper
from characters.loading import load_character
from rulesapp.engine.problems import Refused


@login_required
@require_GET
def show_memorial(request: Request, slug: str) -> HttpResponse:
    """It shows what was written for it, and of the sheet only what the cast list would."""
    member = member_of(slug, request.user)
    campaign = member.campaign
    listed = endings.endings_shown_to(member).select_related("character")
    dossier = campaign.dossiers.filter(character=OuterRef("character"))
    player = campaign.members.filter(user=OuterRef("player"))
    described = listed.annotate(
        listing=Subquery(dossier.values("listing")), player_name=Subquery(player.values("name"))
    )
    page = Paginator(described, endings.ON_A_PAGE).get_page(request.GET.get("page"))
    return campaign_page(request, member, "campaigns/memorial/memorial.html", page=page)


@login_required
@require_http_methods(["GET", "POST"])
def end_character(request: Request, pk: UUID) -> HttpResponse:
    """Its player or staff may record the end. Only staff take it back."""
    if request.method == "POST":
        return _record_ending(request, pk)
    loaded = load_character(pk, request.user)
    member = viewers_membership(loaded)
    campaign, character = member.campaign, loaded.character
    ending = endings.ending_of(campaign, character)
    context = {
        "loaded": loaded,
        "character": character,
        "member": member,
        "campaign": campaign,
        "ending": ending,
        "form": EndingForm(None, viewer=loaded, ending=ending),
        "why_not": endings.why_it_cannot_end(campaign, character),
        "legacy": endings.legacy_due(campaign, loaded),
    }
    return render(request, "campaigns/memorial/ending.html", context)


@post_action
def _record_ending(request: Request, pk: UUID) -> HttpResponse:
    with editing_with_campaign(pk, request.user) as loaded:
        campaign = viewers_membership(loaded).campaign
        ending = endings.ending_of(campaign, loaded.character)
        data = cleaned_or_refused(EndingForm(request.POST, viewer=loaded, ending=ending))
        endings.record_ending(campaign, loaded, **{name: data[name] for name in TOLD})
    return redirect("campaigns:memorial", campaign.slug)


@post_action
def take_back_ending(request: Request, slug: str, ending_id: UUID) -> HttpResponse:
    """This is for a character that has left. One that is here is brought back from its own page."""
    with changing_campaign(slug, request.user) as member:
        campaign = member.campaign
        ending = get_object_or_404(campaign.endings, pk=ending_id, taken_back=False)
        if campaign.characters.filter(endings=ending).exists():
            raise Refused("here", f"{ending.name} is here. Bring it back from its Staff page.")
        if ending.player == member.user and has_other_staff(campaign.ruleset_id, member.user_id):
            raise Refused("own-character", own_character_words(ending.name, campaign.engine))
        note = endings.take_back(ending, by=request.user)
    messages.success(request, f"{ending.name} is off the memorial. {note}")
    return redirect("campaigns:memorial", slug)


@post_action
def inherit_legacy(request: Request, pk: UUID, ending_id: UUID) -> HttpResponse:
    with editing_with_campaign(pk, request.user) as loaded:
        require_keeper(loaded)
        campaign = viewers_membership(loaded).campaign
        ending = get_object_or_404(campaign.endings, pk=ending_id, player=request.user)
        if ending.heir_id != pk:
            legacies.give(ending, loaded.character, by=request.user)
    messages.success(request, f"{loaded.character.name} has the legacy of {ending.name}.")
    return redirect(loaded.character)
