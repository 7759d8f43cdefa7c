"""Downtime actions and their results as passages."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from uuid import UUID

from django.db.models import Count, Max

from campaigns.downtime.reading import ShownAction, actions_for_players, actions_for_staff
from campaigns.models import Member
from campaigns.models.downtime import DowntimeActions
from campaigns.search.index import index_of
from campaigns.search.passages import Kind, Passage, PassageShelf, PassageShelves, Place
from characters.models import Character
from rulesapp.text.shelves import Shelf, Shelves


def action_shelves(member: Member, own: list[Character]) -> Iterator[PassageShelves]:
    slug = member.campaign.slug
    if member.is_staff:
        actions = actions_for_staff(member)
        by_character = actions.order_by("character").values_list("character", "character__name")
        versions = {
            row[0]: row for row in by_character.annotate(count=Count("*"), at=Max("changed_at"))
        }
        read = partial(_read_for_staff, slug, actions)
        yield index_of(member.campaign).shelves("actions", versions, read)
        own = [character for character in own if character.pk not in versions]
    shown = actions_for_players([character.pk for character in own])
    yield Shelves(
        Shelf(_for_player(slug, (a for a in shown if a.character_id == each.pk)), each.name)
        for each in own
    )


def _read_for_staff(
    slug: str, actions: DowntimeActions, ids: Collection[UUID]
) -> dict[UUID, PassageShelf]:
    passages, names = defaultdict(list), {}
    columns = ("pk", "character", "character__name", "means_name", "text", "result", "given")
    rows = actions.filter(character__in=ids).values_list(*columns, "handed_in_at", "released_at")
    for pk, character, name, title, text, result, given, handed_in, released in rows.iterator():
        names[character] = name
        is_draft = result and not released
        caption = "Action and draft result" if is_draft else _caption(has_result=bool(released))
        place = Place("campaigns:downtime_action", (slug, pk))
        whole = "\n".join((text, result, *given))
        passages[character].append(
            Passage(Kind.DOWNTIME, caption, place, title, whole, released or handed_in, True)
        )
    return {pk: Shelf(passages[pk], name) for pk, name in names.items()}


def _for_player(slug: str, actions: Iterable[ShownAction]) -> Iterable[Passage]:
    for action in actions:
        yield Passage(
            Kind.DOWNTIME,
            _caption(has_result=bool(action.released_at)),
            Place(
                "campaigns:one_downtime",
                (slug, action.downtime.pk),
                f"?character={action.character_id}#action-{action.id}",
            ),
            action.heading,
            "\n".join((action.text, action.result, *action.given)),
            action.released_at or action.downtime.opened_at,
            is_formatted=True,
        )


def _caption(*, has_result: bool) -> str:
    return "Action and result" if has_result else "Action"
