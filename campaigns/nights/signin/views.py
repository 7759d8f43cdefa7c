"""Awarding a game's XP from a sign-in list: read it, check how it is read, preview, confirm."""

from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from campaigns.access import staff_of
from campaigns.models import Member
from campaigns.models.nights import GameNight
from campaigns.nights.signin.forms import SignInForm
from campaigns.nights.signin.purpose import SignInList
from campaigns.nights.views.preview import preview_or_award
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.tables.forms import SourceForm
from characters.http import Request
from characters.sending.receipts import outside_the_transaction, run_once


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def upload_list(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    """Only the confirmation writes anything."""
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    purpose = SignInList(game)
    if "tabs" in request.POST:
        check = partial(
            _settle_or_award,
            request,
            member,
            game,
            SignInForm(request.POST.dict(), purpose=purpose),
        )
        return run_once(request, check) if "confirmed" in request.POST else check()
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    source = SourceForm(*sent, purpose=purpose)
    if source.is_valid():
        return _settle_or_award(
            request, member, game, SignInForm(source.for_mapping, purpose=purpose)
        )
    return campaign_page(request, member, "campaigns/nights/upload.html", game=game, form=source)


def _settle_or_award(
    request: Request, member: Member, game: GameNight, form: SignInForm
) -> HttpResponse:
    if not form.is_valid():
        source = SourceForm(purpose=form.purpose)
        return campaign_page(
            request, member, "campaigns/nights/upload.html", game=game, form=source, garbled=True
        )
    mapping, outcome = form.mapping, form.outcome
    if form.was_shown and mapping and outcome and outcome.is_settled:
        amounts, remarks = outcome.tally.amounts, outcome.remarks
        if response := preview_or_award(request, member, game, form, amounts, remarks=remarks):
            # Only an award leads to another page.
            if isinstance(response, HttpResponseRedirect):
                mapping.remember()
            return response
    return campaign_page(request, member, "campaigns/nights/settle.html", game=game, form=form)
