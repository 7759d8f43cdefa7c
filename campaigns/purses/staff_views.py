"""Staff pay, fine and reverse, pause income, and decide on weapons and armor."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, reviewing_character, staff_of
from campaigns.cast import CastLine, list_cast
from campaigns.models import Member
from campaigns.news.telling import tell_players
from campaigns.pages import campaign_page
from campaigns.purses import approval, dealings, income
from campaigns.purses.forms import StaffPaymentForm
from campaigns.purses.staff_changes import Payment, pay_and_fine
from campaigns.review.forms import VerdictForm
from campaigns.review.taking import answering_character
from campaigns.roster.selection import selected_ids
from campaigns.team.recording import add_to_log_line
from characters.http import (
    Request,
    cleaned_or_refused,
    outcome_html,
    post_action,
    saved_response,
    search_text,
    valid_form,
)
from characters.lifecycle.changes import require_unfrozen
from characters.purse.ledger import has_purse
from rulesapp.engine.money import SIGNS, money_in_words
from rulesapp.text.name_search import find_by_name

NAMES_ON_A_PAGE = 18


@login_required
@require_GET
def show_money(request: Request, slug: str) -> HttpResponse:
    member = _with_purses(staff_of(slug, request.user))
    campaign, sought = member.campaign, search_text(request, "name")
    cast, wanted = list_cast(campaign, campaign.approved_characters), set(selected_ids(request))
    ticked = [line for line in cast if str(line.id) in wanted]
    others = find_by_name([it for it in cast if str(it.id) not in wanted], sought, CastLine.names)
    return campaign_page(
        request,
        member,
        "campaigns/purses/money.html",
        form=StaffPaymentForm(None, member=member),
        sought=sought,
        ticked=ticked,
        left_out=len(wanted) - len(ticked),
        page=Paginator(others, NAMES_ON_A_PAGE).get_page(request.GET.get("page")),
        payday=income.next_payday(campaign),
    )


@post_action
def pay_or_fine(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        form = valid_form(StaffPaymentForm(request.POST, member=_with_purses(member)))
        many, why = form.recipients, form.cleaned_data["note"]
        pay_and_fine([Payment(each.pk, form.change, why) for each in many])
        verb, sum_ = "paid" if form.change > 0 else "fined", money_in_words(abs(form.change))
        staff = f"The {member.campaign.engine.staff_title}s"
        tell_players(dealings.money_tiding(c, f"{staff} {verb} {c.name} {sum_}", why) for c in many)
    whom = f"{many[0].name} {sum_}" if len(many) == 1 else f"{len(many):,} characters {sum_} each"
    add_to_log_line(request, detail=f"{whom}: {why}")
    return saved_response(outcome_html(f"You {verb} {whom}."))


@post_action
def pause_income(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        income.set_paused(_with_purses(member).campaign, paused="resume" not in request.POST)
    return redirect("campaigns:money", slug)


@post_action
def reverse_mark(request: Request, pk: UUID, mark_id: UUID) -> HttpResponse:
    with reviewing_character(pk, request.user) as (campaign, loaded):
        require_unfrozen(loaded)
        mark = get_object_or_404(loaded.character.marks, pk=mark_id, kind__in=SIGNS)
        dealings.reverse_mark(campaign, loaded, mark, into_debt="into_debt" in request.POST)
    add_to_log_line(request, detail=money_in_words(mark.amount))
    return saved_response()


@post_action
def decide_kit_item(request: Request, pk: UUID, item_id: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, loaded):
        approval.decide(loaded, item_id, **cleaned_or_refused(VerdictForm(request.POST)))
    return saved_response()


def _with_purses(member: Member) -> Member:
    if not has_purse(member.campaign.ruleset):
        raise Http404
    return member
