"""Scenes, which are for staff alone. Wounds are marked through each character's own address."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET

from campaigns.access import changing_campaign, staff_of
from campaigns.jidian.scenes import lineup
from campaigns.jidian.scenes.forms import CastForm, RefreshForm, SceneNameForm
from campaigns.jidian.scenes.hero_points import refresh_hero_points
from campaigns.models.scenes import Scene
from campaigns.pages import campaign_page
from campaigns.slips.players import Players
from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    saved_response,
)
from characters.jidian.play import limits
from rulesapp.registry import JI_DIAN


@login_required
@require_GET
def list_scenes(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user, game=JI_DIAN)
    campaign = member.campaign
    present = Count("cast", filter=Q(cast__ruleset=campaign.ruleset_id))
    return campaign_page(
        request,
        member,
        "campaigns/jidian/scenes/list.html",
        scenes=campaign.scenes.annotate(present=present).order_by("-created_at"),
        candidates=lineup.find_candidates(request, member, Players(campaign)),
    )


@login_required
@require_GET
def show_scene(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user, game=JI_DIAN)
    scene = get_object_or_404(member.campaign.scenes, pk=scene_id)
    revision = lineup.scene_revision(member, scene)
    if has_seen(request, revision):
        return nothing_new()
    players = Players(member.campaign)
    return campaign_page(
        request,
        member,
        "campaigns/jidian/scenes/scene.html",
        scene=scene,
        places=lineup.places_by_initiative(member, scene, players),
        candidates=lineup.find_candidates(request, member, players, scene),
        most_damage=limits.DAMAGE,
        revision=revision,
    )


@post_action
def new_scene(request: Request, slug: str) -> HttpResponse:
    with changing_campaign(slug, request.user, game=JI_DIAN) as member:
        name = cleaned_or_refused(SceneNameForm(request.POST))["name"]
        cast_form = CastForm(request.POST, campaign=member.campaign, required=False)
        cast = cleaned_or_refused(cast_form)["cast"]
        scene = member.campaign.scenes.create(name=name)
        scene.cast.set(cast)
    return redirect(scene)


@post_action
def rename_scene(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    with _changing_scene(request, slug, scene_id) as scene:
        scene.name = cleaned_or_refused(SceneNameForm(request.POST))["name"]
    return saved_response()


@post_action
def add_characters(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    with _changing_scene(request, slug, scene_id) as scene:
        scene.cast.add(*cleaned_or_refused(CastForm(request.POST, campaign=scene.campaign))["cast"])
    return saved_response()


@post_action
def remove_character(request: Request, slug: str, scene_id: UUID, pk: UUID) -> HttpResponse:
    with _changing_scene(request, slug, scene_id) as scene:
        scene.cast.remove(*scene.cast.filter(pk=pk))
    return saved_response()


@post_action
def end_scene(request: Request, slug: str, scene_id: UUID) -> HttpResponse:
    with changing_campaign(slug, request.user, game=JI_DIAN) as member:
        member.campaign.scenes.filter(pk=scene_id).delete()
    return redirect("campaigns:scenes", slug)


@post_action
def refresh_points(request: Request, slug: str, scene_id: UUID | None = None) -> HttpResponse:
    """Refresh the Hero Points of the whole campaign, of a scene, or of one character in it."""
    with changing_campaign(slug, request.user, game=JI_DIAN) as member:
        only = cleaned_or_refused(RefreshForm(request.POST))["character"]
        group = (
            get_object_or_404(member.campaign.scenes, pk=scene_id) if scene_id else member.campaign
        )
        characters = group.characters.filter(pk=only) if only else group.characters
        count = refresh_hero_points(characters)
    if scene_id:
        return saved_response()
    said = f"Hero Points are full again. {count} of {characters.count()} characters had spent some."
    messages.success(request, said)
    return redirect("campaigns:scenes", slug)


@contextmanager
def _changing_scene(request: Request, slug: str, scene_id: UUID) -> Iterator[Scene]:
    """Save the scene afterwards with a new revision, so that open pages follow."""
    with changing_campaign(slug, request.user, game=JI_DIAN) as member:
        scene = get_object_or_404(member.campaign.scenes, pk=scene_id)
        yield scene
        scene.revision += 1
        scene.save()
