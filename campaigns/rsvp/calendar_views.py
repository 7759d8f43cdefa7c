"""A member's calendar feed, and one game as a file."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_safe

from campaigns.access import changing_campaign, member_of
from campaigns.models.rsvp import CalendarFeed
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.rsvp.calendars import campaign_calendar, game_calendar
from characters.http import Request, post_action
from characters.links import public_link, public_site

CONTENT_TYPE = "text/calendar; charset=utf-8"
GAMES_SHOWN = 6


@login_required
@require_GET
def show_calendar(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    feed = CalendarFeed.objects.filter(member=member).first()
    link = public_link(request, feed.get_absolute_url()) if feed else ""
    return campaign_page(
        request,
        member,
        "campaigns/rsvp/calendar.html",
        link=link,
        link_for_apps=f"webcal:{link.partition(':')[2]}",
        games=member.campaign.games.not_over()[:GAMES_SHOWN],
    )


@post_action
def make_feed(request: Request, slug: str) -> HttpResponse:
    """A new address ends the old one."""
    with changing_campaign(slug, request.user, staff=False) as member:
        CalendarFeed.objects.filter(member=member).delete()
        CalendarFeed.objects.create(member=member)
    return redirect("campaigns:calendar", slug)


@require_safe
def download_feed(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    """A calendar app cannot sign in, so the code stands for the member."""
    feeds = CalendarFeed.objects.select_related("member__campaign__ruleset")
    feed = get_object_or_404(
        feeds, code=code, member__campaign__slug=slug, member__user__is_active=True
    )
    calendar = campaign_calendar(feed.member.campaign, site=public_site(request))
    return HttpResponse(calendar, content_type=CONTENT_TYPE)


@login_required
@require_GET
def download_game(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    game = game_of(member_of(slug, request.user), game_id)
    disposition = content_disposition_header(as_attachment=True, filename=f"{slug}-{game.day}.ics")
    return HttpResponse(
        game_calendar(game, site=public_site(request)),
        content_type=CONTENT_TYPE,
        headers={"Content-Disposition": disposition},
    )
