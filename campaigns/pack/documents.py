"""A pack's two files. Each is put together when it is fetched, and neither is stored."""

from collections.abc import Iterator

from campaigns.models import STAFF_ROLES, Member
from campaigns.models.pack import Pack
from campaigns.pack.making import lines_of, load_characters_of
from campaigns.slips.players import Players
from characters.loading import LoadedCharacter
from characters.paper.binding import bind_pages, pages_of
from characters.paper.documents import today_in_words, typeset_blank
from characters.paper.games import paper_of
from characters.paper.typesetting import typeset
from characters.play.equipment import equipped_sheet
from rulesapp.text.names import list_in_words


def pack_pdf(pack: Pack, *, two_sided: bool) -> bytes:
    title = f"Game pack: {pack.campaign.name}"
    return bind_pages(
        ((name, pages_of(pdf)) for name, pdf in _titled_parts(pack)),
        title=title,
        two_sided=two_sided,
    )


def _titled_parts(pack: Pack) -> Iterator[tuple[str, bytes]]:
    campaign = pack.campaign
    lines = list(lines_of(pack).select_related("character"))
    names = Players(campaign)
    players = {line: names.name_of(line.character) for line in lines}
    rows = [{"player": players[it], "name": it.character.name, "code": it.code} for it in lines]
    data = {"campaign": campaign.name, "date": today_in_words(), "lines": rows}
    yield "Sign-in list", typeset("sign_in", pack.size, data).pdf
    for line in lines:
        if line.pdf:
            yield ": ".join(filter(None, [players[line], line.character.name])), bytes(line.pdf)
    if pack.spares:
        spare = typeset_blank(campaign.ruleset, pack.size)
        yield from [("Blank sheet", spare.pdf)] * pack.spares


def crib_pdf(pack: Pack, reader: Member) -> bytes:
    """Each reader gets their own, so that it never holds the secrets of their own character."""
    lines = list(lines_of(pack).defer("pdf"))
    loaded, players = load_characters_of(lines, reader), Players(pack.campaign)
    cast = [loaded[line.character_id] for line in lines if line.character_id in loaded]
    engine = pack.campaign.engine
    rows = [
        {
            "name": each.character.name,
            "player": players.name_of(each.character),
            **paper_of(engine).crib_line(equipped_sheet(each, with_secrets=True), each.hidden),
        }
        for each in cast
    ]
    data = {
        "game": engine.name,
        "campaign": pack.campaign.name,
        "date": today_in_words(),
        "reader": reader.name,
        "warnings": _warnings_about_staff(cast, reader) if engine.secrets else [],
        "lines": rows,
    }
    return typeset(f"{engine.package}/crib", pack.size, data).pdf


def _warnings_about_staff(cast: list[LoadedCharacter], reader: Member) -> list[str]:
    """Paper gets passed round the staff table, where some play a character with secrets."""
    owners = {each.character.owner_id for each in cast if each.hidden}
    staff = reader.campaign.members.filter(role__in=STAFF_ROLES, user__in=owners - {None})
    if not staff:
        return []
    names = list_in_words(sorted(member.name for member in staff))
    return [f"Keep this from {names}: it holds secrets of a character that they play."]
