"""A character's purse, and giving to another."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.access import viewers_membership
from campaigns.models import Dossier, Listing
from campaigns.purses import dealings
from campaigns.purses.acquaintances import acquaintances_of
from campaigns.purses.forms import PaymentForm
from campaigns.purses.income import next_payday
from campaigns.slips.players import players_characters
from characters.correcting import may_correct
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    search_text,
)
from characters.kit.lines import item_numbers
from characters.kit.views import ITEMS_ON_A_PAGE
from characters.lifecycle.changes import require_keeper
from characters.links import public_link, qr_code
from characters.loading import LoadedCharacter, get_access, load_character, with_entries
from characters.models import State
from characters.play.records import revision_for
from characters.purse.ledger import balance_of, has_purse, is_in_play, wealth_of
from characters.purse.lines import ledger_lines
from characters.purse.months import months_to_take
from rulesapp.engine.money import money_in_words
from rulesapp.text.name_search import find_by_name

LINES_ON_A_PAGE = 15
NAMES_SHOWN = 6


@login_required
@require_GET
def show_purse(request: Request, pk: UUID) -> HttpResponse:
    """In a game with no purse, this is only for choosing whom to give an item."""
    viewer = get_access(pk, request.user)
    character, revision = viewer.character, revision_for(viewer)
    if has_seen(request, revision):
        return nothing_new()
    if not (has_purse(character.ruleset) or character.ruleset.reviewed):
        return redirect("characters:kit", pk)
    [loaded] = with_entries([viewer])
    context = _character_context(loaded) | {
        "revision": revision,
        "income": money_in_words(monthly) if (monthly := wealth_of(loaded).monthly) else "",
        "page": Paginator(ledger_lines(loaded), LINES_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    if character.ruleset.reviewed:
        context |= _campaign_context(request, loaded)
    else:
        context["months"] = months_to_take(character)
    return render(request, "campaigns/purses/purse.html", context)


def _campaign_context(request: Request, loaded: LoadedCharacter) -> dict[str, object]:
    character, campaign = loaded.character, viewers_membership(loaded).campaign
    context: dict[str, object] = {
        "campaign": campaign,
        "payday": next_payday(campaign),
        "earns": players_characters(campaign).contains(character),
        "may_correct": may_correct(loaded) and not loaded.why_frozen,
    }
    if not (loaded.is_keeper and is_in_play(character)):
        return context
    sought, known = search_text(request, "name"), acquaintances_of(campaign, loaded)
    found = find_by_name(known, sought, lambda each: each.names())
    link = public_link(request, reverse("campaign_character:check_paper", args=[character.pk]))
    return context | {
        "may_give": True,
        "sought": sought,
        "names": found[:NAMES_SHOWN],
        "more_names": len(found[NAMES_SHOWN:]),
        "is_listed": Dossier.get_or_unsaved(campaign, character).listing != Listing.HIDDEN,
        "qr": qr_code(link, title=f"The code for giving to {character.name}"),
    }


@login_required
@require_GET
def show_giving(request: Request, pk: UUID, other_id: UUID) -> HttpResponse:
    """It shows the other's name and nothing else, since its code may be all that the player has."""
    loaded = load_character(pk, request.user)
    cast = viewers_membership(loaded).campaign.characters.exclude(state=State.APPLYING)
    require_keeper(loaded)
    other = get_object_or_404(cast.exclude(pk=pk).only("name"), pk=other_id)
    rows = loaded.character.kit.order_by("-position")
    page = Paginator(rows, ITEMS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = _character_context(loaded) | {
        "other": other,
        "form": PaymentForm(),
        "page": page,
        "items": [(row, item_numbers(loaded.book, row.item)) for row in page],
    }
    return render(request, "campaigns/purses/give.html", context)


@post_action
def pay(request: Request, pk: UUID, other_id: UUID) -> HttpResponse:
    with dealings.dealing(pk, other_id, request.user) as (payer, payee):
        data = cleaned_or_refused(PaymentForm(request.POST))
        dealings.pay(payer, payee, data["amount"], data["note"])
    messages.success(request, f"You paid {payee.character.name} {money_in_words(data['amount'])}.")
    return redirect("campaign_character:purse", pk)


@post_action
def hand_over(request: Request, pk: UUID, other_id: UUID, item_id: UUID) -> HttpResponse:
    with dealings.dealing(pk, other_id, request.user) as (giver, receiver):
        name = dealings.hand_over(giver, receiver, item_id)
    messages.success(request, f"You gave {receiver.character.name} “{name}”.")
    return redirect("campaign_character:give", pk, other_id)


def _character_context(loaded: LoadedCharacter) -> dict[str, object]:
    character = loaded.character
    return {
        "loaded": loaded,
        "character": character,
        "has_purse": has_purse(character.ruleset),
        "in_play": is_in_play(character),
        "balance": money_in_words(balance_of(loaded)),
    }
