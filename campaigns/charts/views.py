from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.access import staff_of
from campaigns.cast import NPC, list_cast
from campaigns.charts import counting
from campaigns.games import campaign_games
from campaigns.pages import campaign_page
from campaigns.roster.forms import IN_PLAY, PLAYERS, passes_filters
from campaigns.summaries.reading import count_holders, summary_values
from characters.http import Request
from characters.models import State
from rulesapp.rulebooks import rulebook_for


class Cast(NamedTuple):
    label: str
    roster_filters: dict[str, str]


CASTS = {
    "approved": Cast("Approved", {"state": State.APPROVED, "keeper": PLAYERS}),
    "drafts": Cast("With drafts", {"state": IN_PLAY, "keeper": PLAYERS}),
    "npcs": Cast("NPCs", {"state": IN_PLAY, "keeper": NPC}),
}


@login_required
@require_GET
def show_charts(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    chosen = CASTS.get(request.GET.get("cast", ""), CASTS["approved"])
    cast = [line for line in list_cast(campaign) if passes_filters(line, chosen.roster_filters)]
    roster = f"{reverse('campaigns:roster', args=[slug])}?{urlencode(chosen.roster_filters)}"
    catalogue = rulebook_for(campaign.ruleset).catalogue
    traits = campaign_games()[campaign.ruleset.game].traits_in(catalogue)
    ids = {line.id for line in cast}
    holders = count_holders(member, {trait.key for trait in traits}, ids)
    earned = [xp for pk, xp in summary_values(campaign, "xp_earned").items() if pk in ids]
    spread = counting.xp_spread(earned, campaign.engine.xp_unit)
    games = counting.attendance(campaign)
    return campaign_page(
        request,
        member,
        "campaigns/charts/charts.html",
        casts=CASTS,
        chosen=chosen,
        size=len(cast),
        has_own=any(line.owner_id == member.user_id for line in cast),
        roster=roster,
        charts=counting.trait_charts(traits, holders, roster),
        spread=spread,
        fullest_band=max((bar.number for bar in spread), default=0),
        games=games,
        fullest_game=max((bar.number for bar in games), default=0),
    )
