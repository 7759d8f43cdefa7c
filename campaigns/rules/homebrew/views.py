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
from campaigns.rules.homebrew.forms import (
    ApprovalForm,
    HomebrewForm,
    HomebrewForms,
    approvable_kinds,
)
from campaigns.rules.homebrew.overlay import with_fields, without_entry
from campaigns.rules.preview import Proposal
from campaigns.rules.proposing import preview_or_apply
from characters.http import Request, search_text
from characters.sending.receipts import outside_the_transaction
from rulesapp.catalogue.entries import NamedEntries, is_added
from rulesapp.catalogue.spec import Named
from rulesapp.engine.problems import Refused
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew, homebrew_kinds
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.search import search_entries

MOST_FOUND = 20


class Listed(NamedTuple):
    entry: Named
    marks: list[str]


@login_required
@require_GET
def list_homebrew(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    catalogue, query = _catalogue_of(member), search_text(request, "q")
    entries = [entry for entry in catalogue.entries if entry.kind in homebrew_kinds(catalogue)]
    found = search_entries(entries, query) if query else []
    return campaign_page(
        request,
        member,
        "campaigns/rules/homebrew/overview.html",
        adders=[(slug, f.title, f.example) for slug, f in _homebrew_forms(member).adders.items()],
        has_approval=bool(approvable_kinds(catalogue)),
        query=query,
        found=[_with_labels(catalogue, entry) for entry in found[:MOST_FOUND]],
        more=max(0, len(found) - MOST_FOUND),
        own=[each for entry in entries if (each := _with_labels(catalogue, entry)).marks],
    )


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def add_entry(request: Request, slug: str, what: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    if not (adder := _homebrew_forms(member).adders.get(what)):
        raise Http404
    form = adder(request.POST or None, catalogue=_catalogue_of(member))
    return _show_preview_or_apply(request, member, form, "entry")


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def edit_entry(request: Request, slug: str, kind: str, key: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    catalogue = _catalogue_of(member)
    entry = _get_entry(catalogue, kind, key)
    editor = _homebrew_forms(member).editor_for(entry)
    form = editor(request.POST or None, catalogue=catalogue, entry=entry)
    return _show_preview_or_apply(
        request, member, form, "entry", listed=_with_labels(catalogue, entry)
    )


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def edit_approval(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    form = ApprovalForm(request.POST or None, catalogue=_catalogue_of(member))
    if not form.visible_fields():
        raise Http404
    return _show_preview_or_apply(request, member, form, "approval")


@outside_the_transaction
@login_required
@require_POST
def set_standing(request: Request, slug: str, kind: str, key: str) -> HttpResponse:
    """Withdraw, restore, reset or delete."""
    member = staff_of(slug, request.user)
    catalogue = _catalogue_of(member)
    if "confirmed" in request.POST and key not in catalogue.by_kind.get(kind, {}):
        return redirect("campaigns:homebrew", slug)  # a deletion, sent twice
    entry = _get_entry(catalogue, kind, key)
    try:
        proposal = _availability_proposal(catalogue, entry, request.POST.get("to", ""))
        if page := preview_or_apply(request, member, proposal):
            return page
    except HomebrewError as error:
        messages.error(request, error.in_brief)
    except Refused as refused:
        messages.error(request, str(refused))
    return redirect("campaigns:homebrew_entry", slug, kind, key)


def _availability_proposal(catalogue: NamedEntries, entry: Named, wanted: str) -> Proposal:
    if wanted == "gone":
        verb, homebrew = "Deleted" if is_added(entry) else "Reset", without_entry(catalogue, entry)
    elif verb := {"withdrawn": "Withdrew", "offered": "Restored"}.get(wanted, ""):
        fields = {"withdrawn": wanted == "withdrawn"}
        homebrew = with_fields(catalogue.homebrew, entry.kind, entry.key, fields)
    else:
        raise Refused("invalid", "Use one of the buttons at the foot of the page.")
    title = f"{verb} the {entry.noun} {entry.name}"
    return Proposal(homebrew=checked_homebrew(catalogue, homebrew), title=title)


def _show_preview_or_apply(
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


def _catalogue_of(member: Member) -> NamedEntries:
    return rulebook_for(member.campaign.ruleset).catalogue


def _homebrew_forms(member: Member) -> HomebrewForms:
    return campaign_games()[member.campaign.ruleset.game].homebrew_forms


def _get_entry(catalogue: NamedEntries, kind: str, key: str) -> Named:
    if kind not in homebrew_kinds(catalogue) or key not in catalogue.by_kind[kind]:
        raise Http404
    return catalogue.by_kind[kind][key]


def _with_labels(catalogue: NamedEntries, entry: Named) -> Listed:
    return Listed(entry, list(_entry_labels(catalogue, entry)))


def _entry_labels(catalogue: NamedEntries, entry: Named) -> Iterator[str]:
    if is_added(entry):
        yield "added"
    elif set(catalogue.homebrew.get(entry.kind, {}).get(entry.key, ())) - {"withdrawn"}:
        yield "changed"
    if entry.withdrawn:
        yield "withdrawn"
