"""The review desk and its decisions."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaigns import decisions
from campaigns.access import reviewing, revision_of_characters, staff_of
from campaigns.desk import cards, queue
from campaigns.forms.review import APPROVE, DECLINE, VerdictForm
from campaigns.views.pages import campaign_page
from characters.comments import add_comment
from characters.forfeits import confirm_forfeit
from characters.forms import CommentForm
from characters.http import Request, action, cleaned, done, has_seen, nothing_new
from characters.loading import load_as_staff
from characters.saving import save


@login_required
@require_GET
def desk(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    revision = revision_of_characters(member)
    if has_seen(request, revision):
        return nothing_new()
    page = queue(member).get_page(request.GET.get("page"))
    shown = cards(member.campaign, load_as_staff(page.object_list, request.user))  # type: ignore[arg-type]
    return campaign_page(request, member, "desk", cards=shown, page=page, revision=revision)


@action
def decide_character(request: Request, pk: UUID) -> HttpResponse:
    with reviewing(pk, request.user) as (campaign, loaded):
        data = cleaned(VerdictForm(request.POST))
        if data["verdict"] == APPROVE:
            after = decisions.approve_character(loaded, data["version"], comment=data["text"])
            confirm_forfeit(loaded, after, request.POST)
        elif data["verdict"] == DECLINE:
            decisions.send_back(campaign, loaded, data["version"], comment=data["text"])
        else:
            text = cleaned(CommentForm(request.POST))["text"]
            add_comment(loaded, text, about=None, from_staff=True)
    return done()


@action
def set_aside(request: Request, pk: UUID) -> HttpResponse:
    """A player's comment that needs no answer."""
    with reviewing(pk, request.user) as (_, loaded):
        save(loaded, has_question=False)
    return done()
