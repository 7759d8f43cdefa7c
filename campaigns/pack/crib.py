"""The staff crib. Each reader gets their own, without the secrets of their own character."""

from collections.abc import Collection, Iterator, Sequence
from uuid import UUID

from campaigns.cast import CastLine, list_cast
from campaigns.models import STAFF_ROLES, Member
from campaigns.models.nights import GameNight
from campaigns.pack.parts import even_parts, part_in_words
from characters.jobs.progress import report_progress
from characters.loading import LoadedCharacter, load_as_staff
from characters.paper.binding import Pages, bind_pages, pages_of
from characters.paper.documents import day_in_words, today_in_words
from characters.paper.games import Data, paper_of
from characters.paper.typesetting import typeset
from characters.play.equipment import equipped_sheet
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import count_in_words


def crib_pdf(reader: Member, ids: Collection[UUID], size: str, game: GameNight | None) -> bytes:
    cast = [line for line in list_cast(reader.campaign) if line.id in ids]
    occasion = count_in_words(len(cast), "character")
    if game:
        occasion += f" for {game.title or 'the game'} on {day_in_words(game.day)}"
    return bind_pages(_parts(reader, cast, size, occasion), title="Staff crib")


def _parts(
    reader: Member, cast: Sequence[CastLine], size: str, occasion: str
) -> Iterator[tuple[str, Pages]]:
    parts, done = even_parts(cast), 0
    for number, part in enumerate(parts, 1):
        report_progress(done, len(cast), "Characters")
        words = part_in_words(number, len(parts), [line.player for line in part])
        data = _crib_data(reader, part) | {"part": words, "occasion": occasion}
        pdf = typeset(f"{reader.campaign.engine.package}/crib", size, data).pdf
        yield words or "Staff crib", pages_of(pdf)
        done += len(part)


def _crib_data(reader: Member, cast: Sequence[CastLine]) -> Data:
    campaign, engine = reader.campaign, reader.campaign.engine
    characters = campaign.characters.filter(pk__in=[line.id for line in cast])
    loaded = {each.character.pk: each for each in load_as_staff(characters, reader.user)}
    rows = [
        {
            "name": line.name,
            "player": line.played_by.name if line.played_by else "",
            **paper_of(engine).crib_line(equipped_sheet(each, with_secrets=True), each.hidden),
        }
        for line in cast
        if (each := loaded.get(line.id))
    ]
    return {
        "game": engine.name,
        "campaign": campaign.name,
        "date": today_in_words(),
        "reader": reader.name,
        "warnings": _warnings_about_staff(loaded.values(), reader) if engine.secrets else [],
        "lines": rows,
    }


def _warnings_about_staff(cast: Collection[LoadedCharacter], reader: Member) -> list[str]:
    """Paper gets passed round the staff table, where some play a character with secrets."""
    owners = {each.character.owner_id for each in cast if each.hidden}
    staff = reader.campaign.members.filter(role__in=STAFF_ROLES, user__in=owners - {None})
    if not staff:
        return []
    names = list_in_words(sorted(member.name for member in staff))
    return [f"Keep this from {names}: it holds secrets of a character that they play."]
