"""The GM's table: the game day, and checks rolled unseen."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import editing_as_staff, revision_of_characters
from campaigns.pages import campaign_page
from campaigns.percentile import unseen
from campaigns.percentile.access import changing, staff_of
from campaigns.percentile.forms import UnseenForm
from campaigns.percentile.table import Table
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)
from characters.loading import load_as_staff
from characters.percentile.loading import own
from characters.percentile.play import days
from characters.percentile.play.forms import DayForm
from characters.play.game_days import campaign_day
from rulesapp.engine.problems import Refused
from rulesapp.percentile.terms import Difficulty, SkillRef


@login_required
@require_GET
def show_table(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    day = campaign_day(member.campaign.ruleset).number
    revision = f"{revision_of_characters(member)}-{day}"
    if has_seen(request, revision):
        return nothing_new()
    return campaign_page(
        request,
        member,
        "campaigns/percentile/table.html",
        table=Table(member),
        day=day,
        difficulties=list(Difficulty),
        revision=revision,
    )


@post_action
def move_day(request: Request, slug: str) -> HttpResponse:
    with changing(slug, request.user) as member:
        ruleset = member.campaign.ruleset
        days.move_to_day(
            campaign_day(ruleset), ruleset=ruleset, **cleaned_or_refused(DayForm(request.POST))
        )
    return saved_response()


@post_action
def roll_unseen(request: Request, slug: str) -> HttpResponse:
    with changing(slug, request.user) as member:
        form = UnseenForm(request.POST, member=member)
        data = cleaned_or_refused(form)
        many = list(map(own, load_as_staff(data["characters"], request.user, lock=True)))
        unseen.roll_for(many, SkillRef(data["skill"]), data["difficulty"])
    return saved_response()


@post_action
def settle_unseen(request: Request, pk: UUID, entry_id: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, found):
        loaded, discards = own(found), "discard" in request.POST
        if entry := next(
            (each for each in unseen.unrevealed_rolls(loaded) if each.id == entry_id), None
        ):
            (unseen.discard_roll if discards else unseen.reveal_roll)(loaded, entry)
        elif discards == bool(loaded.entry(entry_id)):
            fate = "revealed" if discards else "discarded"
            raise Refused("settled", f"That check has already been {fate}.")
    return saved_response()
