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
from campaigns.badges import WaitingCounts
from campaigns.home.forms import SettingsForm
from campaigns.in_play import played_characters
from campaigns.members import membership, moves
from campaigns.members.forms import NewCampaignForm
from campaigns.memorial import legacies
from campaigns.models import STAFF_ROLES, Campaign, Listing
from campaigns.pages import campaign_page
from campaigns.team.recording import add_to_log_line
from characters.http import Request
from characters.lifecycle.starting import StartForm, builder_url
from characters.models import State
from characters.time_zones import browser_zone
from rulesapp.reference.views import render_reference
from rulesapp.rulebooks import rulebook_for

PASSWORD_NOTICE_LASTS = timedelta(days=30)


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
    campaign = member.campaign
    mine = request.user.characters.filter(archived=False).select_related("ruleset").order_by("name")
    asks_for_zone = member.is_owner and not campaign.ruleset.time_zone
    return campaign_page(
        request,
        member,
        "campaigns/home/home.html",
        zone_form=_settings_form(request, None, campaign) if asks_for_zone else None,
        here=[character for character in mine if character.ruleset_id == campaign.ruleset_id],
        elsewhere=[character for character in mine if moves.may_join(character, campaign)],
        played=played_characters(campaign).get(request.user.pk),
        password_links=request.user.password_links.used().filter(
            used_at__gt=timezone.now() - PASSWORD_NOTICE_LASTS
        ),
        cast=_cast_list(campaign),
        staff=campaign.members.filter(role__in=STAFF_ROLES).order_by("name"),
    )


def _cast_list(campaign: Campaign) -> list[dict[str, object]]:
    """Return only as much of each character as its player lets the others see."""
    listed = (
        campaign.dossiers.filter(character__ruleset=campaign.ruleset_id, character__archived=False)
        .exclude(listing=Listing.HIDDEN)
        .exclude(character__state=State.APPLYING)
        .select_related("character")
        .order_by("character__name")
    )
    names = campaign.player_names()
    # An end that is kept off the memorial may be part of a plot.
    untold = set(
        campaign.endings.filter(shown=False, taken_back=False).values_list("character", flat=True)
    )
    return [
        {
            "name": each.character.name,
            "ended": each.character.state == State.RETIRED
            and each.character_id not in untold
            and each.character.state_in_words,
            "concept": each.character.concept if each.listing != Listing.NAME else "",
            "player": names.get(each.character.owner_id) if each.listing == Listing.PLAYER else "",
        }
        for each in listed
    ]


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
