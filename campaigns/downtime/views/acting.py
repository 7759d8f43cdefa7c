"""What a character's keeper does: write, change or withdraw an action, and reply to a result."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from campaigns.access import editing_with_campaign, viewers_membership
from campaigns.downtime import actions
from campaigns.downtime.games import downtime_game
from campaigns.downtime.reading import heading_of
from campaigns.models.downtime import Downtime, DowntimeAction
from campaigns.pages import campaign_page
from campaigns.team.own_characters import refuse_if_left_to_others
from characters.comments.threads import Subject, add_comment
from characters.forms import CommentForm
from characters.http import Request, cleaned_or_refused, post_action, saved_response, valid_form
from characters.lifecycle.changes import require_keeper
from characters.loading import Access, LoadedCharacter, load_character
from rulesapp.engine.problems import Refused


def action_of(viewer: Access, action_id: UUID) -> DowntimeAction:
    found = DowntimeAction.objects.still_in_campaign().select_related("downtime__campaign__ruleset")
    return get_object_or_404(found, character=viewer.character, pk=action_id)


@login_required
@require_http_methods(["GET", "POST"])
def write_action(request: Request, pk: UUID, **which: UUID) -> HttpResponse:
    """The address names a downtime for a new action, and else the action to change."""
    if request.method == "POST":
        return _hand_in(request, pk, **which)
    loaded = load_character(pk, request.user)
    require_keeper(loaded)
    form = _action_form(request, loaded, **which)
    return campaign_page(
        request,
        viewers_membership(loaded),
        "campaigns/downtime/write.html",
        form=form,
        character=loaded.character,
        downtime=form.downtime,
        why_not=form.why_not_offered,
    )


@post_action
def _hand_in(request: Request, /, pk: UUID, **which: UUID) -> HttpResponse:
    with editing_with_campaign(pk, request.user) as loaded:
        require_keeper(loaded)
        action = valid_form(_action_form(request, loaded, **which)).save()
    messages.success(request, "Handed in. You can change it until the deadline.")
    return redirect(action.downtime.url_for_player(pk))


def _action_form(
    request: Request,
    loaded: LoadedCharacter,
    downtime_id: UUID | None = None,
    action_id: UUID | None = None,
) -> actions.ActionForm:
    data, ruleset = request.POST if request.method == "POST" else None, loaded.character.ruleset
    form = downtime_game(ruleset).action_form
    if action_id:
        action = action_of(loaded, action_id)
        key, downtime = action.means_key, action.downtime
        return form(data, loaded=loaded, downtime=downtime, means_key=key, action=action)
    downtime = get_object_or_404(Downtime, campaign__ruleset=ruleset, pk=downtime_id)
    key = (data or request.GET).get("means", "")
    return form(data, loaded=loaded, downtime=downtime, means_key=key)


@post_action
def withdraw_action(request: Request, pk: UUID, action_id: UUID) -> HttpResponse:
    with editing_with_campaign(pk, request.user) as loaded:
        require_keeper(loaded)
        actions.withdraw_action(loaded, action_of(loaded, action_id))
    return saved_response()


@post_action
def reply_to_result(request: Request, pk: UUID, action_id: UUID) -> HttpResponse:
    """Both the player and staff write here."""
    with editing_with_campaign(pk, request.user) as loaded:
        action = action_of(loaded, action_id)
        if loaded.as_staff:
            refuse_if_left_to_others(loaded)
        if action.released_at is None:
            raise Refused("draft", "There is no result to reply to yet.")
        text = cleaned_or_refused(CommentForm(request.POST))["text"]
        about = Subject(action.pk, f"the result of {heading_of(action)}")
        add_comment(loaded, text, about=about, from_staff=loaded.as_staff)
    return saved_response()
