"""Invitations, claim links and members."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, staff_of
from campaigns.in_play import played_characters
from campaigns.members import membership, moves
from campaigns.members.forms import KnownAsForm, MemberForm
from campaigns.models import Campaign, Dossier, Role
from campaigns.models.campaign import new_code
from campaigns.pages import campaign_page
from campaigns.review.forms import RemovalForm
from characters.http import Request, cleaned_or_refused, post_action
from characters.links import public_link, qr_code
from characters.loading import load_as_staff


@login_required
@require_GET
def list_members(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    link = campaign.invite_code and reverse("campaigns:join", args=[campaign.invite_code])
    link = link and public_link(request, link)
    played = played_characters(campaign)
    everyone = campaign.members.select_related("user").order_by("-role", "name")
    members = [(each, played.get(each.user_id)) for each in everyone]
    qr = link and qr_code(link, title="The invitation as a QR code")
    removed = campaign.removals.order_by("name")
    return campaign_page(
        request,
        member,
        "campaigns/members/people.html",
        members=members,
        removed=removed,
        link=link,
        qr=qr,
    )


@post_action
def set_invitation(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as member:
        campaign = member.campaign
        campaign.invite_code = "" if "revoke" in request.POST else new_code()
        campaign.save(update_fields=["invite_code"])
    return redirect("campaigns:people", slug)


@post_action
def change_member(request: Request, slug: str, member_id: int) -> HttpResponse:
    with changing_campaign(slug, request.user) as me:
        member = get_object_or_404(me.campaign.members, pk=member_id)
        change = cleaned_or_refused(MemberForm(request.POST))["change"]
        if change == MemberForm.RENAME:
            member.name = cleaned_or_refused(KnownAsForm(request.POST))["known_as"]
            member.save(update_fields=["name"])
        elif change == MemberForm.REMOVE:
            membership.remove_member(member, by=request.user)
        elif change == MemberForm.HAND_OVER:
            membership.hand_over(me, member)
        else:
            membership.set_role(member, Role(change))
        still_staff = me.campaign.members.filter(pk=me.pk, role=Role.STAFF).exists()
    after = reverse("campaigns:people", args=[slug]) if still_staff else reverse("campaigns:list")
    return redirect(after)


@post_action
def readmit_member(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as me:
        chosen = cleaned_or_refused(RemovalForm(request.POST))["removal"]
        if removal := me.campaign.removals.filter(pk=chosen).first():
            membership.readmit_member(removal)
    return redirect("campaigns:people", slug)


@post_action
def rename_myself(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user, staff=False) as member:
        member.name = cleaned_or_refused(KnownAsForm(request.POST))["known_as"]
        member.save(update_fields=["name"])
    messages.success(
        request, f"The {member.campaign.engine.staff_title}s now know you as {member.name}."
    )
    return redirect(member.campaign.get_absolute_url())


@post_action
def leave_campaign(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user, staff=False) as member:
        membership.remove_member(member, by=request.user)
    messages.success(
        request, f"You have left {member.campaign.name}. Your characters are still yours."
    )
    return redirect("campaigns:list")


@require_http_methods(["GET", "POST"])
def open_invitation(request: Request, code: str) -> HttpResponse:
    with _campaign_of_link(request, Campaign.objects.filter(invite_code=code)) as campaign:
        return _accept_invitation(request, campaign)


@require_http_methods(["GET", "POST"])
def open_claim_link(request: Request, code: str) -> HttpResponse:
    dossiers = Dossier.objects.select_related("campaign__ruleset", "character")
    dossiers = dossiers.filter(claim_code=code)
    with _campaign_of_link(request, Campaign.objects.filter(pk__in=dossiers.values("campaign"))):
        return _claim_character(request, dossiers.first())


@contextmanager
def _campaign_of_link(request: Request, found: QuerySet[Campaign]) -> Iterator[Campaign | None]:
    """Locked for a POST, so that nobody is removed and no link is revoked meanwhile."""
    if request.method == "GET":
        yield found.select_related("ruleset").first()
        return
    with transaction.atomic():
        yield found.select_for_update(no_key=True).first()


def _accept_invitation(request: Request, campaign: Campaign | None) -> HttpResponse:
    if campaign is None:
        return _dead_link(request)
    if campaign.members.filter(user=request.user.pk).exists():
        return redirect(campaign)
    if membership.was_removed(campaign, request.user.pk):
        return _removed_page(request, campaign)
    form = _known_as(request)
    if not (request.user.is_authenticated and form.is_valid()):
        return render(request, "campaigns/members/join.html", {"campaign": campaign, "form": form})
    membership.add_member(campaign, request.user, known_as=form.cleaned_data["known_as"])
    messages.success(request, f"Welcome to {campaign.name}.")
    return redirect(campaign)


def _claim_character(request: Request, dossier: Dossier | None) -> HttpResponse:
    if dossier and dossier.character.owner_id and dossier.character.owner_id == request.user.pk:
        return redirect(dossier.character)
    if dossier is None or dossier.character.owner_id:
        return _dead_link(request)
    campaign, character = dossier.campaign, dossier.character
    if membership.was_removed(campaign, request.user.pk):
        return _removed_page(request, campaign)
    form = _known_as(request, campaign)
    if not (request.user.is_authenticated and form.is_valid()):
        context = {"campaign": campaign, "character": character, "form": form}
        return render(request, "campaigns/members/join.html", context)
    member = membership.add_member(campaign, request.user, known_as=form.cleaned_data["known_as"])
    [loaded] = load_as_staff(campaign.characters.filter(pk=character.pk), None, lock=True)
    moves.hand_to(member, loaded)
    messages.success(request, f"{character.name} is yours.")
    return redirect(character)


def _known_as(request: Request, campaign: Campaign | None = None) -> KnownAsForm:
    name = campaign.player_names().get(request.user.pk) if campaign else ""
    return KnownAsForm(
        request.POST or None, initial={"known_as": name or request.user.get_username()}
    )


def _dead_link(request: Request) -> HttpResponse:
    return render(request, "campaigns/members/dead_link.html", status=404)


def _removed_page(request: Request, campaign: Campaign) -> HttpResponse:
    return render(request, "campaigns/members/removed.html", {"campaign": campaign}, status=403)
