"""Moving a cast in: read the file, check its columns, settle what is in doubt, preview, save."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.access import changing_campaign, staff_of
from campaigns.importing import saving
from campaigns.importing.guessing import AN_ATTRIBUTE, UNKNOWN_TRAIT
from campaigns.importing.layouts.tabs import SHAPES
from campaigns.importing.plan import Plan, cast_list_of
from campaigns.importing.text.labels import Field
from campaigns.importing.text.questions import AS_NOTE
from campaigns.long_work import continue_as_staff_job
from campaigns.models import Member
from campaigns.models.importing import Import
from campaigns.pages import campaign_page
from campaigns.tables.forms import SourceForm, TabsForm
from campaigns.tables.mapping import MappedColumn
from campaigns.tables.sizes import has_much_text, is_large_upload
from campaigns.tables.tabs import Unreadable
from campaigns.team.recording import add_to_log_line
from characters.forms import fingerprint
from characters.holding import Holding, holding_characters
from characters.http import Request
from characters.jobs.long_requests import takes_long
from characters.sending.receipts import BEFORE_COMMIT, outside_the_transaction, run_once
from rulesapp.engine.problems import Refused
from rulesapp.text.phrasing import count_in_words

COLUMNS, DOUBTS, PREVIEW = "columns", "doubts", "preview"
TITLE = "An import"
QUESTIONS_ON_A_PAGE = 40
EARLIER_IMPORTS = 10
OUTDATED = "The campaign has changed since the preview, so nothing is saved. Look again."


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def import_cast(request: Request, slug: str) -> HttpResponse:
    """The cells and the answers travel with the page. Only the confirmation writes anything."""
    member = staff_of(slug, request.user)
    is_upload = request.method == "POST" and "tabs" not in request.POST
    if is_large_upload(request) and (job := continue_as_staff_job(request, member, TITLE)):
        return job
    sent = (request.POST, request.FILES) if is_upload else ()
    source = SourceForm(*sent, purpose=cast_list_of(member.campaign))
    fault = ""
    if source.is_valid() or "tabs" in request.POST:
        answers = source.mapping_data if is_upload else request.POST.dict()
        form = TabsForm(answers)
        try:
            if not form.is_valid():
                raise Unreadable("That page was damaged on its way here. Upload the file again.")
            tabs = form.cleaned_data["tabs"]
            if has_much_text(tabs) and (job := continue_as_staff_job(request, member, TITLE)):
                return job
            plan = Plan(member.campaign, tabs, answers)
            if plan.tabs.records or not is_upload:
                return _next_step(request, member, plan)
            fault = plan.fault
        except Unreadable as unreadable:
            fault = str(unreadable)
    earlier = member.campaign.imports.annotate(size=Count("rows")).filter(size__gt=0)
    context = {
        "form": source,
        "fault": fault,
        "earlier": earlier.order_by("-made_at")[:EARLIER_IMPORTS],
    }
    return campaign_page(request, member, "campaigns/importing/upload.html", **context)


def _next_step(request: Request, member: Member, plan: Plan) -> HttpResponse:
    asked_for, show = plan.answers.get("back", ""), partial(_show_step, request, member, plan)
    has_seen_columns = plan.answers.get("shapes_shown") == _shapes_of(plan)
    if asked_for == COLUMNS or not (has_seen_columns and plan.has_columns_settled):
        return show(COLUMNS)
    plan.read_characters()
    if asked_for == DOUBTS or plan.questions.open or plan.fault:
        return show(DOUBTS)
    if "confirmed" not in plan.answers or not plan.arrivals:
        return show(PREVIEW)
    if plan.answers["confirmed"] != plan.token:
        return show(PREVIEW, outdated=OUTDATED)
    try:
        with saving.preparing_to_save(plan, member) as save:
            return run_once(request, partial(_save, request, plan, save))
    except Refused:
        request.META.pop(BEFORE_COMMIT, None)  # What was held and deleted gets no line in the log.
        return show(PREVIEW, outdated=OUTDATED)


def _save(request: Request, plan: Plan, save: Callable[[], Import]) -> HttpResponse:
    with changing_campaign(plan.campaign.slug, request.user):
        made = save()
    add_to_log_line(request, detail=count_in_words(len(plan.arrivals), "character"))
    return redirect(made)


def _shapes_of(plan: Plan) -> str:
    """If a tab is now read another way, its columns are not those that staff have seen."""
    return fingerprint(repr([each.shape for each in plan.tabs.readings]))


def _show_step(
    request: Request, member: Member, plan: Plan, step: str, **context: Any
) -> HttpResponse:
    # A page sends its own controls afresh, and carries the other pages' answers along.
    own = {COLUMNS: ("shape-", "column-"), DOUBTS: ("doubt-",), PREVIEW: ()}[step]
    carried = {
        name: value
        for name, value in plan.answers.items()
        if name.startswith(("tabs", "shape-", "column-", "doubt-")) and not name.startswith(own)
    }
    if step == PREVIEW:
        carried |= {each.key: AS_NOTE for each in plan.questions.settled if each.answer == AS_NOTE}
        context["arrivals"] = sorted(plan.arrivals, key=lambda each: not each.needs_a_look)
        context["with_notices"] = sum(each.needs_a_look for each in plan.arrivals)
    elif step == DOUBTS:
        context["asked"] = asked = plan.questions.open[:QUESTIONS_ON_A_PAGE]
        context["can_be_notes"] = sum(AS_NOTE in each.options for each in asked) > 1
        context["trait_names"] = sorted({str(term) for term in plan.vocabulary.all_terms()})
    else:
        context |= _grouped_columns(plan) | {"shapes": SHAPES}
    context |= {"plan": plan, "carried": carried | {"shapes_shown": _shapes_of(plan)}}
    return campaign_page(request, member, f"campaigns/importing/{step}.html", **context)


def _grouped_columns(plan: Plan) -> dict[str, list[MappedColumn]]:
    """A column for each skill makes a long list, so what is plainly a trait is folded away."""
    groups: dict[str, list[MappedColumn]] = {"columns": [], "trait_columns": []}
    for each in plan.mapping.columns_shown:
        is_trait = each.meaning == Field.TRAIT or each.meaning.startswith(AN_ATTRIBUTE)
        is_plain = (
            is_trait and each.guess.label != UNKNOWN_TRAIT and each.meaning == each.guess.meaning
        )
        if each.column.values or each.problem:
            groups["trait_columns" if is_plain else "columns"].append(each)
    return groups


@login_required
@require_GET
def show_import(request: Request, slug: str, import_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    made = get_object_or_404(member.campaign.imports, pk=import_id)
    characters = saving.characters_of(made).filter(ruleset=member.campaign.ruleset_id)
    context = {"made": made, "characters": characters, "why_it_stays": saving.why_it_stays(made)}
    return campaign_page(request, member, "campaigns/importing/imported.html", **context)


@outside_the_transaction
@login_required
@require_POST
def take_back_import(request: Request, slug: str, import_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    made = get_object_or_404(member.campaign.imports, pk=import_id)
    title, page = "Taking back an import", made.get_absolute_url()
    if takes_long(saving.characters_of(made)) and (
        job := continue_as_staff_job(request, member, title, back_url=page)
    ):
        return job
    with holding_characters() as holding:
        return run_once(request, partial(_take_back, request, slug, import_id, holding))


def _take_back(request: Request, slug: str, import_id: UUID, holding: Holding) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        made = get_object_or_404(member.campaign.imports, pk=import_id)
        try:
            gone = count_in_words(saving.take_back(made, holding), "character")
        except Refused:
            messages.error(request, "Nothing is taken back.")
            return redirect(made)
    add_to_log_line(request, detail=gone)
    messages.success(request, f"The import is taken back, with its {gone}.")
    return redirect("campaigns:import", slug)
