"""Deleting a character that is in no campaign. Its former campaigns keep their own records."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.members import departed
from campaigns.models import Campaign, Dossier
from characters.confirming import ConfirmingForm, Consequence
from characters.http import Request, post_action, valid_form
from characters.lifecycle.changes import require_keeper
from characters.loading import LoadedCharacter, editing_character, get_access, load_character
from characters.play.records import record_of, revision_for
from characters.sheet.parts import story_sections
from rulesapp.engine.problems import Refused
from rulesapp.models import Ruleset
from rulesapp.text.names import list_in_words


class DeleteForm(ConfirmingForm):
    def __init__(self, data: Any, *, loaded: LoadedCharacter) -> None:
        super().__init__(data)
        self.loaded = loaded

    def consequences(self) -> Iterator[Consequence]:
        """The agreement is to the character as it was shown, so any change asks again."""
        name, lost = self.loaded.character.name, list_in_words(losses(self.loaded))
        message = f"{name} has changed since this page opened. Deleting it loses {lost}."
        yield Consequence("delete", revision_for(self.loaded), message, "Delete it anyway")


@login_required
@require_http_methods(["GET", "POST"])
def delete_character(request: Request, pk: UUID) -> HttpResponse:
    if request.method == "POST":
        return _delete(request, pk)
    loaded = load_character(pk, request.user)
    require_keeper(loaded)
    [consequence] = DeleteForm(None, loaded=loaded).consequences()
    context = {
        "loaded": loaded,
        "character": loaded.character,
        "losses": losses(loaded),
        "confirmation": consequence.token,
        "former_campaigns": _former_campaigns(pk).select_related("ruleset"),
    }
    return render(request, "campaigns/members/delete_character.html", context)


def losses(loaded: LoadedCharacter) -> list[str]:
    character, engine, played = loaded.character, loaded.engine, record_of(loaded.character)
    earned = engine.awards.xp_earned(loaded.sheet)
    at_stake = {
        "its sheet": True,
        f"the {earned} {engine.xp_unit} that it earned": earned,
        "its history": loaded.build.history,
        "its story and notes": story_sections(character.story),
        "its portrait": character.portrait_version,
        "its wounds and purse": played.marks,
        "its kit": played.kit,
    }
    return [loss for loss, applies in at_stake.items() if applies]


@post_action
def _delete(request: Request, pk: UUID) -> HttpResponse:
    get_access(pk, request.user)
    with transaction.atomic():
        campaigns = list(_former_campaigns(pk).select_for_update(no_key=True))
        with editing_character(pk, request.user) as loaded:
            require_keeper(loaded)
            character = loaded.character
            if loaded.book.reviewed:
                message = (
                    f"{character.name} is in {character.ruleset.name}, so it can't be deleted."
                )
                raise Refused("in-campaign", message)
            valid_form(DeleteForm(request.POST, loaded=loaded))
            for campaign in campaigns:
                departed.move_records_to_stand_in(campaign, character)
            character.delete()
            _delete_if_unused(character.ruleset)
    messages.success(request, f"{character.name} is deleted.")
    return redirect("characters:list")


def _former_campaigns(pk: UUID) -> QuerySet[Campaign]:
    dossiers = Dossier.objects.filter(character=pk)
    return Campaign.objects.filter(pk__in=dossiers.values("campaign")).order_by("pk")


def _delete_if_unused(ruleset: Ruleset) -> None:
    """A character from a file, or one that left with homebrew, has rules of its own."""
    awaited = Dossier.objects.filter(came_from=ruleset).exists()
    if not (ruleset.standard or awaited or ruleset.characters.exists()):
        ruleset.delete()
