"""Scenes, which are for staff alone. Wounds are marked through each character's own address."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET

from campaigns.jidian.access import changing, staff_of
from campaigns.jidian.scenes import lineup
from campaigns.jidian.scenes.forms import CastForm, NameForm, RefreshForm
from campaigns.models import Member
from campaigns.models.scenes import Scene
from campaigns.pages import campaign_page
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)
from characters.jidian.play import limits
from characters.jidian.play.marking import refresh_hero_points
from characters.loading import load_as_staff
from characters.models import Character


@login_required
@require_GET
def list_scenes(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    campaign = member.campaign
    present = Count("cast", filter=Q(cast__ruleset=campaign.ruleset_id))
    return campaign_page(
        request,
        member,
        "campaigns/jidian/scenes/list.html",
        scenes=campaign.scenes.annotate(present=present).order_by("-created_at"),
        candidates=lineup.addable_characters(member, campaign.player_names()),
    )


@login_required
@require_GET
def show_scene(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    shown = _get_scene(member, scene_id)
    revision = lineup.revision_of(member, shown)
    if has_seen(request, revision):
        return nothing_new()
    players = member.campaign.player_names()
    return campaign_page(
        request,
        member,
        "campaigns/jidian/scenes/scene.html",
        scene=shown,
        places=lineup.places_by_initiative(member, shown, players),
        candidates=lineup.addable_characters(member, players, shown),
        most_damage=limits.DAMAGE,
        revision=revision,
    )


@post_action
def new_scene(request: Request, slug: str) -> HttpResponse:
    with changing(slug, request.user) as member:
        name = cleaned_or_refused(NameForm(request.POST))["name"]
        cast = cleaned_or_refused(CastForm(request.POST, campaign=member.campaign, required=False))[
            "cast"
        ]
        made = member.campaign.scenes.create(name=name)
        made.cast.set(cast)
    return redirect(made.get_absolute_url())


@post_action
def rename_scene(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    with changing(slug, request.user) as member:
        _update_scene(
            _get_scene(member, scene_id), name=cleaned_or_refused(NameForm(request.POST))["name"]
        )
    return saved_response()


@post_action
def add_characters(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    with changing(slug, request.user) as member:
        found = _get_scene(member, scene_id)
        found.cast.add(
            *cleaned_or_refused(CastForm(request.POST, campaign=member.campaign))["cast"]
        )
        _update_scene(found)
    return saved_response()


@post_action
def take_out(request: Request, slug: str, scene_id: UUID, pk: UUID) -> HttpResponse:
    with changing(slug, request.user) as member:
        found = _get_scene(member, scene_id)
        found.cast.remove(*found.cast.filter(pk=pk))
        _update_scene(found)
    return saved_response()


@post_action
def end_scene(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    with changing(slug, request.user) as member:
        member.campaign.scenes.filter(pk=scene_id).delete()
    return redirect("campaigns:scenes", slug)


@post_action
def refresh_points(request: Request, slug: str, scene_id: UUID | None = None) -> HttpResponse:
    """Hero Points: the whole campaign's, a scene's, or those of one character in it."""
    with changing(slug, request.user) as member:
        form = RefreshForm(request.POST)
        characters = _characters_to_refresh(member, scene_id, cleaned_or_refused(form)["character"])
        many = load_as_staff(characters, request.user, lock=True)
        count = refresh_hero_points(many)
    if scene_id:
        return saved_response()
    said = f"Hero Points are full again. {count} of {len(many)} characters had spent some."
    messages.success(request, said)
    return redirect("campaigns:scenes", slug)


def _characters_to_refresh(
    member: Member, scene_id: UUID | None, only: UUID | None
) -> QuerySet[Character]:
    found = _get_scene(member, scene_id).characters if scene_id else member.campaign.characters
    return found.filter(pk=only) if only else found


def _get_scene(member: Member, scene_id: UUID) -> Scene:
    return get_object_or_404(member.campaign.scenes, pk=scene_id)


def _update_scene(changed: Scene, **fields: str) -> None:
    Scene.objects.filter(pk=changed.pk).update(revision=F("revision") + 1, **fields)
