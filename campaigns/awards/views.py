from collections.abc import Iterable, Sequence
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.awards import giving
from campaigns.awards.forms import GroupAwardForm
from campaigns.awards.paging import ON_A_PAGE, CastPage, is_turning_page, with_other_pages
from campaigns.cast import CastLine, list_cast
from campaigns.in_play import played_ids
from campaigns.long_work import continue_as_staff_job, save_if_still_valid
from campaigns.models import Member
from campaigns.models.nights import GameNight
from campaigns.nights.views.xp import preview_or_award
from campaigns.pages import campaign_page
from campaigns.roster.selection import selected_ids
from campaigns.team.recording import add_to_log_line
from characters.forms import ReasonForm
from characters.http import Request, cleaned_or_refused, post_action
from characters.jobs.long_requests import takes_long
from characters.models import Character
from characters.sending.receipts import outside_the_transaction, run_once
from rulesapp.text.names import first_few_in_words

AWARDS_ON_A_PAGE = 15
RECIPIENTS_ON_A_PAGE = 20


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def award_xp(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign, sent = member.campaign, with_other_pages(request.POST)
    everyone = list_cast(campaign)
    named = set(sent.getlist("characters") if sent else selected_ids(request))
    ticked = {line.id for line in everyone if str(line.id) in named}
    if not sent or is_turning_page(sent):
        initial = {"amount": giving.usual_award(campaign), **sent.dict()}
        form = GroupAwardForm(None, member=member, initial=initial)
    else:
        form = GroupAwardForm(sent, member=member)
        if response := _give_or_preview(request, member, form, ticked):
            return response
    came = form.likely_game.checked_in_ids() if form.likely_game else set()
    groups = {"came": came, "playing": played_ids(campaign), "nobody": set()}
    ticked = groups.get(sent.get("tick", ""), ticked)
    earlier = Paginator(campaign.awards.select_related("author"), AWARDS_ON_A_PAGE)
    return campaign_page(
        request,
        member,
        "campaigns/awards/award_xp.html",
        form=form,
        earlier=earlier.get_page(request.GET.get("page")),
        **groups,
        **_list_context(member, everyone, ticked, sent),
    )


def _list_context(
    member: Member, everyone: Sequence[CastLine], ticked: set[UUID], sent: QueryDict
) -> dict[str, object]:
    lines = [line for line in everyone if line.is_in_play]
    if len(lines) <= ON_A_PAGE:  # A longer list keeps its order, or its pages would shift.
        lines.sort(key=lambda line: line.id not in ticked)
    cast = CastPage(member.campaign, lines, sent)
    elsewhere = [line for line in lines if line.id in ticked and line.id not in cast.ids]
    cast.carry((line.id, "characters", line.id) for line in elsewhere)
    return {
        "cast": cast,
        "rows": [(line, cast.xp_held.get(line.id)) for line in cast.page],
        "ticked": ticked,
        "ticked_elsewhere": elsewhere and first_few_in_words([line.name for line in elsewhere]),
        "not_earning": [
            line.name for line in everyone if line.id in ticked and not line.is_in_play
        ],
    }


def _give_or_preview(
    request: Request, member: Member, form: GroupAwardForm, ticked: set[UUID]
) -> HttpResponse | None:
    """Return None to show the form again."""
    is_long = "change" not in request.POST and takes_long(Character.objects.filter(pk__in=ticked))
    if is_long and (job := continue_as_staff_job(request, member, "Working out an award")):
        return job
    if not form.is_valid():
        return None
    data = form.cleaned_data
    if game := data["game"]:
        remarks = _remarks_on_absentees(game, data["characters"])
        return preview_or_award(request, member, game, form, form.amounts, remarks, data["reason"])
    return save_if_still_valid(request, member, form, partial(_give, request, form))


def _give(request: Request, form: GroupAwardForm) -> HttpResponse:
    given = form.save()
    add_to_log_line(request, detail=giving.summarise_award(given))
    messages.success(request, "Awarded.")
    return redirect("campaigns:award", form.member.campaign.slug, given.pk)


def _remarks_on_absentees(game: GameNight, characters: Iterable[Character]) -> list[str]:
    """If nobody at all is checked in, the door was not kept, and there is nothing to say."""
    came = game.checked_in_ids()
    absent = sorted(each.name for each in characters if each.pk not in came)
    if not came or not absent:
        return []
    names = first_few_in_words(absent, 20)
    return [f"Not checked in at this game: {names}. An award checks them in."]


@login_required
@require_GET
def show_award(request: Request, slug: str, award_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    given = get_object_or_404(member.campaign.awards, pk=award_id)
    had_it = Character.objects.filter(entries__one_time_key=given.pk)
    ids = had_it.order_by(Lower("name"), "pk").values_list("pk", flat=True)
    page = Paginator(ids, RECIPIENTS_ON_A_PAGE).get_page(request.GET.get("page"))
    recipients = giving.Recipients(given, by=request.user, among=list(page)).load()
    standing = [recipient for recipient in recipients if not recipient.is_reversed]
    reversible = [recipient for recipient in standing if not recipient.obstacle]
    stands_here = any(recipient.character for recipient in standing)
    return campaign_page(
        request,
        member,
        "campaigns/awards/award.html",
        award=given,
        page=page,
        may_stand=page.has_other_pages() and giving.still_stands(given),
        recipients=recipients,
        keepers=[recipient for recipient in standing if recipient.obstacle],
        warnings=giving.guide_line_warnings(member.campaign, given.dated) if stands_here else [],
        reversible=len(reversible),
        to_take_back=sum(recipient.kept for recipient in reversible),
    )


@outside_the_transaction
@post_action
def take_back(request: Request, slug: str, award_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    given = get_object_or_404(member.campaign.awards, pk=award_id)
    reason = cleaned_or_refused(ReasonForm(request.POST))["reason"]
    recipients = giving.Recipients(given, by=request.user)
    page = reverse("campaigns:award", args=[slug, award_id])
    if takes_long(recipients.characters) and (
        job := continue_as_staff_job(request, member, "Reversing an award", back_url=page)
    ):
        return job
    recipients.load()

    def reverse_it() -> HttpResponse:
        with changing_campaign(slug, request.user):
            keepers = [each.name for each in recipients.take_back(reason=reason)]
        add_to_log_line(request, detail=giving.summarise_award(given))
        but = f", except for {first_few_in_words(keepers, 20)}" if keepers else ""
        messages.success(request, f"The award is reversed{but}.")
        return redirect(page)

    return run_once(request, reverse_it)
