"""A pack's two files. Each is put together when it is fetched, and neither is stored."""

from collections.abc import Iterator

from campaigns.models import Member, Role
from campaigns.models.pack import Pack, PackLine
from campaigns.pack.making import characters_of, lines_of
from characters.loading import LoadedCharacter
from characters.paper.binding import bind_pages
from characters.paper.documents import blank_sheet, today_in_words
from characters.paper.games import paper_of
from characters.paper.typesetting import typeset
from rulesapp.text.names import list_in_words


def game_pack(pack: Pack, *, two_sided: bool = True) -> bytes:
    return bind_pages(
        _pack_parts(pack), title=f"Game pack: {pack.campaign.name}", two_sided=two_sided
    )


def _pack_parts(pack: Pack) -> Iterator[tuple[str, bytes]]:
    campaign = pack.campaign
    lines = list(lines_of(pack).select_related("character"))
    players = campaign.player_names()
    yield "Sign-in list", _sign_in_list(pack, lines, players)
    for line in lines:
        if line.pdf:
            names = players.get(line.character.owner_id), line.character.name
            yield ": ".join(filter(None, names)), bytes(line.pdf)
    if pack.spares:
        spare = blank_sheet(campaign.ruleset, pack.size)
        yield from [("Blank sheet", spare.pdf)] * pack.spares


def _sign_in_list(pack: Pack, lines: list[PackLine], players: dict[int | None, str]) -> bytes:
    rows = [
        {
            "player": players.get(it.character.owner_id, ""),
            "name": it.character.name,
            "code": it.code,
        }
        for it in lines
    ]
    data = {"campaign": pack.campaign.name, "date": today_in_words(), "lines": rows}
    return typeset("sign_in", pack.size, data).pdf


def crib_pdf(pack: Pack, reader: Member) -> bytes:
    """Made afresh for each reader, so that it never holds the secrets of their own character."""
    lines = list(lines_of(pack).defer("pdf"))
    loaded, players = characters_of(lines, reader), pack.campaign.player_names()
    cast = [loaded[line.character_id] for line in lines if line.character_id in loaded]
    engine = pack.campaign.engine
    rows = [
        {
            "name": each.character.name,
            "player": players.get(each.character.owner_id, ""),
            **paper_of(engine).crib_line(each.sheet_with_secrets, each.hidden),
        }
        for each in cast
    ]
    data = {
        "game": engine.name,
        "campaign": pack.campaign.name,
        "date": today_in_words(),
        "reader": reader.name,
        "warnings": list(_keep_from(cast, reader)) if engine.secrets else [],
        "lines": rows,
    }
    return typeset(f"{engine.package}/crib", pack.size, data).pdf


def _keep_from(cast: list[LoadedCharacter], reader: Member) -> Iterator[str]:
    """Paper gets passed round the staff table."""
    owners = {each.character.owner_id for each in cast if each.hidden}
    staff = reader.campaign.members.filter(role=Role.STAFF, user__in=owners - {None})
    if names := sorted(staff.values_list("name", flat=True)):
        yield (
            f"Keep this from {list_in_words(names)}: it holds "
            "secrets of a character that they play."
        )
