"""Awarding a game's XP from a sign-in list: read it, check how it is read, preview, confirm."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.access import staff_of
from campaigns.long_work import continue_as_staff_job
from campaigns.models import Member
from campaigns.models.nights import GameNight
from campaigns.nights.signin.purpose import SignInList
from campaigns.nights.signin.tally import tally_list
from campaigns.nights.views.schedule import game_of
from campaigns.nights.views.xp import preview_or_award
from campaigns.pages import campaign_page
from campaigns.tables.forms import MappingForm, SourceForm
from campaigns.tables.sizes import has_much_text, is_large_upload
from characters.http import Request
from characters.sending.receipts import outside_the_transaction

READING = "A sign-in list"


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def upload_list(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    purpose = SignInList(game)
    if "tabs" in request.POST:
        return _settle_or_award(request, member, game, purpose, request.POST.dict())
    if is_large_upload(request) and (job := continue_as_staff_job(request, member, READING)):
        return job
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    source = SourceForm(*sent, purpose=purpose)
    if source.is_valid():
        return _settle_or_award(request, member, game, purpose, source.mapping_data)
    return campaign_page(request, member, "campaigns/nights/upload.html", game=game, form=source)


def _settle_or_award(
    request: Request, member: Member, game: GameNight, purpose: SignInList, data: dict[str, str]
) -> HttpResponse:
    form = MappingForm(data, purpose=purpose)
    if not form.is_valid():
        source = SourceForm(purpose=purpose)
        return campaign_page(
            request, member, "campaigns/nights/upload.html", game=game, form=source, garbled=True
        )
    is_long = has_much_text(form.cleaned_data["tabs"])
    if is_long and (job := continue_as_staff_job(request, member, READING)):
        return job
    tally = tally_list(purpose, form.mapping) if form.mapping else None
    if form.was_shown and form.mapping and tally and tally.is_settled:
        response = preview_or_award(
            request,
            member,
            game,
            form,
            tally.amounts,
            tally.remarks,
            also_save=form.mapping.remember,
        )
        if response:
            return response
    everyone = purpose.directory.labels_by_id(purpose.directory.in_play.values())
    context = {"game": game, "form": form, "tally": tally, "everyone": everyone}
    return campaign_page(request, member, "campaigns/nights/settle.html", **context)
