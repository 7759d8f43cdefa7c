"""The check-in desk, and the page that a sheet's QR code opens."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, memberships_of, revision_of_characters, staff_of
from campaigns.in_play import earning_characters
from campaigns.models import Role
from campaigns.nights import door
from campaigns.nights.forms import CheckInForm, CodeForm
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
    search_text,
)
from characters.loading import load_character
from characters.paper.codes import paper_code


@login_required
@require_GET
def show_door(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    revision = f"{game.revision}-{revision_of_characters(member)}"
    if has_seen(request, revision):
        return nothing_new()
    everyone = door.list_guests(game, member)
    name, show = search_text(request, "name"), request.GET.get("show", "")
    wanted = {"here": [True], "away": [False]}.get(show, [True, False])
    return campaign_page(
        request,
        member,
        "campaigns/nights/desk.html",
        game=game,
        revision=revision,
        sought=name,
        show=show,
        guests=[g for g in everyone if bool(g.check_in) in wanted and g.matches_search(name)],
        checked_in=sum(bool(guest.check_in) for guest in everyone),
        to_come=door.count_players_to_come(everyone),
    )


@post_action
def set_present(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        game = game_of(member, game_id)
        data = cleaned_or_refused(CheckInForm(request.POST))
        character = get_object_or_404(member.campaign.characters, pk=data["character"])
        if data["present"]:
            door.check_in(game, character, scanned=data["code"])
        else:
            door.undo_check_in(game, character)
    return saved_response()


@login_required
@require_GET
def check_paper(request: Request, pk: UUID) -> HttpResponse:
    loaded = load_character(pk, request.user)
    character = loaded.character
    # Staff may check in the character that they play, so `loaded.as_staff` is not the test.
    staff_roles = memberships_of(request.user).filter(role=Role.STAFF)
    member = staff_roles.filter(campaign__ruleset=character.ruleset).first()
    game = member.campaign.games.tonight() if member else None
    revision = f"{loaded.revision}-{game.pk}-{game.revision}" if game else loaded.revision
    if has_seen(request, revision):
        return nothing_new()
    form = CodeForm(request.GET)
    context: dict[str, object] = {
        "character": character,
        "revision": revision,
        "scanned": form.cleaned_data["code"] if form.is_valid() else "",
        "code": paper_code(loaded),
        "game": game,
        "check_in": game.check_ins.filter(character=character).first() if game else None,
    }
    if member:
        campaign = context["campaign"] = member.campaign
        context["player"] = campaign.members.filter(user=character.owner_id).first()
        context["in_play"] = earning_characters(campaign).filter(pk=character.pk).exists()
    return render(request, "campaigns/nights/check.html", context)
