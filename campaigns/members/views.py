"""Invitations, claim links and members."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import changing_campaign, revision_of_characters, staff_of
from campaigns.in_play import earners_played_first
from campaigns.members import membership, moves
from campaigns.members.forms import KnownAsForm, MemberChangeForm, ReadmitForm
from campaigns.memorial import endings
from campaigns.models import STAFF_ROLES, Campaign, Dossier, Role
from campaigns.models.campaign import new_code
from campaigns.pages import campaign_page
from campaigns.team.own_characters import why_claim_is_left_to_others
from campaigns.team.recording import add_to_log_line
from characters.forms import fingerprint
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    search_text,
)
from characters.links import public_link, qr_code
from characters.models import Character
from rulesapp.text.name_search import find_by_name
from rulesapp.text.names import fold_name

MEMBERS_ON_A_PAGE = 20


class Person(NamedTuple):
    id: int
    name: str
    # This is the name of the character that they play, if any.
    plays: str


@login_required
@require_GET
def list_members(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    code = campaign.invite_code
    removed = list(campaign.removals.order_by("name"))
    revision = f"{revision_of_characters(member)}-{fingerprint(repr((code, removed)))}"
    if has_seen(request, revision):
        return nothing_new()
    link = code and public_link(request, reverse("campaigns:join", args=[code]))
    everyone, sought = _people_in_order(campaign), search_text(request, "name")
    found = find_by_name(everyone, sought, lambda person: (person.name, person.plays))
    page = Paginator(found, MEMBERS_ON_A_PAGE).get_page(request.GET.get("page"))
    members = campaign.members.in_bulk([person.id for person in page])
    return campaign_page(
        request,
        member,
        "campaigns/members/people.html",
        count=len(everyone),
        sought=sought,
        page=page,
        address=QueryDict(urlencode({"name": sought})),
        rows=[(members[person.id], person.plays) for person in page if person.id in members],
        roles=[(role, campaign.title_of(role)) for role in Role],
        removed=removed,
        revision=revision,
        link=link,
        qr=link and qr_code(link, title="The invitation as a QR code"),
    )


def _people_in_order(campaign: Campaign) -> list[Person]:
    """The highest roles come first."""
    # Of a player's characters, the one that they play is read last, and so stays.
    played = dict(earners_played_first(campaign).reverse().values_list("owner", "name"))
    roles = Role.values
    rows = sorted(
        campaign.members.values_list("pk", "name", "role", "user"),
        key=lambda row: (-roles.index(row[2]), fold_name(row[1]), row[0]),
    )
    return [Person(pk, name, played.get(user, "")) for pk, name, _, user in rows]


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
        change = cleaned_or_refused(MemberChangeForm(request.POST))["change"]
        is_upkeep = change in (MemberChangeForm.RENAME, MemberChangeForm.REMOVE)
        if not (me.is_owner or (is_upkeep and member.role == Role.PLAYER)):
            raise PermissionDenied
        if change == MemberChangeForm.RENAME:
            member.name = cleaned_or_refused(KnownAsForm(request.POST))["known_as"]
            member.save(update_fields=["name"])
        elif change == MemberChangeForm.REMOVE:
            membership.remove_member(member, by=request.user)
        elif change == MemberChangeForm.HAND_OVER:
            membership.set_role(member, Role.OWNER)
            membership.set_role(me, Role.PLAYER)
        else:
            membership.set_role(member, Role(change))
            add_to_log_line(request, detail=member.title)
        still_staff = me.campaign.members.filter(pk=me.pk, role__in=STAFF_ROLES).exists()
    return redirect("campaigns:people", slug) if still_staff else redirect("campaigns:list")


@post_action
def readmit_member(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user) as me:
        chosen = cleaned_or_refused(ReadmitForm(request.POST))["removal"]
        if removal := me.campaign.removals.filter(pk=chosen).first():
            membership.add_member(me.campaign, removal.user, known_as=removal.name)
            removal.delete()
            add_to_log_line(request, player=removal.user)
    return redirect("campaigns:people", slug)


@post_action
def rename_myself(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user, staff=False) as member:
        member.name = cleaned_or_refused(KnownAsForm(request.POST))["known_as"]
        member.save(update_fields=["name"])
    messages.success(
        request, f"The {member.campaign.engine.staff_title}s now know you as {member.name}."
    )
    return redirect(member.campaign)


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
        if campaign is None:
            return _dead_link_page(request)
        if campaign.members.filter(user=request.user.pk).exists():
            return redirect(campaign)
        return _join_campaign(request, campaign)


@require_http_methods(["GET", "POST"])
def open_claim_link(request: Request, code: str) -> HttpResponse:
    # A code that is typed from a slip may come with capitals.
    dossiers = Dossier.objects.filter(claim_code__in=(code, code.lower()))
    with _campaign_of_link(request, Campaign.objects.filter(pk__in=dossiers.values("campaign"))):
        dossier = dossiers.select_related("campaign__ruleset", "character").first()
        if dossier and dossier.character.owner_id is None:
            return _join_campaign(request, dossier.campaign, claiming=dossier.character)
        if dossier and dossier.character.owner_id == request.user.pk:
            return redirect(dossier.character)
        return _dead_link_page(request)


@contextmanager
def _campaign_of_link(request: Request, found: QuerySet[Campaign]) -> Iterator[Campaign | None]:
    """A POST locks the campaign, so that nobody is removed and no link is revoked meanwhile."""
    if request.method == "GET":
        yield found.select_related("ruleset").first()
        return
    with transaction.atomic():
        yield found.select_for_update(no_key=True).first()


def _join_campaign(
    request: Request, campaign: Campaign, claiming: Character | None = None
) -> HttpResponse:
    user = request.user
    if campaign.removals.filter(user=user.pk).exists():
        return render(request, "campaigns/members/removed.html", {"campaign": campaign}, status=403)
    slip = campaign.slips.filter(character=claiming).first() if claiming else None
    name = (
        campaign.player_names().get(user.pk) or (slip and slip.player_name) or user.get_username()
    )
    form = KnownAsForm(request.POST or None, initial={"known_as": name})
    why_not = why_claim_is_left_to_others(campaign, claiming, by=user) if claiming else ""
    if why_not or not (user.is_authenticated and form.is_valid()):
        context = {"campaign": campaign, "character": claiming, "form": form, "why_not": why_not}
        return render(request, "campaigns/members/join.html", context)
    member = membership.add_member(campaign, user, known_as=form.cleaned_data["known_as"])
    if claiming is None:
        messages.success(request, f"Welcome to {campaign.name}.")
        return redirect(campaign)
    moves.claim_character(campaign, claiming, by=user)
    endings.pass_to_claimant(campaign, claiming, user)
    if member.is_staff:
        campaign.staff_actions.create(
            author=user, words="claimed {character}", character=claiming, touched_own_character=True
        )
    messages.success(request, f"{claiming.name} is yours.")
    return redirect(claiming)


def _dead_link_page(request: Request) -> HttpResponse:
    return render(request, "campaigns/members/dead_link.html", status=404)
