from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import staff_of
from campaigns.games import campaign_games
from campaigns.models import Member
from campaigns.pages import campaign_page
from campaigns.rules.homebrew.forms import ApprovalForm, HomebrewForm, approvable_kinds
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


@login_required
@require_GET
def list_homebrew(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    catalogue, query = _catalogue_of(member), search_text(request, "q")
    entries = [entry for entry in catalogue.entries if entry.kind in homebrew_kinds(catalogue)]
    found = search_entries(entries, query) if query else []
    add_forms = campaign_games()[member.campaign.ruleset.game].homebrew_add_forms
    return campaign_page(
        request,
        member,
        "campaigns/rules/homebrew/overview.html",
        adders=[(what, form.title, form.example) for what, form in add_forms.items()],
        has_approval=bool(approvable_kinds(catalogue)),
        query=query,
        found=[(entry, _status_labels(catalogue, entry)) for entry in found[:MOST_FOUND]],
        more=max(0, len(found) - MOST_FOUND),
        own=[(entry, labels) for entry in entries if (labels := _status_labels(catalogue, entry))],
    )


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def add_entry(request: Request, slug: str, what: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    add_forms = campaign_games()[member.campaign.ruleset.game].homebrew_add_forms
    if what not in add_forms:
        raise Http404
    form = add_forms[what](request.POST or None, catalogue=_catalogue_of(member))
    return _form_or_preview(request, member, form, "entry")


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def edit_entry(request: Request, slug: str, kind: str, key: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    catalogue = _catalogue_of(member)
    entry = _get_entry(catalogue, kind, key)
    form_class = campaign_games()[member.campaign.ruleset.game].homebrew_edit_form(entry)
    form = form_class(request.POST or None, catalogue=catalogue, entry=entry)
    labels = _status_labels(catalogue, entry)
    return _form_or_preview(request, member, form, "entry", entry=entry, labels=labels)


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def edit_approval(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    form = ApprovalForm(request.POST or None, catalogue=_catalogue_of(member))
    if not form.visible_fields():
        raise Http404
    return _form_or_preview(request, member, form, "approval")


@outside_the_transaction
@login_required
@require_POST
def set_status(request: Request, slug: str, kind: str, key: str) -> HttpResponse:
    """Withdraw, restore, reset or delete."""
    member = staff_of(slug, request.user)
    catalogue = _catalogue_of(member)
    if "confirmed" in request.POST and key not in catalogue.by_kind.get(kind, {}):
        return redirect("campaigns:homebrew", slug)  # A deletion was sent twice.
    entry = _get_entry(catalogue, kind, key)
    try:
        proposal = _status_proposal(catalogue, entry, request.POST.get("to", ""))
        if page := preview_or_apply(request, member, proposal):
            return page
    except HomebrewError as error:
        messages.error(request, error.in_brief)
    except Refused as refused:
        messages.error(request, str(refused))
    return redirect("campaigns:homebrew_entry", slug, kind, key)


def _status_proposal(catalogue: NamedEntries, entry: Named, wanted: str) -> Proposal:
    if wanted == "gone":
        verb, homebrew = "Deleted" if is_added(entry) else "Reset", without_entry(catalogue, entry)
    elif verb := {"withdrawn": "Withdrew", "offered": "Restored"}.get(wanted, ""):
        fields = {"withdrawn": wanted == "withdrawn"}
        homebrew = with_fields(catalogue.homebrew, entry.kind, entry.key, fields)
    else:
        raise Refused("invalid", "Use one of the buttons at the foot of the page.")
    title = f"{verb} the {entry.noun} {entry.name}"
    return Proposal(homebrew=checked_homebrew(catalogue, homebrew), title=title)


def _form_or_preview(
    request: Request, member: Member, form: HomebrewForm, template: str, **context: object
) -> HttpResponse:
    if request.htmx:  # The open form asks for its effects in words, as they are edited.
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


def _get_entry(catalogue: NamedEntries, kind: str, key: str) -> Named:
    if kind not in homebrew_kinds(catalogue) or key not in catalogue.by_kind[kind]:
        raise Http404
    return catalogue.by_kind[kind][key]


def _status_labels(catalogue: NamedEntries, entry: Named) -> list[str]:
    labels = []
    if is_added(entry):
        labels.append("added")
    elif set(catalogue.homebrew.get(entry.kind, {}).get(entry.key, ())) - {"withdrawn"}:
        labels.append("changed")
    return [*labels, "withdrawn"] if entry.withdrawn else labels
