"""The staff log, a lone Yarn Spinner's page for their own character, and password links."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, staff_of, viewers_membership
from campaigns.pages import campaign_page
from campaigns.review.decisions import why_no_opening_pool
from campaigns.review.forms import OpeningPoolForm
from campaigns.team import log, password_links
from characters.correcting import may_correct
from characters.http import Request, has_seen, nothing_new, post_action
from characters.links import public_link, qr_code
from characters.loading import load_character
from rulesapp.engine.experience import opening_pool

LINES_ON_A_PAGE = 40


@login_required
@require_GET
def show_log(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    page = Paginator(log.actions_shown_to(member), LINES_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    lines = log.log_lines(member.campaign, page)
    return campaign_page(request, member, "campaigns/team/log.html", page=page, lines=lines)


@login_required
@require_GET
def show_own_character(request: Request, pk: UUID) -> HttpResponse:
    """A character's Staff page has its secrets, so a lone Yarn Spinner gets this for their own."""
    loaded = load_character(pk, request.user)
    if loaded.as_staff or not may_correct(loaded):
        raise PermissionDenied
    if has_seen(request, loaded.revision):
        return nothing_new()
    context = {
        "campaign": viewers_membership(loaded).campaign,
        "loaded": loaded,
        "character": loaded.character,
        "pool_form": OpeningPoolForm(initial={"amount": opening_pool(loaded.build)}),
        "why_no_pool": why_no_opening_pool(loaded),
        "revision": loaded.revision,
    }
    return render(request, "campaigns/team/own_character.html", context)


@post_action
def set_password_link(request: Request, slug: str, member_id: int) -> HttpResponse:
    with changing_campaign(slug, request.user) as me:
        player = get_object_or_404(me.campaign.members, pk=member_id)
        if "revoke" in request.POST:
            me.campaign.password_links.filter(user=player.user_id, used_at=None).delete()
        else:
            password_links.make_link(player, by=me)
    return redirect("campaigns:locked_out", slug, member_id)


@login_required
@require_GET
def show_password_link(request: Request, slug: str, member_id: int) -> HttpResponse:
    member = staff_of(slug, request.user)
    player = get_object_or_404(member.campaign.members, pk=member_id)
    made = member.campaign.password_links.unused_and_in_time().filter(user=player.user).first()
    context: dict[str, object] = {"player": player, "made": made}
    # Only its author is shown a link, since the log says that it is theirs.
    if made and made.author_id == member.user_id:
        path = reverse("account_password_link", args=[password_links.signed_id_of(made)])
        link = context["link"] = public_link(request, path)
        context["qr"] = qr_code(link, title="The password link as a QR code")
    return campaign_page(request, member, "campaigns/team/password_link.html", **context)
