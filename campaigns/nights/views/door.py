"""The check-in desk, and the page that a sheet's QR code opens."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, door_of, memberships_of, revision_of_characters
from campaigns.in_play import earning_characters
from campaigns.models import Member
from campaigns.nights import door
from campaigns.nights.forms import CheckInForm, CodeForm
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.purses.acquaintances import giving_url
from campaigns.slips.players import Players
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
    search_text,
)
from characters.loading import Access, get_access, with_entries
from characters.paper.codes import paper_code

# The door finds people by typing, so a few lines are enough.
GUESTS_ON_A_PAGE = 8


@login_required
@require_GET
def show_door(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = door_of(slug, request.user)
    game = game_of(member, game_id)
    revision = f"{game.revision}-{revision_of_characters(member)}"
    if has_seen(request, revision):
        return nothing_new()
    everyone = door.DoorList(game, member)
    name, show = search_text(request, "name"), request.GET.get("show", "")
    page = Paginator(everyone.find(name, show), GUESTS_ON_A_PAGE).get_page(request.GET.get("page"))
    return campaign_page(
        request,
        member,
        "campaigns/nights/desk.html",
        game=game,
        revision=revision,
        sought=name,
        show=show,
        address=QueryDict(urlencode({"name": name, "show": show})),
        page=page,
        guests=everyone.guests(list(page)),
        checked_in=everyone.checked_in,
        to_come=everyone.players_to_come,
    )


@post_action
def set_present(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user, staff=False):
        member = door_of(slug, request.user)
        game = game_of(member, game_id)
        data = cleaned_or_refused(CheckInForm(request.POST))
        character = get_object_or_404(door.characters_known_to(member), pk=data["character"])
        if data["present"]:
            door.check_in(game, character, scanned=data["code"])
        else:
            door.undo_check_in(game, character, by=member)
    return saved_response()


@login_required
@require_GET
def check_paper(request: Request, pk: UUID) -> HttpResponse:
    member, giving = _member_at_the_door(request.user, pk), giving_url(request.user, pk)
    if giving and not member:
        return redirect(giving)
    if member:
        character = get_object_or_404(door.characters_known_to(member), pk=pk)
        timezone.activate(member.campaign.ruleset.zone)
    else:
        character = get_access(pk, request.user).character
    # No secret goes into a code, so the character is read as its player reads it.
    viewer = Access(character, request.user, as_staff=False)
    game = member.campaign.games.tonight() if member else None
    revision = f"{viewer.revision}-{game.pk}-{game.revision}" if game else viewer.revision
    if has_seen(request, revision):
        return nothing_new()
    form = CodeForm(request.GET)
    context: dict[str, object] = {
        "character": character,
        "revision": revision,
        "scanned": form.cleaned_data["code"] if form.is_valid() else "",
        "code": paper_code(with_entries([viewer])[0]),
        "may_open_sheet": not member or member.is_staff or character.owner_id == request.user.pk,
        "giving": giving,
        "game": game,
        "check_in": game.check_ins.filter(character=character).first() if game else None,
    }
    if member:
        campaign = context["campaign"] = member.campaign
        context["player"] = Players(campaign).player_of(character)
        context["in_play"] = earning_characters(campaign).filter(pk=character.pk).exists()
    return render(request, "campaigns/nights/check.html", context)


def _member_at_the_door(user: User, character_id: UUID) -> Member | None:
    member = memberships_of(user).filter(campaign__ruleset__characters=character_id).first()
    return member if member and member.works_the_door else None
