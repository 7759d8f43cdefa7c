"""The review desk and its decisions."""

from uuid import UUID, uuid4

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import editing_as_staff, revision_of_characters, staff_of
from campaigns.pages import campaign_page
from campaigns.review import decisions
from campaigns.review.desk import desk_cards
from campaigns.review.forms import APPROVE, DECLINE, CharacterVerdictForm, RemarkForm, read_remarks
from campaigns.review.queue import desk_queue
from campaigns.review.taking import answering_character
from characters.comments.threads import add_comment, set_questions_aside
from characters.forms import CommentForm
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)
from characters.loading import load_as_staff
from characters.saving import bump_revision

# More would only slow the page, since each decision brings up the next.
CARDS_SHOWN = 8


@login_required
@require_GET
def show_desk(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    revision = revision_of_characters(member)
    if has_seen(request, revision):
        return nothing_new()
    waiting = member.campaign.characters.filter(pk__in=list(desk_queue(member)))
    oldest_first = waiting.order_by(F("waiting_since").asc(nulls_first=True), "pk")
    page = Paginator(oldest_first, CARDS_SHOWN).get_page(request.GET.get("page"))
    shown = desk_cards(member.campaign, load_as_staff(page.object_list, request.user))  # type: ignore[arg-type]
    return campaign_page(
        request, member, "campaigns/review/desk.html", cards=shown, page=page, revision=revision
    )


@post_action
def decide_character(request: Request, pk: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, loaded):
        data = cleaned_or_refused(CharacterVerdictForm(request.POST, loaded=loaded))
        remarks = read_remarks(request.POST)
        verdict, version, text = data["verdict"], data["version"], data["text"]
        if verdict == APPROVE:
            after = decisions.approve_character(loaded, version, comment=text)
            decisions.save_remarks(after, remarks)
        elif verdict == DECLINE:
            decisions.send_back(loaded, version, comment=text, remarks=remarks)
        else:
            after = decisions.save_remarks(loaded, remarks)
            if text or not any(remark.text for remark in remarks.values()):
                cleaned_or_refused(CommentForm(request.POST))
                add_comment(after, text, about=None, from_staff=True)
    return saved_response()


@post_action
def dismiss_questions(request: Request, pk: UUID) -> HttpResponse:
    """Mark what the player wrote as needing no answer. Anything that staff typed is still sent."""
    with answering_character(request, pk) as (_, loaded):
        after = decisions.save_remarks(loaded, read_remarks(request.POST))
        if text := cleaned_or_refused(RemarkForm(request.POST))["text"]:
            after = add_comment(after, text, about=None, from_staff=True)
        set_questions_aside(after)
    return saved_response()


@post_action
def move_notices_to_notes(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (campaign, loaded):
        for notice in loaded.character.staff_notices.filter(ruleset=campaign.ruleset_id):
            campaign.staff_notes.create(
                pk=uuid4(), character=loaded.character, author=request.user, text=notice.text
            )
            notice.delete()
        bump_revision(loaded, staff_only=True)
    return saved_response()
