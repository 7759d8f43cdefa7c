import json
from functools import partial
from http import HTTPStatus
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from characters.http import (
    Request,
    cleaned_or_refused,
    has_seen,
    nothing_new,
    post_action,
    refusal_response,
    saved_response,
)
from characters.lifecycle.changes import require_unfrozen
from characters.loading import Access, lock_if_unchanged
from characters.percentile.loading import LoadedCharacter, editing, load, with_entries
from characters.percentile.play import days, log
from characters.percentile.play.cards import CheckCards
from characters.percentile.play.forms import DICE, CheckForm, DayForm
from characters.saving import save_character
from characters.sending.receipts import outside_the_transaction, run_once
from characters.transfer.room import measure_before_locking
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play import checks
from rulesapp.percentile.terms import Difficulty

RECENT_CHECKS = 20


def play_screen(request: Request, viewer: Access) -> HttpResponse:
    revision = days.revision_for(viewer)
    if has_seen(request, revision):
        return nothing_new()
    [loaded] = with_entries([viewer])
    day = days.current_day(loaded)
    offered = CheckCards(loaded.sheet, day)
    context = {
        "loaded": loaded,
        "character": loaded.character,
        "revision": revision,
        "day": day.number,
        "why_not": _why_no_checks(loaded),
        "held": [card for card in offered.cards if card.get("trained")],
        "script_data": {"cards": offered.cards, "tables": offered.tables},
        "difficulties": list(Difficulty),
        "results": log.latest_results(loaded.book, loaded.build, RECENT_CHECKS),
    }
    return render(request, "characters/percentile/play/screen.html", context)


def _why_no_checks(loaded: LoadedCharacter) -> str:
    if loaded.why_frozen or loaded.build.finished:
        return loaded.why_frozen
    ended = "approved" if loaded.must_hand_in else "finished"
    return f"Checks can be made once the character is {ended}."


@outside_the_transaction
@post_action
def record_check(request: Request, pk: UUID) -> HttpResponse:
    """Years of checks take seconds to load, add up and measure, so that comes before the lock."""
    loaded = load(pk, request.user)
    _ = loaded.sheet.tally
    measure_before_locking(loaded)
    return run_once(request, partial(_save_check_or_refuse, request, loaded))


def _save_check_or_refuse(request: Request, loaded: LoadedCharacter) -> HttpResponse:
    """A refusal is returned, and not raised, so that it gets a receipt."""
    try:
        with transaction.atomic():
            if lock_if_unchanged(loaded.character):
                return _save_check(request, loaded)
            with editing(loaded.character.pk, request.user) as changed:
                return _save_check(request, changed)
    except Refused as refused:
        return refusal_response(str(refused))


def _save_check(request: Request, loaded: LoadedCharacter) -> HttpResponse:
    if why_not := _why_no_checks(loaded):
        raise Refused("not-in-play", why_not)
    form = CheckForm(request.POST)
    cleaned_or_refused(form)
    attempt = form.attempt_as_shown(loaded.sheet)
    dice = form.dice_to_record(attempt)
    if dice and attempt.next_die(dice):
        return _ask_for_die(DICE[len(dice)])
    day = days.current_day(loaded, for_a_check=True)
    build = checks.record_check(loaded.sheet, attempt, dice, day)
    save_character(loaded, build=build)
    context = {"it": log.logged_check(loaded.book, build.history[-1])}
    return saved_response(render_to_string("characters/percentile/play/parts.html#rolled", context))


def _ask_for_die(name: str) -> HttpResponse:
    headers = {"HX-Trigger": json.dumps({"another-die": name})}
    return HttpResponse(status=HTTPStatus.UNPROCESSABLE_ENTITY, headers=headers)


@post_action
def move_day(request: Request, pk: UUID) -> HttpResponse:
    with editing(pk, request.user) as loaded:
        if loaded.character.ruleset.reviewed:
            raise PermissionDenied
        require_unfrozen(loaded)
        asked = cleaned_or_refused(DayForm(request.POST))
        days.move_to_day(days.current_day(loaded), character=loaded.character, **asked)
    return saved_response()
