"""Awarding a game's XP to those who are checked in, and the preview that ends every such award."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.awards.giving import summarise_award, usual_award
from campaigns.models import Award, Member
from campaigns.models.nights import GameNight
from campaigns.nights import awarding
from campaigns.nights.forms import GameAwardForm, GameXpForm
from campaigns.nights.views.schedule import game_of
from campaigns.pages import campaign_page
from campaigns.roster.lines import roster_lines
from campaigns.team.recording import add_to_log_line
from characters.http import Request, first_error
from rulesapp.engine.problems import Refused

NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed", "previewed", "again")


@login_required
@require_http_methods(["GET", "POST"])
def award_attendance(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    came = game.checked_in_ids()
    awarded = awarding.awarded_so_far(game)
    # Once sent, a form keeps those awarded since, so that its preview can say so.
    listed = came if request.POST else came - awarded.keys()
    lines = [line for line in roster_lines(member) if not line.loaded.why_frozen]
    form = GameXpForm(
        request.POST or None,
        present=[line for line in lines if line.loaded.character.pk in listed],
        usual=usual_award(member.campaign),
        unit=member.campaign.engine.xp_unit,
    )
    if form.is_valid() and (page := preview_or_award(request, member, game, form, form.amounts)):
        return page
    standing = game.attendance_awards.standing().filter(entry__one_time_key=OuterRef("pk"))
    earlier = game.awards.select_related("author").annotate(stands=Exists(standing))
    context = {"game": game, "form": form, "awarded": len(awarded), "earlier": earlier}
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
) -> HttpResponse | None:
    """The preview sends the form's data back to the same address, to confirm or to change.

    Returns None to show the form again: staff asked to change it, or it now has an error.
    """
    if "change" in request.POST:
        return None
    slug, user = member.campaign.slug, request.user
    preview = GameAwardForm(request.POST, game=game, amounts=amounts, by=user)
    try:
        # A first look saves nothing, so it keeps nobody else waiting.
        with changing_campaign(slug, user) if preview.is_confirming else nullcontext():
            if preview.is_valid():
                return _redirect_to_result(request, game, preview.save(reason=reason))
    except Refused as refused:
        preview.add_error(None, str(refused))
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
        carried=[*_fields_to_resend(form), ("previewed", "true")],
    )


def _fields_to_resend(form: forms.Form) -> Iterator[tuple[str, object]]:
    data = form.data
    for name in data:
        if name not in NOT_CARRIED:
            values = data.getlist(name) if isinstance(data, QueryDict) else [data[name]]
            yield from ((name, value) for value in values)


def _redirect_to_result(request: Request, game: GameNight, given: Award | None) -> HttpResponse:
    slug = game.campaign.slug
    if given is None:
        messages.success(request, "They all had this game's award already. Nothing changed.")
        return redirect("campaigns:game_xp", slug, game.pk)
    add_to_log_line(request, detail=summarise_award(given))
    messages.success(request, "Awarded.")
    return redirect("campaigns:award", slug, given.pk)
