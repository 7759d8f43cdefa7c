from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.long_work import continue_as_staff_job
from campaigns.models import Member
from campaigns.models.nights import GameNight
from campaigns.models.pack import Pack
from campaigns.nights.views.schedule import game_of
from campaigns.pack import keeping, making
from campaigns.pack.crib import crib_pdf
from campaigns.pack.forms import PackForm
from campaigns.pack.news import news_begins
from campaigns.pages import campaign_page
from campaigns.roster.selection import selected_ids
from campaigns.rsvp.answers import coming_ids
from campaigns.slips.players import Players
from campaigns.summaries.reading import summary_values
from characters.http import Request, post_action, valid_form
from characters.jobs.long_requests import takes_long, worker_is_running
from characters.links import public_site
from characters.paper.documents import typeset_blank
from characters.paper.downloads import asked_size, pdf_headers, pdf_response
from characters.paper.games import paper_of
from characters.paper.typesetting import font_warning
from characters.sending.receipts import outside_the_transaction, run_once

NAMES_SHOWN = 8


@login_required
@require_GET
def choose_sheets(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign, game = member.campaign, _asked_game(member, request.GET.get("game"))
    form = PackForm(
        campaign=campaign, game=game, initial={"size": request.session.get("paper_size")}
    )
    asked = set(selected_ids(request))
    chosen = [line for line in form.cast if str(line.id) in asked]
    earlier = keeping.kept_packs(campaign).annotate(count=Count("lines")).order_by("-made_at")
    return campaign_page(
        request,
        member,
        "campaigns/pack/choose.html",
        form=form,
        game=game,
        chosen=chosen,
        chosen_names=_few([line.name for line in chosen]),
        groups=form.groups({line.id for line in chosen}),
        news_begins=news_begins(campaign),
        earlier=earlier[: keeping.PACKS_KEPT],
    )


@outside_the_transaction
@post_action
def start_pack(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = _asked_game(member, request.POST.get("game"))
    form = valid_form(PackForm(request.POST, campaign=member.campaign, game=game))
    request.session["paper_size"] = form.cleaned_data["size"]

    def start() -> HttpResponse:
        with changing_campaign(slug, request.user):
            return redirect(making.start_making(form.save(), member, site=public_site(request)))

    return _made_here_if_no_worker(member, run_once(request, start))


@outside_the_transaction
@post_action
def make_again(request: Request, slug: str, pack_id: UUID) -> HttpResponse:
    def start() -> HttpResponse:
        with changing_campaign(slug, request.user):
            member, pack = _get_pack(request, slug, pack_id)
            if keeping.is_ready(pack) or (pack.job and pack.job.is_unfinished):
                return redirect(pack)
            return redirect(making.start_making(pack, member, site=public_site(request)))

    return _made_here_if_no_worker(staff_of(slug, request.user), run_once(request, start))


@login_required
@require_GET
def show_pack(request: Request, slug: str, pack_id: UUID) -> HttpResponse:
    member, pack = _get_pack(request, slug, pack_id)
    is_being_made = pack.job is not None and pack.job.is_unfinished
    if pack.job and is_being_made and pack.job.maker_id == request.user.pk:
        return redirect(pack.job)
    context = _contents_in_words(pack) if keeping.is_ready(pack) else {}
    return campaign_page(
        request,
        member,
        "campaigns/pack/pack.html",
        pack=pack,
        is_being_made=is_being_made,
        crib_description=paper_of(member.campaign.engine).crib_description,
        **context,
    )


@login_required
@require_GET
def download_pack(request: Request, slug: str, pack_id: UUID) -> HttpResponseBase:
    member, pack = _get_pack(request, slug, pack_id)
    if not keeping.is_ready(pack):
        return redirect(pack)
    return StreamingHttpResponse(
        keeping.read_file(pack, two_sided=request.GET.get("sides") != "1"),
        headers=pdf_headers(of=member.campaign.name, kind="game pack"),
    )


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def download_crib(request: Request, slug: str, pack_id: UUID) -> HttpResponse:
    member, pack = _get_pack(request, slug, pack_id)
    ids = set(keeping.lines_of(pack).values_list("character", flat=True))
    return _crib_response(request, member, ids, pack.size, pack.game, pack.get_absolute_url())


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def download_games_crib(request: Request, slug: str, game_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    game = game_of(member, game_id)
    ids = coming_ids(game, Players(member.campaign))
    back_url = reverse("campaigns:game_answers", args=[slug, game.pk])
    return _crib_response(request, member, ids, asked_size(request), game, back_url)


@login_required
@require_GET
def download_blank_sheet(request: Request, slug: str) -> HttpResponse:
    campaign = staff_of(slug, request.user).campaign
    document = typeset_blank(campaign.ruleset, asked_size(request))
    return pdf_response(document.pdf, of=campaign.name, kind="blank sheet")


def _get_pack(request: Request, slug: str, pack_id: UUID) -> tuple[Member, Pack]:
    member = staff_of(slug, request.user)
    packs = keeping.kept_packs(member.campaign).select_related("job", "game")
    return member, get_object_or_404(packs, pk=pack_id)


def _asked_game(member: Member, asked: str | None) -> GameNight | None:
    games = [game for game in member.campaign.games.not_over() if not game.cancelled]
    return next((game for game in games if str(game.pk) == asked), games[0] if games else None)


def _made_here_if_no_worker(member: Member, response: HttpResponse) -> HttpResponse:
    if not worker_is_running():
        making.finish_without_a_worker(member)
    return response


def _crib_response(
    request: Request,
    member: Member,
    ids: Collection[UUID],
    size: str,
    game: GameNight | None,
    back_url: str,
) -> HttpResponse:
    if takes_long(member.campaign.characters.filter(pk__in=ids)) and (
        reply := continue_as_staff_job(request, member, "Staff crib", back_url=back_url)
    ):
        return reply
    pdf = crib_pdf(member, ids, size, game)
    return pdf_response(pdf, of=member.campaign.name, kind="staff crib")


def _contents_in_words(pack: Pack) -> dict[str, Any]:
    columns = ("character", "character__name", "code", "gets_sheet", "gets_news", "missing")
    lines = list(keeping.lines_of(pack).values_list(*columns, named=True))
    codes = summary_values(pack.campaign, "paper_code", [line.character for line in lines])
    return {
        "is_ready": True,
        "crib_takes_long": takes_long(pack.campaign.characters.filter(pk__in=codes)),
        "sheets": sum(line.gets_sheet for line in lines),
        "unchanged": sum(not line.gets_sheet for line in lines),
        "with_news": sum(line.gets_news for line in lines),
        "outdated": _few(
            [it.character__name for it in lines if codes.get(it.character) != it.code]
        ),
        "boxed": _few([line.character__name for line in lines if line.missing]),
        "font_warning": font_warning("".join(sorted({c for it in lines for c in it.missing}))),
    }


def _few(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
