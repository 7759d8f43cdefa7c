"""The list of games, and scheduling, changing and cancelling one."""

from collections import Counter
from contextlib import nullcontext
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, door_of, staff_of
from campaigns.in_play import earning_characters
from campaigns.models import Campaign, Member
from campaigns.models.nights import AttendanceAward, CheckIn, GameNight
from campaigns.nights.forms import GameNightForm
from campaigns.pages import campaign_page
from campaigns.slips.players import PlayerKey, Players
from campaigns.team.recording import add_to_log_line
from characters.http import Request, post_action
from rulesapp.engine.problems import Refused


def game_of(member: Member, game_id: UUID) -> GameNight:
    return get_object_or_404(member.campaign.games, pk=game_id)


@login_required
@require_GET
def list_game_nights(request: Request, slug: str) -> HttpResponse:
    member = door_of(slug, request.user)
    unpaid = _count_unpaid_by_game(member.campaign) if member.is_staff else Counter()
    found = member.campaign.games.annotate(present=Count("check_ins")).order_by("day")
    lines = [(game, unpaid[game.pk]) for game in found]
    return campaign_page(
        request,
        member,
        "campaigns/nights/list.html",
        coming=[(game, count) for game, count in lines if not game.is_over],
        past=[(game, count) for game, count in reversed(lines) if game.is_over],
    )


def _count_unpaid_by_game(campaign: Campaign) -> Counter[UUID]:
    came = CheckIn.objects.filter(
        game__campaign=campaign, character__in=earning_characters(campaign)
    )
    paid = AttendanceAward.objects.filter(game__campaign=campaign).standing()
    players = Players(campaign)
    columns = ("game", "character", "character__owner")

    def recipients(rows: QuerySet[Any]) -> set[tuple[UUID, PlayerKey]]:
        return {(game, players.key_of(pk, owner)) for game, pk, owner in rows.values_list(*columns)}

    return Counter(game for game, _ in recipients(came) - recipients(paid))


@login_required
@require_http_methods(["GET", "POST"])
def edit_game_night(request: Request, slug: str, game_id: UUID | None = None) -> HttpResponse:
    member = staff_of(slug, request.user)
    data = request.POST if request.method == "POST" else None
    with nullcontext() if data is None else changing_campaign(slug, request.user):
        game = game_of(member, game_id) if game_id else None
        form = GameNightForm(data, campaign=member.campaign, game=game)
        if form.is_valid():
            saved = form.save()
            saved.count_edit()
            messages.success(request, _words_on_saving(game, saved))
            add_to_log_line(request, detail=str(saved))
            return redirect(saved)
    return campaign_page(request, member, "campaigns/nights/edit.html", form=form, game=game)


def _words_on_saving(before: GameNight | None, saved: GameNight) -> str:
    if before is None:
        return "The game is scheduled."
    if before.day != saved.day and before.rsvps.filter(day=before.day).exists():
        return "Saved. The date is new, so players are asked again whether they are coming."
    return "Saved."


@post_action
def set_cancelled(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        game = game_of(member, game_id)
        game.cancelled = request.POST.get("cancelled") == "true"
        if game.cancelled and game.is_awarded:
            raise Refused("awarded", "This game has an award. Reverse that first.")
        game.save(update_fields=["cancelled"])
        game.count_edit()
    return redirect(game)
