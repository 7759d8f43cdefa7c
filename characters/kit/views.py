from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from characters.comments.threads import ShownComment, thread_about
from characters.correcting import may_correct
from characters.games import character_games
from characters.http import Request, has_seen, nothing_new, post_action, saved_response, valid_form
from characters.kit import changes
from characters.kit.forms import ItemForm, ThingForm
from characters.kit.lines import item_numbers
from characters.lifecycle.changes import require_unfrozen
from characters.loading import LoadedCharacter, editing_character, get_access, with_entries
from characters.models.play import KitRow
from characters.purse.ledger import has_purse
from rulesapp.engine.problems import Refused

ITEMS_ON_A_PAGE = 15


class ShownItem(NamedTuple):
    row: KitRow
    numbers: str
    comments: tuple[ShownComment, ...]
    form: ItemForm


@login_required
@require_GET
def show_kit(request: Request, pk: UUID) -> HttpResponse:
    viewer = get_access(pk, request.user)
    if has_seen(request, viewer.revision):
        return nothing_new()
    [loaded] = with_entries([viewer])
    character = loaded.character
    # The newest come first, so that what has just been added or received is in view.
    rows = character.kit.order_by("-position")
    page = Paginator(rows, ITEMS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "loaded": loaded,
        "character": character,
        "revision": viewer.revision,
        "has_purse": has_purse(character.ruleset),
        "page": page,
        "items": [_shown_item(loaded, row) for row in page],
        "new_forms": {
            kind: form(None, sheet=loaded.sheet, auto_id=f"new-{kind}-%s")
            for kind, form in _forms_by_kind(loaded).items()
        },
    }
    return render(request, "characters/kit/kit.html", context)


@post_action
def add_item(request: Request, pk: UUID) -> HttpResponse:
    with _editing_unfrozen(request, pk) as loaded:
        form = _forms_by_kind(loaded).get(request.POST.get("kind", ""))
        if form is None:
            raise Refused("invalid", "A kit holds no such thing. Use one of the buttons.")
        items = valid_form(form(request.POST, sheet=loaded.sheet)).new_items()
        changes.add_to_kit(loaded.character, items, approved=may_correct(loaded))
    return saved_response()


@post_action
def change_item(request: Request, pk: UUID, item_id: UUID) -> HttpResponse:
    with _editing_unfrozen(request, pk) as loaded:
        row = get_object_or_404(loaded.character.kit, pk=item_id)
        form = _forms_by_kind(loaded)[row.item["kind"]]
        item = valid_form(form(request.POST, sheet=loaded.sheet, item=row.item)).cleaned_item()
        changes.change_kit_row(row, item, approved=may_correct(loaded))
    return saved_response()


@post_action
def remove_item(request: Request, pk: UUID, item_id: UUID) -> HttpResponse:
    with _editing_unfrozen(request, pk) as loaded:
        changes.remove_from_kit(loaded.character, item_id)
    return saved_response()


@contextmanager
def _editing_unfrozen(request: Request, pk: UUID) -> Iterator[LoadedCharacter]:
    with editing_character(pk, request.user) as loaded:
        require_unfrozen(loaded)
        yield loaded


def _forms_by_kind(loaded: LoadedCharacter) -> dict[str, type[ItemForm]]:
    forms: list[type[ItemForm]] = [ThingForm, *character_games()[loaded.engine.key].item_forms]
    return {form.KIND: form for form in forms}


def _shown_item(loaded: LoadedCharacter, row: KitRow) -> ShownItem:
    form = _forms_by_kind(loaded)[row.item["kind"]]
    return ShownItem(
        row,
        item_numbers(loaded.book, row.item),
        () if row.counts else thread_about(loaded, row.pk),
        form(None, sheet=loaded.sheet, item=row.item, auto_id=f"kit-{row.pk}-%s"),
    )
