"""The staff's page for one action, and what they send from it."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET

from campaigns.access import staff_of
from campaigns.downtime import results
from campaigns.downtime.effects import attachments_in_words, effects_of
from campaigns.downtime.games import downtime_game
from campaigns.downtime.reading import actions_for_staff, heading_of
from campaigns.downtime.spending import shortfalls
from campaigns.downtime.views.acting import action_of
from campaigns.models import Member
from campaigns.models.downtime import DowntimeAction
from campaigns.pages import campaign_page
from campaigns.review.taking import answering_character, taken_characters
from characters.comments.threads import thread_about
from characters.formatting import without_formatting
from characters.forms import fingerprint, new_based_on
from characters.http import (
    Request,
    first_error,
    has_seen,
    nothing_new,
    post_action,
    refusal_response,
    saved_response,
    valid_form,
)
from characters.loading import LoadedCharacter, load_as_staff

RIVALS_SHOWN = 4


@login_required
@require_GET
def show_action(request: Request, slug: str, action_id: UUID) -> HttpResponse:
    member = staff_of(slug, request.user)
    actions, ruleset = actions_for_staff(member), member.campaign.ruleset
    action = get_object_or_404(actions.select_related("character", "downtime"), pk=action_id)
    character = action.character
    revision = fingerprint(repr((action.changed_at, character.staff_revision, ruleset.version)))
    if has_seen(request, revision):
        return nothing_new()
    [loaded] = load_as_staff(member.campaign.characters.filter(pk=character.pk), request.user)
    game, asked = downtime_game(ruleset), request.GET.get("skill", "")
    rivals = actions.filter(downtime=action.downtime, group=action.group).exclude(unit="")
    rivals = rivals.exclude(character=character).select_related("character").order_by("-spent")
    return campaign_page(
        request,
        member,
        "campaigns/downtime/action.html",
        action=action,
        character=character,
        heading=heading_of(action),
        version=results.action_version(action),
        is_outdated=results.is_outdated(action, ruleset),
        concerns=_concerns_about(action, loaded),
        shortfall=shortfalls([action], [loaded], action.downtime).get(action.pk),
        taken=taken_characters(member).get(character.pk),
        numbers=game.numbers(loaded),
        rivals=[(r, heading_of(r), without_formatting(r.text)) for r in rivals[:RIVALS_SHOWN]],
        rival_count=rivals.count(),
        boxes=_draft_boxes(member, action),
        roll_form=game.roll_form(None, loaded=loaded, action=action, asked=asked),
        correction_form=results.CorrectionForm(None, loaded=loaded, action=action),
        talk=thread_about(loaded, action.pk),
        revision=revision,
    )


def _concerns_about(action: DowntimeAction, loaded: LoadedCharacter) -> list[str]:
    drafts = action.downtime.actions.filter(character=action.character_id, released_at=None)
    concerns = [
        effects_of(loaded, list(drafts.filter(Q(is_answered=True) | Q(pk=action.pk)))).warning
    ]
    has_result = results.has_result(action, loaded.character.ruleset)
    if attachments_in_words(action, loaded.engine) and not has_result:
        concerns.append("Write a result too. What is attached goes out only with one.")
    return list(filter(None, concerns))


def _draft_boxes(member: Member, action: DowntimeAction) -> list[dict[str, Any]]:
    """Return a box for each part, each with the version that it starts from."""
    boxes = []
    for part, field in results.draft_fields(member.campaign.ruleset).items():
        text = results.draft_part(action, part)
        form = forms.Form(initial={"text": text}, auto_id=f"{part}-%s")
        form.fields["text"] = field
        boxes.append({"name": part, "field": form["text"], "based_on": fingerprint(text)})
    return boxes


@login_required
@require_GET
def go_to_next_action(request: Request, slug: str, action_id: UUID) -> HttpResponse:
    """Go on to the next that is unanswered and that nobody else has taken, or else to the list."""
    member = staff_of(slug, request.user)
    actions = actions_for_staff(member)
    if (action := actions.filter(pk=action_id).first()) is None:
        return redirect("campaigns:downtime", slug)
    others_have = [pk for pk, taken in taken_characters(member).items() if not taken.by_viewer]
    waiting = actions.filter(downtime=action.downtime, released_at=None, is_answered=False)
    waiting = waiting.exclude(Q(pk=action_id) | Q(character__in=others_have))
    later = waiting.filter(handed_in_at__gte=action.handed_in_at).first()
    return redirect(later or waiting.first() or action.downtime)


@post_action
def write_draft(request: Request, pk: UUID, action_id: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, loaded):
        action = action_of(loaded, action_id)
        form = results.DraftForm(request.POST, loaded=loaded, action=action)
        if not form.is_valid() and form.remedy:
            quote = form.stored["text"] or "(nothing)"
            return refusal_response(first_error(form), quote=quote, remedies=[form.remedy])
        valid_form(form).save()
    part = form.cleaned_data["part"]
    return saved_response(new_based_on(part, results.draft_part(action, part)))


@post_action
def confirm_result(request: Request, pk: UUID, action_id: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, loaded):
        version = request.POST.get("version", "")
        results.confirm_result(loaded, action_of(loaded, action_id), version)
    return saved_response()


@post_action
def roll_for_action(request: Request, pk: UUID, action_id: UUID) -> HttpResponse:
    with answering_character(request, pk) as (campaign, loaded):
        form = downtime_game(campaign.ruleset).roll_form
        valid_form(form(request.POST, loaded=loaded, action=action_of(loaded, action_id))).save()
    return saved_response()


@post_action
def correct_result(request: Request, pk: UUID, action_id: UUID) -> HttpResponse:
    with answering_character(request, pk) as (_, loaded):
        action = action_of(loaded, action_id)
        valid_form(results.CorrectionForm(request.POST, loaded=loaded, action=action)).save()
    return saved_response()
