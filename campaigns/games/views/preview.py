"""The last step of every page that awards a game's XP: a preview, and its confirmation."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from campaigns import awards
from campaigns.access import changing
from campaigns.games import awarding
from campaigns.models import Member
from campaigns.models.games import Game
from campaigns.views.pages import campaign_page
from characters.http import Request
from rulesapp.problems import Refused

NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed", "again")


def preview_or_award(
    request: Request,
    member: Member,
    game: Game,
    form: forms.Form,
    amounts: Mapping[UUID, int],
    *,
    remarks: Sequence[str] = (),
    reason: str = "",
) -> HttpResponse | None:
    """The preview sends the form's data back to the same address, to confirm or to change.

    Returns None to show the form again: staff asked to change it, or it now has an error.
    """
    if "change" in request.POST:
        return None
    again = [pk for pk in amounts if str(pk) in request.POST.getlist("again")]
    try:
        if "confirmed" in request.POST:
            # If the award would now differ from what was shown, preview it again.
            with suppress(awards.Unconfirmed):
                return _award(request, member, game, amounts, again=again, reason=reason)
        plan = awarding.plan(game, amounts, by=request.user, again=again)
    except Refused as refused:
        form.add_error(None, str(refused))
        return None
    return campaign_page(
        request,
        member,
        "games/preview",
        game=game,
        plan=plan,
        again=again,
        remarks=remarks,
        is_repeated="confirmed" in request.POST,
        carried=list(_carried(form)),
    )


def _carried(form: forms.Form) -> Iterator[tuple[str, object]]:
    data = form.data
    for name in data:
        if name not in NOT_CARRIED:
            values = data.getlist(name) if isinstance(data, QueryDict) else [data[name]]
            yield from ((name, value) for value in values)


def _award(
    request: Request,
    member: Member,
    game: Game,
    amounts: Mapping[UUID, int],
    *,
    again: Sequence[UUID],
    reason: str,
) -> HttpResponse:
    slug, user = member.campaign.slug, request.user
    with changing(slug, user):
        given = awarding.award_game(
            game,
            amounts,
            by=user,
            confirmed=request.POST["confirmed"],
            again=again,
            reason=reason,
        )
    if given is None:
        messages.success(request, "They all had this game's award already. Nothing changed.")
        return redirect("campaigns:game_xp", slug, game.pk)
    messages.success(request, "Awarded.")
    return redirect("campaigns:award", slug, given.pk)
