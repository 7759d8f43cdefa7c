from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import member_of, staff_of
from campaigns.models.rule_changes import RuleImpact
from campaigns.pages import campaign_page
from campaigns.rules import changes
from campaigns.rules.house_rules import HouseRulesForm
from campaigns.rules.proposing import preview_or_apply
from characters.http import Request, post_action
from characters.lifecycle.changes import require_keeper
from characters.loading import editing_character, load_character
from characters.saving import save_character
from characters.sending.receipts import outside_the_transaction
from rulesapp.engine.problems import Refused
from rulesapp.homebrew.checking import HomebrewError

CHANGES_ON_A_PAGE = 15


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def edit_house_rules(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    form = HouseRulesForm(request.POST or None, campaign=member.campaign)
    try:
        if form.is_valid() and (page := preview_or_apply(request, member, form.proposal)):
            return page
    except Refused as refused:
        form.add_error(None, str(refused))
    return campaign_page(request, member, "campaigns/rules/house_rules.html", form=form)


@login_required
@require_GET
def list_rule_changes(request: Request, slug: str) -> HttpResponse:
    member = member_of(slug, request.user)
    campaign = member.campaign
    mine = RuleImpact.objects.filter(character__owner=request.user).select_related("character")
    made = (
        campaign.rule_changes.select_related("taken_back_by")
        .defer("homebrew_before", "taken_back_by__homebrew_before", "taken_back_by__differences")
        .annotate(touched=Count("impacts"))
        .prefetch_related(Prefetch("impacts", mine, to_attr="on_mine"))
        .order_by("-number")
    )
    page = Paginator(made, CHANGES_ON_A_PAGE).get_page(request.GET.get("page"))
    names = campaign.player_names()
    return campaign_page(
        request,
        member,
        "campaigns/rules/changes.html",
        page=page,
        changes=[(change, names.get(change.author_id, "")) for change in page],
        latest=changes.latest_change_in_force(campaign) if member.is_staff else None,
    )


@outside_the_transaction
@login_required
@require_POST
def take_back(request: Request, slug: str, change_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    change = get_object_or_404(campaign.rule_changes, pk=change_id)
    try:
        if change == changes.latest_change_in_force(campaign):
            if page := preview_or_apply(request, member, changes.proposal_to_take_back(change)):
                return page
        elif not hasattr(change, "taken_back_by"):
            messages.error(request, "Only the latest change can be taken back.")
    except (Refused, HomebrewError) as refused:
        messages.error(request, str(refused))
    return redirect("campaigns:rule_changes", slug)


@login_required
@require_GET
def show_rule_news(request: Request, pk: UUID) -> HttpResponse:
    loaded = load_character(pk, request.user)
    character = loaded.character
    impacts = (
        RuleImpact.objects.filter(character=character, change__campaign__ruleset=character.ruleset)
        .select_related("change__campaign")
        .defer("change__homebrew_before")
        .order_by("-change__number")
    )
    context = {"loaded": loaded, "character": character, "impacts": impacts[:CHANGES_ON_A_PAGE]}
    return render(request, "campaigns/rules/news.html", context)


@post_action
def mark_rule_news_read(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        require_keeper(loaded)
        save_character(loaded, has_rule_news=False)
    return redirect(loaded.character)
