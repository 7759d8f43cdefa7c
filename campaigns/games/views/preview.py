"""The last step of every page that awards a game's XP: a preview, and its confirmation."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from uuid import UUID, uuid4, uuid5

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns import awards
from campaigns.access import changing
from campaigns.games import awarding
from campaigns.models import Member
from campaigns.models.games import Game
from campaigns.views.pages import campaign_page
from characters.http import Request
from rulesapp.problems import Refused

NOT_CARRIED = ("csrfmiddlewaretoken", "confirmed")


def preview_or_award(
    request: Request,
    member: Member,
    game: Game,
    form: forms.Form,
    amounts: Mapping[UUID, int],
    *,
    remarks: Sequence[str] = (),
) -> HttpResponse | None:
    """The preview sends the form's data back to the same address, to confirm or to change.

    Returns None to show the form again: staff asked to change it, or it now has an error.
    """
    if "change" in request.POST:
        return None
    try:
        if "confirmed" in request.POST:
            # If the award would now differ from what was shown, preview it again.
            with suppress(awards.Unconfirmed):
                return _award(request, member, game, amounts)
        plan = awarding.plan(game, amounts, by=request.user)
    except Refused as refused:
        form.add_error(None, str(refused))
        return None
    carried = {name: value for name, value in form.data.items() if name not in NOT_CARRIED}
    carried["preview"] = str(uuid4())
    context = {"game": game, "plan": plan, "remarks": remarks, "carried": carried.items()}
    return campaign_page(request, member, "games/preview", **context)


def _award(
    request: Request, member: Member, game: Game, amounts: Mapping[UUID, int]
) -> HttpResponse:
    slug, user = member.campaign.slug, request.user
    # A preview that is confirmed again, even after a reversal, is still the same award.
    key = uuid5(game.pk, repr((request.POST.get("preview") or uuid4(), sorted(amounts.items()))))
    with changing(slug, user):
        given = awarding.award_game(
            game, amounts, key=key, by=user, confirmed=request.POST["confirmed"]
        )
    if given is None:
        messages.success(request, "They all had this game's award already. Nothing changed.")
        return redirect("campaigns:game_xp", slug, game.pk)
    messages.success(request, "Awarded.")
    return redirect("campaigns:award", slug, given.pk)
