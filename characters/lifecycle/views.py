"""Changes to a character as a whole."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from characters.builder.story_form import StoryForm
from characters.comments.threads import add_comment
from characters.forms import CommentForm, new_based_on
from characters.http import (
    Request,
    cleaned_or_refused,
    first_error,
    post_action,
    refusal_response,
    saved_response,
    valid_form,
)
from characters.lifecycle import changes
from characters.lifecycle.forms import FinishForm
from characters.lifecycle.starting import builder_url
from characters.loading import editing_character, load_character
from characters.saving import save_character


@post_action
def write_story(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        form = StoryForm(request.POST, loaded=loaded)
        if not form.is_valid() and form.remedy:
            quote = form.stored["text"] or "(nothing)"
            return refusal_response(first_error(form), quote=quote, remedies=[form.remedy])
        data = cleaned_or_refused(form)
        form.save()
    return saved_response(new_based_on(data["part"], data["text"]))


@post_action
def finish_character(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        valid_form(FinishForm(request.POST, loaded=loaded)).save()
    if loaded.must_hand_in:
        messages.success(request, "Handed in. You can print it meanwhile, marked provisional.")
    else:
        messages.success(request, f"{loaded.character.name} is ready to play.")
    return redirect(loaded.character.get_absolute_url())


@post_action
def reopen_character(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        changes.reopen_draft(loaded)
    return saved_response()


@post_action
def copy_character(request: Request, pk: UUID) -> HttpResponse:
    loaded = load_character(pk, request.user)
    changes.require_keeper(loaded)
    made = changes.create_copy(loaded, owner=request.user)
    messages.success(request, "This copy is a draft, with the choices made at creation.")
    return redirect(builder_url(made))


@post_action
def archive_character(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        save_character(loaded, archived=True)
    character = loaded.character
    if character.owner_id is None:
        return saved_response()
    messages.success(request, f"{character.name} is archived, and can be brought back at any time.")
    return redirect("characters:list")


@post_action
def unarchive_character(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        save_character(loaded, archived=False)
    return redirect(loaded.character.get_absolute_url())


@post_action
def post_comment(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        data = cleaned_or_refused(CommentForm(request.POST))
        about = loaded.entry(data["entry"]) if data["entry"] else None
        add_comment(loaded, data["text"], about=about, from_staff=loaded.as_staff)
    return saved_response()


@post_action
def mark_news_read(request: Request, pk: UUID) -> HttpResponse:
    with editing_character(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        save_character(loaded, has_news=False)
    return saved_response()
