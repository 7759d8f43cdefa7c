"""What belongs to the whole campaign as passages: people, notes, rumours, games and epitaphs."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.utils import dateformat

from campaigns.home.listings import listed_dossiers
from campaigns.home.views import CAST_ON_A_PAGE
from campaigns.memorial import endings
from campaigns.models import Campaign, Member
from campaigns.notes.reading import notes_shown_to
from campaigns.rumours.reading import rumours_for_player, rumours_for_staff
from campaigns.search.index import index_of
from campaigns.search.passages import Kind, Passage, PassageShelf, PassageShelves, Place, page_query
from rulesapp.text.shelves import Shelf, Shelves

RUMOUR_COLUMNS = ("pk", "is_announcement", "taken_back", "text", "sent_at")


def campaign_shelves(member: Member) -> Iterator[PassageShelves]:
    campaign, index = member.campaign, index_of(member.campaign)
    slug = campaign.slug
    if member.is_staff:
        yield index.shelf_of_rows("people", _people(campaign), partial(_of_people, slug))
        versions = dict(notes_shown_to(member).values_list("pk", "changed_at"))
        yield index.shelves("notes", versions, partial(_note_shelves, campaign))
        rumours = rumours_for_staff(member).order_by("-sent_at", "pk").values_list(*RUMOUR_COLUMNS)
        yield index.shelf_of_rows("rumours", rumours, partial(_of_rumours, slug))
    else:
        cast = listed_dossiers(campaign).values_list("character__name", "concept", "player")
        yield index.shelf_of_rows("cast", cast, partial(_of_cast, slug))
        rumours = rumours_for_player(member).order_by("-sent_at", "pk").values_list(*RUMOUR_COLUMNS)
        yield Shelves([Shelf(_of_rumours(slug, list(rumours)))])
    games = "all games" if member.is_staff else f"games for a {member.role}"
    yield index.shelf_of_rows(games, _of_games(member), list)
    epitaphs = endings.endings_shown_to(member).values_list("name", "epitaph")
    yield index.shelf_of_rows(f"memorial {member.is_staff}", epitaphs, partial(_of_endings, slug))


def _people(campaign: Campaign) -> list[tuple[Any, ...]]:
    """Return a row for each player: their name, their username, and their characters' names."""
    characters = defaultdict(list)
    for owner, name in campaign.characters.values_list("owner", "name"):
        characters[owner].append(name)
    members = campaign.members.order_by("pk").values_list("user", "name", "user__username")
    slips = campaign.slips.filter(character__owner=None).exclude(player_name="").order_by("pk")
    return [
        *((name, username, *characters[user]) for user, name, username in members),
        *(
            (name, "", played)
            for name, played in slips.values_list("player_name", "character__name")
        ),
    ]


def _of_people(slug: str, people: list[tuple[Any, ...]]) -> Iterator[Passage]:
    for name, username, *characters in people:
        route = "campaigns:roster" if characters else "campaigns:people"
        place = Place(route, (slug,), f"?{urlencode({'name': name})}")
        text = "\n".join(filter(None, (username, *sorted(characters))))
        yield Passage(Kind.PLAYERS, "Player" if characters else "Member", place, name, text)


def _of_cast(slug: str, cast: list[tuple[str, str, str]]) -> Iterator[Passage]:
    for earlier, (name, concept, player) in enumerate(cast):
        place = Place("campaigns:cast", (slug,), page_query(earlier, CAST_ON_A_PAGE))
        yield Passage(Kind.CHARACTERS, "In the cast", place, name, f"{concept}\n{player}")


def _note_shelves(campaign: Campaign, ids: Collection[UUID]) -> dict[UUID, PassageShelf]:
    notes = campaign.staff_notes.filter(pk__in=ids).values_list("pk", "title", "text", "changed_at")
    shelves = {}
    for pk, title, text, when in notes:
        place = Place("campaigns:note", (campaign.slug, pk))
        passage = Passage(Kind.NOTES, "Staff note", place, title, text, when, is_formatted=True)
        shelves[pk] = Shelf([passage])
    return shelves


def _of_rumours(slug: str, rumours: list[tuple[Any, ...]]) -> Iterator[Passage]:
    for pk, is_announcement, taken_back, text, sent_at in rumours:
        caption = ("Announcement" if is_announcement else "Rumour") + ", taken back" * taken_back
        place = Place("campaigns:rumour", (slug, pk))
        yield Passage(Kind.RUMOURS, caption, place, "", text, sent_at, is_formatted=True)


def _of_games(member: Member) -> Iterator[Passage]:
    """A player is shown only the next game. A Door can open any, but reads no other's notes."""
    campaign = member.campaign
    home = Place("campaigns:home", (campaign.slug,))
    coming = [] if member.is_staff else campaign.games.up_to_the_next()
    for game in campaign.games.order_by("-day") if member.works_the_door else coming:
        caption, ids = f"Game, {dateformat.format(game.day, 'j M Y')}", (campaign.slug, game.pk)
        place = Place("campaigns:game", ids) if member.works_the_door else home
        yield Passage(Kind.GAMES, caption, place, str(game), game.place)
        if game.notes and (member.is_staff or (game in coming and not game.cancelled)):
            place = Place("campaigns:edit_game", ids) if member.is_staff else home
            yield Passage(Kind.GAMES, caption, place, text=game.notes, is_formatted=True)


def _of_endings(slug: str, listed: list[tuple[str, str]]) -> Iterator[Passage]:
    for earlier, (name, epitaph) in enumerate(listed):
        place = Place("campaigns:memorial", (slug,), page_query(earlier, endings.ON_A_PAGE))
        yield Passage(Kind.MEMORIAL, "Memorial", place, name, epitaph)
