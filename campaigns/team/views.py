"""The staff log, and making a password link."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, staff_of
from campaigns.pages import campaign_page
from campaigns.team import log, password_links
from characters.http import Request, post_action
from characters.links import public_link, qr_code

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
        path = reverse("account_password_link", args=[password_links.code_of(made)])
        link = context["link"] = public_link(request, path)
        context["qr"] = qr_code(link, title="The password link as a QR code")
    return campaign_page(request, member, "campaigns/team/password_link.html", **context)
