from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import staff_of
from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.pages import campaign_page
from campaigns.rules.homebrew.forms import ApprovalForm, Brewing, HomebrewForm, approvable
from campaigns.rules.homebrew.overlay import with_fields, without
from campaigns.rules.preview import Proposal
from campaigns.rules.proposing import preview_or_apply
from characters.http import Request, search_text
from characters.sending.receipts import outside_the_transaction
from rulesapp.catalogue.entries import NamedEntries, is_added
from rulesapp.catalogue.spec import Named
from rulesapp.engine.problems import Refused
from rulesapp.homebrew.checking import HomebrewError, brewable, checked_homebrew
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.search import search

MOST_FOUND = 20


class Listed(NamedTuple):
    entry: Named
    marks: list[str]


@login_required
@require_GET
def overview(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    catalogue, query = _catalogue(member), search_text(request, "q")
    entries = [entry for entry in catalogue.entries if entry.kind in brewable(catalogue)]
    found = search(entries, query) if query else []
    return campaign_page(
        request,
        member,
        "campaigns/rules/homebrew/overview.html",
        adders=[(slug, f.title, f.example) for slug, f in _brewing(member).adders.items()],
        has_approval=bool(approvable(catalogue)),
        query=query,
        found=[_listed(catalogue, entry) for entry in found[:MOST_FOUND]],
        more=max(0, len(found) - MOST_FOUND),
        own=[each for entry in entries if (each := _listed(catalogue, entry)).marks],
    )


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def add(request: Request, slug: str, what: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    if not (adder := _brewing(member).adders.get(what)):
        raise Http404
    form = adder(request.POST or None, catalogue=_catalogue(member))
    return _answer(request, member, form, "entry")


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def edit(request: Request, slug: str, kind: str, key: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    catalogue = _catalogue(member)
    entry = _entry(catalogue, kind, key)
    editor = _brewing(member).editor_for(entry)
    form = editor(request.POST or None, catalogue=catalogue, entry=entry)
    return _answer(request, member, form, "entry", listed=_listed(catalogue, entry))


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def approval(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    form = ApprovalForm(request.POST or None, catalogue=_catalogue(member))
    if not form.visible_fields():
        raise Http404
    return _answer(request, member, form, "approval")


@outside_the_transaction
@login_required
@require_POST
def set_standing(request: Request, slug: str, kind: str, key: str) -> HttpResponse:
    """Withdraw, restore, reset or delete."""
    member = staff_of(slug, request.user)
    catalogue = _catalogue(member)
    if "confirmed" in request.POST and key not in catalogue.by_kind.get(kind, {}):
        return redirect("campaigns:homebrew", slug)  # a deletion, sent twice
    entry = _entry(catalogue, kind, key)
    try:
        proposal = _standing(catalogue, entry, request.POST.get("to", ""))
        if page := preview_or_apply(request, member, proposal):
            return page
    except HomebrewError as error:
        messages.error(request, error.in_brief)
    except Refused as refused:
        messages.error(request, str(refused))
    return redirect("campaigns:homebrew_entry", slug, kind, key)


def _standing(catalogue: NamedEntries, entry: Named, wanted: str) -> Proposal:
    if wanted == "gone":
        verb, homebrew = "Deleted" if is_added(entry) else "Reset", without(catalogue, entry)
    elif verb := {"withdrawn": "Withdrew", "offered": "Restored"}.get(wanted, ""):
        fields = {"withdrawn": wanted == "withdrawn"}
        homebrew = with_fields(catalogue.homebrew, entry.kind, entry.key, fields)
    else:
        raise Refused("invalid", "Use one of the buttons at the foot of the page.")
    title = f"{verb} the {entry.noun} {entry.name}"
    return Proposal(homebrew=checked_homebrew(catalogue, homebrew), title=title)


def _answer(
    request: Request, member: Member, form: HomebrewForm, template: str, **context: object
) -> HttpResponse:
    if request.htmx:
        return render(request, "campaigns/rules/homebrew/_parts.html#all-words", {"form": form})
    try:
        if form.is_valid() and (page := preview_or_apply(request, member, form.proposal)):
            return page
    except Refused as refused:
        form.add_error(None, str(refused))
    return campaign_page(
        request, member, f"campaigns/rules/homebrew/{template}.html", form=form, **context
    )


def _catalogue(member: Member) -> NamedEntries:
    return rulebook_for(member.campaign.ruleset).catalogue


def _brewing(member: Member) -> Brewing:
    return campaign_games()[member.campaign.ruleset.game].homebrew_forms


def _entry(catalogue: NamedEntries, kind: str, key: str) -> Named:
    if kind not in brewable(catalogue) or key not in catalogue.by_kind[kind]:
        raise Http404
    return catalogue.by_kind[kind][key]


def _listed(catalogue: NamedEntries, entry: Named) -> Listed:
    return Listed(entry, list(_marks(catalogue, entry)))


def _marks(catalogue: NamedEntries, entry: Named) -> Iterator[str]:
    if is_added(entry):
        yield "added"
    elif set(catalogue.homebrew.get(entry.kind, {}).get(entry.key, ())) - {"withdrawn"}:
        yield "changed"
    if entry.withdrawn:
        yield "withdrawn"
