from collections.abc import Iterable
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.awards import giving
from campaigns.awards.forms import GroupAwardForm
from campaigns.in_play import earning_characters, played_ids
from campaigns.models import Member
from campaigns.models.nights import GameNight
from campaigns.nights.views.xp import preview_or_award
from campaigns.pages import campaign_page
from campaigns.roster.lines import RosterLine, roster_lines
from campaigns.team.recording import add_to_log_line
from characters.forms import ReasonForm
from characters.http import Request, cleaned_or_refused, post_action
from characters.models import Character
from rulesapp.engine.problems import Refused
from rulesapp.text.names import list_in_words

AWARDS_ON_A_PAGE = 15


@login_required
@require_http_methods(["GET", "POST"])
def award_xp(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    usual = giving.usual_award(campaign)
    form = GroupAwardForm(request.POST or None, member=member, initial={"amount": usual})
    if form.is_bound:
        try:
            with changing_campaign(slug, request.user):
                if form.is_valid() and (response := _give_or_preview(request, member, form)):
                    return response
        except Refused as refused:
            form.add_error(None, str(refused))
    game = form.likely_game
    earners = {str(pk) for pk in earning_characters(campaign).values_list("pk", flat=True)}
    ticked = (request.POST or request.GET).getlist("characters")
    everyone = sorted(roster_lines(member), key=lambda line: _id_of(line) not in ticked)
    earlier = Paginator(campaign.awards.select_related("author"), AWARDS_ON_A_PAGE)
    return campaign_page(
        request,
        member,
        "campaigns/awards/award_xp.html",
        form=form,
        lines=[line for line in everyone if _id_of(line) in earners],
        not_earning=[
            line.loaded.character.name for line in everyone if _id_of(line) in {*ticked} - earners
        ],
        came=game.checked_in_ids() if game else set(),
        playing=played_ids(campaign),
        ticked=ticked,
        earlier=earlier.get_page(request.GET.get("page")),
    )


def _id_of(line: RosterLine) -> str:
    return str(line.loaded.character.pk)


def _give_or_preview(request: Request, member: Member, form: GroupAwardForm) -> HttpResponse | None:
    """Return None to show the form again."""
    data = form.cleaned_data
    if game := data["game"]:
        remarks = _remarks_on_absentees(game, data["characters"])
        return preview_or_award(request, member, game, form, form.amounts, remarks, data["reason"])
    given = form.save()
    add_to_log_line(request, detail=giving.summarise_award(given))
    messages.success(request, "Awarded.")
    return redirect("campaigns:award", member.campaign.slug, given.pk)


def _remarks_on_absentees(game: GameNight, characters: Iterable[Character]) -> list[str]:
    """If nobody at all is checked in, the door was not kept, and there is nothing to say."""
    came = game.checked_in_ids()
    absent = sorted(each.name for each in characters if each.pk not in came)
    if not came or not absent:
        return []
    return [f"Not checked in at this game: {list_in_words(absent)}. An award checks them in."]


@login_required
@require_GET
def show_award(request: Request, slug: str, award_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    given = get_object_or_404(member.campaign.awards, pk=award_id)
    recipients = giving.load_recipients(given, by=request.user)
    standing = [recipient for recipient in recipients if not recipient.is_reversed]
    reversible = [recipient for recipient in standing if not recipient.obstacle]
    stands_here = any(recipient.loaded for recipient in standing)
    return campaign_page(
        request,
        member,
        "campaigns/awards/award.html",
        award=given,
        recipients=recipients,
        keepers=[recipient for recipient in standing if recipient.obstacle],
        warnings=giving.guide_line_warnings(member.campaign, given.dated) if stands_here else [],
        reversible=len(reversible),
        to_take_back=sum(recipient.kept for recipient in reversible),
    )


@post_action
def take_back(request: Request, slug: str, award_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        given = get_object_or_404(member.campaign.awards, pk=award_id)
        reason = cleaned_or_refused(ReasonForm(request.POST))["reason"]
        keepers = giving.take_back(given, by=request.user, reason=reason)
    add_to_log_line(request, detail=giving.summarise_award(given))
    but = f", except for {list_in_words([each.name for each in keepers])}" if keepers else ""
    messages.success(request, f"The award is reversed{but}.")
    return redirect("campaigns:award", slug, award_id)
