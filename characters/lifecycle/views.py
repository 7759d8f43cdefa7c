"""Changes to a character as a whole."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from characters.builder.story_form import StoryForm
from characters.comments.threads import add_comment
from characters.forms import CommentForm, fingerprint
from characters.http import Request, action, cleaned, done, first_error, refusal, validated
from characters.lifecycle import changes
from characters.lifecycle.forms import FinishForm
from characters.lifecycle.starting import builder_url
from characters.loading import editing, load
from characters.saving import save

BASED_ON = '<input id="based-on-{}" name="based_on" type="hidden" value="{}" hx-swap-oob="true">'


@action
def write_story(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        form = StoryForm(request.POST, loaded=loaded)
        if not form.is_valid() and form.remedy:
            quote = form.stored["text"] or "(nothing)"
            return refusal(first_error(form), quote=quote, remedies=[form.remedy])
        data = cleaned(form)
        form.save()
    return done(format_html(BASED_ON, data["part"], fingerprint(data["text"])))


@action
def finish(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        validated(FinishForm(request.POST, loaded=loaded)).save()
    if loaded.hands_in:
        messages.success(request, "Handed in. You can print it meanwhile, marked provisional.")
    else:
        messages.success(request, f"{loaded.character.name} is ready to play.")
    return redirect(loaded.character.get_absolute_url())


@action
def reopen(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        changes.reopen(loaded)
    return done()


@action
def copy(request: Request, pk: UUID) -> HttpResponse:
    loaded = load(pk, request.user)
    changes.require_keeper(loaded)
    made = changes.copy_of(loaded, owner=request.user)
    messages.success(request, "This copy is a draft, with the choices made at creation.")
    return redirect(builder_url(made))


@action
def archive(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        changes.set_archived(loaded, True)
    character = loaded.character
    if character.owner_id is None:
        return done()
    messages.success(request, f"{character.name} is archived, and can be brought back at any time.")
    return redirect("characters:list")


@action
def bring_back(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        changes.set_archived(loaded, False)
    return redirect(loaded.character.get_absolute_url())


@action
def comment(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        data = cleaned(CommentForm(request.POST))
        about = loaded.entry(data["entry"]) if data["entry"] else None
        add_comment(loaded, data["text"], about=about, from_staff=loaded.as_staff)
    return done()


@action
def mark_read(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        changes.require_keeper(loaded)
        save(loaded, has_news=False)
    return done()
