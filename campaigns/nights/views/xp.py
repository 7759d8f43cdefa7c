"""Awarding a game's XP to those who are checked in."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.access import staff_of
from campaigns.awards.giving import usual_award
from campaigns.nights import awarding
from campaigns.nights.forms import GameXpForm
from campaigns.nights.views.preview import preview_or_award
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.roster.lines import roster_lines
from characters.http import Request


@login_required
@require_http_methods(["GET", "POST"])
def award_attendance(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    came = set(game.check_ins.values_list("character", flat=True))
    awarded = awarding.awarded_so_far(game)
    # Once sent, a form keeps those awarded since, so that its preview can say so.
    listed = came if request.POST else came - awarded.keys()
    lines = [line for line in roster_lines(member) if not line.loaded.why_frozen]
    form = GameXpForm(
        request.POST or None,
        present=[line for line in lines if line.loaded.character.pk in listed],
        usual=usual_award(member.campaign),
        unit=member.campaign.engine.xp_unit,
    )
    if form.is_valid() and (
        response := preview_or_award(request, member, game, form, form.amounts)
    ):
        return response
    standing = game.attendance_awards.standing().filter(entry__one_time_key=OuterRef("pk"))
    earlier = game.awards.select_related("author").annotate(stands=Exists(standing))
    context = {"game": game, "form": form, "awarded": len(awarded), "earlier": earlier}
    context["why_not_yet"] = awarding.why_not_yet(game)
    return campaign_page(request, member, "campaigns/nights/xp.html", **context)
