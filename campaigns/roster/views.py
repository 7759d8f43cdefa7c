from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import revision_of_characters, staff_of
from campaigns.games import campaign_games
from campaigns.pages import campaign_page
from campaigns.roster.lines import roster_lines
from characters.http import Request, has_seen, nothing_new, search_text
from rulesapp.engine.problems import Refused
from rulesapp.rulebooks import rulebook_for


@login_required
@require_GET
def show_roster(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    revision = revision_of_characters(member)
    if has_seen(request, revision):
        return nothing_new()
    catalogue = rulebook_for(member.campaign.ruleset).catalogue
    query_type = campaign_games()[member.campaign.ruleset.game].roster_query
    name, has = search_text(request, "name"), search_text(request, "has")
    try:
        query = query_type(catalogue, has) if has else None
        lines, fault = roster_lines(member, name=name, query=query), ""
    except Refused as refused:
        lines, fault = [], str(refused)
    return campaign_page(
        request,
        member,
        "campaigns/roster/roster.html",
        lines=lines,
        fault=fault,
        asked={"name": name, "has": has},
        suggestions=query_type.known_names(catalogue),
        example=query_type.example,
        revision=revision,
    )
