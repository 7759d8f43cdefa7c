"""Typesetting some of a pack's lines."""

from collections.abc import Iterator, Sequence

from campaigns.models.pack import Pack, PackLine, PackPart
from campaigns.pack.news import news_by_character
from campaigns.slips.players import Players
from characters.loading import Access, with_entries
from characters.paper.documents import copy_data, sheets_pdf
from characters.paper.games import Data
from characters.paper.typesetting import printable

# Sheets that share a PDF share its fonts and much of their layout, but each takes 3 to 5 MB.
SHEETS_IN_A_PART = 6
# A part also ends once it has this much of stories and news, counted in the letters of their data.
TEXT_IN_A_PART = 50_000

Sheets = list[tuple[PackLine, Data]]


def typeset_lines(pack: Pack, lines: Sequence[PackLine], *, site: str) -> list[PackPart]:
    """Fill in the lines, and return their pages. Nothing is saved."""
    engine = pack.campaign.engine
    return [
        PackPart(
            pack=pack,
            lines=[line.pk for line, _ in sheets],
            pdf=sheets_pdf(engine, [data for _, data in sheets], pack.size),
        )
        for sheets in _in_parts(_sheets_of(pack, lines, site))
    ]


def _sheets_of(pack: Pack, lines: Sequence[PackLine], site: str) -> Sheets:
    campaign, ids = pack.campaign, [line.character_id for line in lines]
    characters = campaign.characters.filter(pk__in=ids).select_related("ruleset")
    # Each is loaded as its player would load it, so no secret can reach the pack.
    viewers = [Access(each, None, as_staff=False) for each in characters.prefetch_related("kit")]
    loaded = {each.character.pk: each for each in with_entries(viewers)}
    news = news_by_character(campaign, ids) if pack.with_news else {}
    players, sheets = Players(campaign), []
    for line in lines:
        line.is_typeset, line.gets_sheet, line.gets_news = True, False, False
        if (each := loaded.get(line.character_id)) is None:
            continue
        data = copy_data(each, site=site, player=players.name_of(each.character))
        line.code, line.gets_sheet = data["code"], data["code"] != line.printed_code
        line.gets_news = line.character_id in news
        if line.gets_sheet or line.gets_news:
            data |= {"has_sheet": line.gets_sheet, "news": news.get(line.character_id, [])}
            sheets.append((line, data := printable(data)))
            line.missing = data["missing"]
    return sheets


def _in_parts(sheets: Sheets) -> Iterator[Sheets]:
    part: Sheets = []
    text = 0
    for line, data in sheets:
        part.append((line, data))
        text += len(str((data["story"], data["news"])))
        if len(part) == SHEETS_IN_A_PART or text > TEXT_IN_A_PART:
            yield part
            part, text = [], 0
    if part:
        yield part
