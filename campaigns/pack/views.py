from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, staff_of
from campaigns.models import Member
from campaigns.models.pack import Pack
from campaigns.pack import documents, making
from campaigns.pack.forms import PackForm
from campaigns.pages import campaign_page
from characters.http import Request, cleaned_or_refused, post_action
from characters.links import public_site
from characters.paper.codes import paper_code
from characters.paper.documents import typeset_blank
from characters.paper.downloads import asked_size, pdf_response
from characters.paper.games import paper_of
from characters.paper.typesetting import font_warning
from characters.sending.receipts import outside_the_transaction


@login_required
@require_GET
def choose_sheets(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    form = PackForm(member=member, initial={"size": request.session.get("paper_size")})
    rows = list(form.rows(request.GET.getlist("characters")))
    sheets = Count("lines", filter=Q(lines__gets_sheet=True))
    earlier = making.kept_packs(campaign).annotate(sheets=sheets).order_by("-made_at")
    return campaign_page(
        request, member, "campaigns/pack/choose.html", form=form, rows=rows, earlier=earlier
    )


@post_action
def start_pack(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        form = PackForm(request.POST, member=member)
        request.session["paper_size"] = cleaned_or_refused(form)["size"]
        return redirect(form.save())


@login_required
@require_GET
def show_pack(request: Request, slug: str, pack_id: UUID) -> HttpResponse:
    member, pack = _get_pack(request, slug, pack_id)
    context = _progress_context(pack, member)
    return campaign_page(request, member, "campaigns/pack/pack.html", **context)


@outside_the_transaction
@post_action
def typeset_more(request: Request, slug: str, pack_id: UUID) -> HttpResponse:
    member, pack = _get_pack(request, slug, pack_id)
    making.typeset_next_sheets(pack, member, site=public_site(request))
    with changing_campaign(slug, request.user):
        making.finish_if_done(pack)
    context = _progress_context(pack, member) | {"just_made": True}
    return render(request, "campaigns/pack/pack.html#progress", context)


@login_required
@require_GET
def download_pack(request: Request, slug: str, pack_id: UUID) -> HttpResponse:
    member, pack = _get_pack(request, slug, pack_id)
    if not pack.finished:
        return redirect(pack)
    pdf = documents.pack_pdf(pack, two_sided=request.GET.get("sides") != "1")
    return pdf_response(pdf, of=member.campaign.name, kind="game pack")


@login_required
@require_GET
def download_crib(request: Request, slug: str, pack_id: UUID) -> HttpResponse:
    member, pack = _get_pack(request, slug, pack_id)
    pdf = documents.crib_pdf(pack, member)
    return pdf_response(pdf, of=member.campaign.name, kind="staff crib")


@login_required
@require_GET
def download_blank_sheet(request: Request, slug: str) -> HttpResponse:
    campaign = staff_of(slug, request.user).campaign
    document = typeset_blank(campaign.ruleset, asked_size(request))
    return pdf_response(document.pdf, of=campaign.name, kind="blank sheet")


def _get_pack(request: Request, slug: str, pack_id: UUID) -> tuple[Member, Pack]:
    member = staff_of(slug, request.user)
    return member, get_object_or_404(making.kept_packs(member.campaign), pk=pack_id)


def _progress_context(pack: Pack, member: Member) -> dict[str, Any]:
    lines = list(making.lines_of(pack).select_related("character").defer("pdf"))
    sheets = sum(line.gets_sheet for line in lines)
    context = {"pack": pack, "sheets": sheets, "unchanged": len(lines) - sheets}
    if not pack.finished:
        return context | {"done": sheets - making.lines_to_typeset(pack).count()}
    now = {pk: paper_code(each) for pk, each in making.load_characters_of(lines, member).items()}
    missing = "".join(sorted({each for line in lines for each in line.missing}))
    return context | {
        "outdated": [line.character for line in lines if now.get(line.character_id) != line.code],
        "crib_description": paper_of(member.campaign.engine).crib_description,
        "boxed": [line.character for line in lines if line.missing],
        "font_warning": font_warning(missing),
    }
