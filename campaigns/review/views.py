"""The review desk and its decisions."""

from typing import NamedTuple
from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_GET

from campaigns.access import editing_as_staff, revision_of_characters, staff_of, viewers_membership
from campaigns.notes.records import add_notes
from campaigns.pages import campaign_page
from campaigns.review import decisions, taking
from campaigns.review.desk import desk_cards, next_to_answer
from campaigns.review.forms import APPROVE, DECLINE, CharacterVerdictForm, RemarkForm, read_remarks
from campaigns.review.queue import KINDS, Waiting, desk_queue
from campaigns.review.taking import answering_character
from characters.comments.threads import answer_questions, set_questions_aside
from characters.forms import CommentForm
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)
from characters.lifecycle.changes import require_staff
from characters.loading import get_access, load_as_staff
from characters.saving import bump_revision

# More would only lengthen the page, since each decision brings up the next.
CARDS_SHOWN = 6


@login_required
@require_GET
def show_desk(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    taken = taking.taken_characters(member)
    revision = taking.revision_with_takes(revision_of_characters(member), taken)
    if has_seen(request, revision):
        return nothing_new()
    queue, chosen = desk_queue(member), request.GET.get("kind", "")
    filters = _desk_filters(queue, taken)
    shown = next((each for each in filters if each.key == chosen), filters[0])
    page = Paginator(shown.ids, CARDS_SHOWN).get_page(request.GET.get("page"))
    loaded = load_as_staff(member.campaign.characters.filter(pk__in=page), request.user)
    loaded.sort(key=lambda each: page.index(each.character.pk))
    cards = desk_cards(member.campaign, loaded, queue, taken)
    return campaign_page(
        request,
        member,
        "campaigns/review/desk.html",
        cards=cards,
        next_card=next_to_answer(cards),
        filters=[each for each in filters if each.ids or each is shown],
        shown=shown,
        address=QueryDict(urlencode({"kind": shown.key} if shown.key else {})),
        page=page,
        revision=revision,
    )


class DeskFilter(NamedTuple):
    key: str
    label: str
    ids: list[UUID]


def _desk_filters(queue: dict[UUID, Waiting], taken: dict[UUID, taking.Taken]) -> list[DeskFilter]:
    by_kind = (
        DeskFilter(kind.key, kind.plural, [pk for pk in queue if kind in queue[pk].kinds])
        for kind in KINDS
    )
    mine = [pk for pk in queue if pk in taken and taken[pk].by_viewer]
    return [DeskFilter("", "All", list(queue)), *by_kind, DeskFilter("mine", "Yours", mine)]


@post_action
def take_or_let_go(request: Request, pk: UUID) -> HttpResponse:
    with editing_as_staff(pk, request.user) as (_, loaded):
        member = viewers_membership(loaded)
        if "let_go" in request.POST:
            taking.let_go(member, loaded.character)
        else:
            taking.take(member, loaded.character, over_from=request.POST.get("over_from", ""))
    return saved_response()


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
                answer_questions(after, text)
    return saved_response()


@post_action
def dismiss_questions(request: Request, pk: UUID) -> HttpResponse:
    """Mark what the player wrote as needing no answer. Anything that staff typed is still sent."""
    with answering_character(request, pk) as (_, loaded):
        after = decisions.save_remarks(loaded, read_remarks(request.POST))
        if text := cleaned_or_refused(RemarkForm(request.POST))["text"]:
            after = answer_questions(after, text)
        set_questions_aside(after)
    return saved_response()


@post_action
def move_notices_to_notes(request: Request, pk: UUID) -> HttpResponse:
    require_staff(get_access(pk, request.user))
    with answering_character(request, pk) as (campaign, loaded):
        for notice in loaded.character.staff_notices.filter(ruleset=campaign.ruleset_id):
            add_notes(campaign, [(loaded.character, notice.text)], by=request.user)
            notice.delete()
        bump_revision(loaded, staff_only=True)
    return saved_response()
