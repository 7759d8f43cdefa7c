"""What a pack's file is bound from, in order."""

from collections.abc import Iterator, Sequence

from campaigns.models.pack import Pack, PackLine
from campaigns.pack.parts import even_parts, part_in_words
from campaigns.slips.players import Players
from characters.paper.binding import Pages, pages_of, split_at_bookmarks
from characters.paper.documents import day_in_words, today_in_words, typeset_blank
from characters.paper.typesetting import typeset


def contents_of(pack: Pack, lines: Sequence[PackLine]) -> Iterator[tuple[str, Pages]]:
    """Yield each bookmark with its pages."""
    players = Players(pack.campaign)
    rows = [
        {"player": players.name_of(it.character), "name": it.character.name, "code": it.code}
        for it in lines
    ]
    yield from _sign_in_lists(pack, rows)
    part_of = {line: pk for pk, ids in pack.parts.values_list("pk", "lines") for line in ids}
    # Only one part at a time is held in memory.
    pages: dict[int, Pages] = {}
    for line, row in zip(lines, rows, strict=True):
        if line.pk not in part_of:
            continue
        if line.pk not in pages:
            part = pack.parts.get(pk=part_of[line.pk])
            pages = dict(zip(part.lines, split_at_bookmarks(bytes(part.pdf)), strict=True))
        yield ": ".join(filter(None, [row["player"], row["name"]])), pages[line.pk]
    if pack.spares:
        spare = pages_of(typeset_blank(pack.campaign.ruleset, pack.size).pdf)
        yield from [("Blank sheet", spare)] * pack.spares


def _sign_in_lists(pack: Pack, rows: Sequence[dict[str, str]]) -> Iterator[tuple[str, Pages]]:
    parts = even_parts(rows)
    for number, part in enumerate(parts, 1):
        words = part_in_words(number, len(parts), [row["player"] for row in part])
        data = {
            "campaign": pack.campaign.name,
            "date": today_in_words(),
            "day": day_in_words(pack.game.day) if pack.game else "",
            "part": words,
            "lines": part,
        }
        pdf = typeset("sign_in", pack.size, data).pdf
        yield ". ".join(filter(None, ["Sign-in list", words])), pages_of(pdf)
