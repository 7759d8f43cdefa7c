"""The last step of every page that awards a game's XP: a preview, and its confirmation."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from campaigns.access import changing_campaign
from campaigns.models import Award, Member
from campaigns.models.nights import GameNight
from campaigns.nights.forms import GameAwardForm
from campaigns.pages import campaign_page
from characters.http import Request, first_error
from rulesapp.engine.problems import Refused

NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed", "previewed", "again")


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
    messages.success(request, "Awarded.")
    return redirect("campaigns:award", slug, given.pk)
