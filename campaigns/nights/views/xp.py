"""Awarding a game's XP to those who are checked in, and the preview that ends every such award."""

from collections.abc import Callable, Mapping, Sequence
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns.access import staff_of
from campaigns.awards.giving import summarise_award, usual_award
from campaigns.awards.paging import CastPage, is_turning_page, with_other_pages
from campaigns.cast import list_cast
from campaigns.long_work import continue_as_staff_job, save_if_still_valid
from campaigns.models import Award, Member
from campaigns.models.nights import GameNight
from campaigns.nights import awarding
from campaigns.nights.forms import GameAwardForm, GameXpForm
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.team.recording import add_to_log_line
from characters.http import Request, first_error
from characters.jobs.long_requests import takes_long
from characters.sending.receipts import outside_the_transaction

NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed", "previewed", "again")


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def award_attendance(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    came = game.checked_in_ids()
    awarded = awarding.awarded_so_far(game)
    campaign, sent = member.campaign, with_other_pages(request.POST)
    is_sent = bool(sent) and not is_turning_page(sent)
    # Once sent, a form keeps those awarded since, so that its preview can say so.
    listed = came if is_sent else came - awarded.keys()
    form = GameXpForm(
        sent if is_sent else None,
        present=[line for line in list_cast(campaign) if line.id in listed and line.is_in_play],
        unit=campaign.engine.xp_unit,
        initial={"attendance": usual_award(campaign), **sent.dict()},
    )
    if form.is_valid() and (page := preview_or_award(request, member, game, form, form.amounts)):
        return page
    first_wrong = next((form.lines[name] for name in form.errors if name in form.lines), None)
    cast = CastPage(campaign, list(form.lines.values()), sent, showing=first_wrong)
    cast.carry((line.id, name, sent.get(name, "")) for name, line in form.lines.items())
    bonuses = {line.id: name for name, line in form.lines.items()}
    standing = game.attendance_awards.standing().filter(entry__one_time_key=OuterRef("pk"))
    earlier = game.awards.select_related("author").annotate(stands=Exists(standing))
    context = {"game": game, "form": form, "awarded": len(awarded), "earlier": earlier}
    context["rows"] = [(n, cast.xp_held.get(n.id), form[bonuses[n.id]]) for n in cast.page]
    context["cast"] = cast
    context["why_too_early"] = awarding.why_too_early(game)
    return campaign_page(request, member, "campaigns/nights/xp.html", **context)


def preview_or_award(
    request: Request,
    member: Member,
    game: GameNight,
    form: forms.Form,
    amounts: Mapping[UUID, int],
    remarks: Sequence[str] = (),
    reason: str = "",
    *,
    also_save: Callable[[], None] = lambda: None,
) -> HttpResponse | None:
    """The preview sends the form's data back to the same address, to confirm or to change.

    Returns None to show the form again: staff asked to change it, or it now has an error.
    """
    if "change" in request.POST:
        return None
    is_long = takes_long(member.campaign.characters.filter(pk__in=amounts))
    if is_long and (job := continue_as_staff_job(request, member, "Working out an award")):
        return job
    preview = GameAwardForm(request.POST, game=game, amounts=amounts, by=request.user)

    def save() -> HttpResponse:
        also_save()
        return _redirect_to_result(request, game, preview.save(reason=reason))

    if response := save_if_still_valid(request, member, preview, save):
        return response
    if not preview.asking:
        form.add_error(None, first_error(preview))
        return None
    return campaign_page(
        request,
        member,
        "campaigns/nights/preview.html",
        game=game,
        form=preview,
        plan=preview.plan,
        again=preview.cleaned_data["again"],
        remarks=remarks,
        is_repeated=preview.is_confirming,
        carried=[*_fields_to_resend(request), ("previewed", "true")],
    )


def _fields_to_resend(request: Request) -> list[tuple[str, str]]:
    sent = ((name, value) for name, values in request.POST.lists() for value in values)
    return [(name, value) for name, value in sent if name not in NOT_CARRIED]


def _redirect_to_result(request: Request, game: GameNight, given: Award | None) -> HttpResponse:
    slug = game.campaign.slug
    if given is None:
        messages.success(request, "They all had this game's award already. Nothing changed.")
        return redirect("campaigns:game_xp", slug, game.pk)
    add_to_log_line(request, detail=summarise_award(given))
    messages.success(request, "Awarded.")
    return redirect("campaigns:award", slug, given.pk)
