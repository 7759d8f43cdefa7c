"""The list of games, and scheduling, changing and cancelling one."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.in_play import can_earn
from campaigns.models import Campaign, Member
from campaigns.models.nights import AttendanceAward, CheckIn, GameNight
from campaigns.nights.awarding import recipient_id
from campaigns.nights.forms import CancelForm, GameForm
from campaigns.pages import campaign_page
from characters.http import Request, cleaned_or_refused, post_action
from rulesapp.engine.problems import Refused


def game_of(member: Member, game_id: UUID) -> GameNight:
    return get_object_or_404(member.campaign.games, pk=game_id)


@login_required
@require_GET
def list_game_nights(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    unpaid = _waiting_for_xp(member.campaign)
    found = member.campaign.games.annotate(present=Count("check_ins")).order_by("day")
    lines = [(game, unpaid[game.pk]) for game in found]
    return campaign_page(
        request,
        member,
        "campaigns/nights/list.html",
        coming=[(game, count) for game, count in lines if not game.is_over],
        past=[(game, count) for game, count in reversed(lines) if game.is_over],
    )


def _waiting_for_xp(campaign: Campaign) -> Counter[UUID]:
    came = CheckIn.objects.filter(game__campaign=campaign, character__in=can_earn(campaign))
    paid = AttendanceAward.objects.filter(game__campaign=campaign).standing()
    columns = ("game", "character", "character__owner")

    def by_game(rows: QuerySet[Any]) -> set[tuple[UUID, int | UUID]]:
        return {(game, recipient_id(pk, owner)) for game, pk, owner in rows.values_list(*columns)}

    return Counter(game for game, _ in by_game(came) - by_game(paid))


@login_required
@require_http_methods(["GET", "POST"])
def edit_game_night(request: Request, slug: str, game_id: UUID | None = None) -> HttpResponse:
    member = staff_of(slug, request.user)
    if request.method == "GET":
        game = game_of(member, game_id) if game_id else None
        form = GameForm(None, campaign=member.campaign, game=game)
    else:
        with changing_campaign(slug, request.user):
            game = game_of(member, game_id) if game_id else None
            form = GameForm(request.POST, campaign=member.campaign, game=game)
            if form.is_valid():
                messages.success(request, "Saved." if game else "The game is scheduled.")
                saved = form.save()
                saved.touch()
                return redirect(saved)
    return campaign_page(request, member, "campaigns/nights/edit.html", form=form, game=game)


@post_action
def set_cancelled(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        game = game_of(member, game_id)
        game.cancelled = cleaned_or_refused(CancelForm(request.POST))["cancelled"]
        if game.cancelled and game.is_awarded:
            raise Refused("awarded", "This game has an award. Reverse that first.")
        game.save(update_fields=["cancelled"])
        game.touch()
    return redirect(game.get_absolute_url())
