"""Finding, founding and looking over a campaign."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, member_of, memberships_of, owner_of, staff_of
from campaigns.home import tasks
from campaigns.home.cast import page_of_cast
from campaigns.home.forms import SettingsForm
from campaigns.in_play import earners_played_first
from campaigns.members import membership, moves
from campaigns.members.forms import NewCampaignForm
from campaigns.memorial import legacies
from campaigns.models import STAFF_ROLES, Campaign, Member
from campaigns.news.reading import Summary, news_for, summarise_news
from campaigns.pages import SLOW_POLL_MS, campaign_page
from campaigns.review.badges import WaitingCounts
from campaigns.rsvp.answers import next_game_revision
from campaigns.team.recording import add_to_log_line
from characters.forms import fingerprint
from characters.http import Request, has_seen, nothing_new
from characters.lifecycle.starting import StartForm, builder_url
from characters.time_zones import browser_zone
from rulesapp.reference.views import render_reference
from rulesapp.rulebooks import rulebook_for

PASSWORD_NOTICE_LASTS = timedelta(days=30)
NEWS_ON_THE_HOME = 3
CAST_ON_THE_HOME = 8
CAST_ON_A_PAGE = 20


@login_required
@require_GET
def list_campaigns(request: Request) -> HttpResponse:
    waiting = WaitingCounts(request.user)
    counts = waiting.for_staff_by_ruleset
    places = [(each, counts[each.campaign.ruleset_id]) for each in memberships_of(request.user)]
    return render(request, "campaigns/home/list.html", {"places": places, "waiting": waiting})


@login_required
@require_http_methods(["GET", "POST"])
def found_campaign(request: Request) -> HttpResponse:
    form = NewCampaignForm(request.POST or None, initial={"known_as": request.user.username})
    if not form.is_valid():
        return render(request, "campaigns/home/found.html", {"form": form})
    campaign = membership.create_campaign(by=request.user, **form.cleaned_data)
    campaign.ruleset.set_time_zone(browser_zone(request))
    messages.success(request, "Your campaign is open. Share the invitation to bring players in.")
    return redirect("campaigns:people", campaign.slug)


@login_required
@require_GET
def show_home(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    campaign, summary = member.campaign, summarise_news(member)
    staff_tasks = list(tasks.tasks_as_staff(member)) if member.is_staff else []
    revision = _revision_of_home(member, summary, staff_tasks)
    if has_seen(request, revision):
        return nothing_new()
    mine = request.user.characters.filter(archived=False).select_related("ruleset").order_by("name")
    here = [character for character in mine if character.ruleset_id == campaign.ruleset_id]
    asks_for_zone = member.is_owner and not campaign.ruleset.time_zone
    return campaign_page(
        request,
        member,
        "campaigns/home/home.html",
        revision=revision,
        poll_ms=SLOW_POLL_MS,
        summary=summary,
        unread=news_for(member).filter(is_read=False)[:NEWS_ON_THE_HOME],
        tasks=[*staff_tasks, *tasks.tasks_as_player(member, here)],
        zone_form=_settings_form(request, None, campaign) if asks_for_zone else None,
        here=here,
        elsewhere=[character for character in mine if moves.may_join(character, campaign)],
        played=earners_played_first(campaign).filter(owner=request.user).first(),
        password_links=request.user.password_links.used().filter(
            used_at__gt=timezone.now() - PASSWORD_NOTICE_LASTS
        ),
        staff=campaign.members.filter(role__in=STAFF_ROLES).order_by("name"),
        **page_of_cast(campaign, size=CAST_ON_THE_HOME),
    )


def _revision_of_home(member: Member, summary: Summary, staff_tasks: list[tasks.Task]) -> str:
    """Only what the member is shown counts, or polling would tell a player of others' doings."""
    campaign = member.campaign
    own = campaign.characters.filter(owner=member.user_id).order_by("pk")
    shown = (
        summary,
        staff_tasks,
        list(own.values_list("pk", "revision", "has_rule_news")),
        campaign.ruleset.version,
        tasks.downtime_revision(member),
        next_game_revision(member),
    )
    return fingerprint(repr(shown))


@login_required
@require_GET
def show_cast(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    cast = page_of_cast(member.campaign, size=CAST_ON_A_PAGE, number=request.GET.get("page"))
    return campaign_page(request, member, "campaigns/home/cast.html", **cast)


@login_required
@require_GET
def show_rules(request: Request, slug: str, section: str = "") -> HttpResponse:
    campaign = member_of(slug, request.user).campaign
    return render_reference(
        request,
        rulebook_for(campaign.ruleset),
        reverse("campaigns:rules", args=[slug]),
        section,
        heading=f"The rules of {campaign.name}",
        back=(campaign.name, campaign.get_absolute_url()),
    )


@login_required
@require_http_methods(["GET", "POST"])
def new_character(request: Request, slug: str, *, for_campaign: bool = False) -> HttpResponse:
    """Start a member's own character or, for staff, one that belongs to the campaign."""
    member = staff_of(slug, request.user) if for_campaign else member_of(slug, request.user)
    form = StartForm(request.POST or None, ruleset=member.campaign.ruleset)
    if not form.is_valid():
        heading = "An NPC, ready-made or veteran" if for_campaign else ""
        return render(request, "characters/lifecycle/new.html", {"form": form, "heading": heading})
    with changing_campaign(slug, request.user, staff=for_campaign):
        character = form.save(by=request.user, owner=None if for_campaign else request.user)
        if news := legacies.pass_to_newcomer(member.campaign, character, by=request.user):
            messages.success(request, news)
    add_to_log_line(request, character=character)
    return redirect(builder_url(character))


@login_required
@require_http_methods(["GET", "POST"])
def edit_settings(request: Request, slug: str) -> HttpResponse:
    if request.method == "GET":
        member = owner_of(slug, request.user)
        form = _settings_form(request, None, member.campaign)
        return campaign_page(request, member, "campaigns/home/settings.html", form=form)
    with changing_campaign(slug, request.user):
        member = owner_of(slug, request.user)
        form = _settings_form(request, request.POST, member.campaign)
        if not form.is_valid():
            return campaign_page(request, member, "campaigns/home/settings.html", form=form)
        form.save()
    messages.success(request, "Saved.")
    return redirect("campaigns:home" if "from_home" in request.POST else "campaigns:settings", slug)


def _settings_form(request: Request, data: QueryDict | None, campaign: Campaign) -> SettingsForm:
    return SettingsForm(data, campaign=campaign, browser_zone=browser_zone(request))
