"""The sheet, the pocket card and the blank, for the site and the command line alike."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from io import BytesIO
from typing import Literal

import segno
from django.utils.timezone import localdate

from characters.kit.lines import Belongings, belongings_of
from characters.loading import LoadedCharacter
from characters.paper.binding import impose_for_folding
from characters.paper.codes import paper_code, paper_path, state_stamp
from characters.paper.formatting import formatted_data, plain_data
from characters.paper.games import Data, paper_of
from characters.paper.portraits import portrait_svg
from characters.paper.typesetting import Document, compile_pdf, printable, typeset
from characters.play.equipment import equipped_sheet
from characters.portraits.pictures import Picture
from characters.portraits.storing import stored_picture
from characters.sheet.parts import waiver_lines
from characters.story import Story
from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import Engine, Sheet
from rulesapp.games import engine_of
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for

Layout = Literal["sheet", "card"]


@dataclass(frozen=True, slots=True)
class Imprint:
    """What is printed on a copy besides the character itself."""

    campaign: str = ""
    player: str = ""
    stamp: str = ""
    code: str = ""
    link: str = ""
    staff_copy: bool = False
    problems: Sequence[str] = ()


def typeset_copy(
    loaded: LoadedCharacter,
    layout: Layout,
    size: str,
    *,
    site: str,
    player: str = "",
    with_secrets: bool = False,
) -> Document:
    data = copy_data(loaded, site=site, player=player, with_secrets=with_secrets)
    return _typeset_one(loaded.engine, data, layout, size)


def copy_data(
    loaded: LoadedCharacter, *, site: str, player: str = "", with_secrets: bool = False
) -> Data:
    """This is the player's copy, whoever asks, unless staff ask for the secrets."""
    character, code = loaded.character, paper_code(loaded)
    imprint = Imprint(
        campaign=character.ruleset.name,
        player=player,
        stamp=state_stamp(character),
        code=code,
        link=site + paper_path(character.pk, code),
        staff_copy=with_secrets and loaded.as_staff,
    )
    sheet = equipped_sheet(loaded, with_secrets=imprint.staff_copy)
    hidden = loaded.hidden if imprint.staff_copy else ()
    portrait = stored_picture(character)
    return _character_data(character.story, sheet, imprint, hidden, portrait, belongings_of(loaded))


def typeset_character(
    story: Story,
    sheet: Sheet,
    imprint: Imprint,
    layout: Layout,
    size: str,
    portrait: Picture | None = None,
    belongings: Belongings | None = None,
) -> Document:
    data = _character_data(story, sheet, imprint, (), portrait, belongings or Belongings())
    return _typeset_one(engine_of(sheet.book.game), data, layout, size)


def sheets_pdf(engine: Engine, characters: Sequence[Data], size: str) -> bytes:
    """Each character's data must have been through `printable`. Each begins at a bookmark."""
    return compile_pdf(f"{engine.package}/sheet", size, {"characters": characters})


def _typeset_one(engine: Engine, data: Data, layout: Layout, size: str) -> Document:
    if layout == "sheet":
        data = printable(data)
        return Document(sheets_pdf(engine, [data], size), data["missing"])
    panels = typeset(f"{engine.package}/card", size, data)
    return replace(panels, pdf=impose_for_folding(panels.pdf, title=data["name"]))


def _character_data(
    story: Story,
    sheet: Sheet,
    imprint: Imprint,
    hidden: tuple[Entry, ...],
    portrait: Picture | None,
    belongings: Belongings,
) -> Data:
    engine = engine_of(sheet.book.game)
    paper = paper_of(engine)
    data = paper.sheet_data(story, sheet, hidden) | {"balance": paper.xp_data(sheet)}
    data |= _imprint_data(imprint, engine)
    data |= {"purse": belongings.purse, "arms": belongings.arms}
    data["exceptions"] = waiver_lines(sheet)
    data["story"] = [
        (
            heading,
            plain_data(text.replace("\n", " · ")) if heading == "Gear" else formatted_data(text),
        )
        for heading, text in data["story"]
    ]
    data["portrait"] = portrait_svg(portrait) if portrait else ""
    return data | {"has_sheet": True, "news": []}


def typeset_blank(ruleset: Ruleset, size: str) -> Document:
    engine = ruleset.engine
    data = paper_of(engine).blank_data(rulebook_for(ruleset))
    data |= _imprint_data(Imprint(ruleset.name), engine)
    return typeset(f"{engine.package}/blank", size, data)


def today_in_words() -> str:
    return day_in_words(localdate())


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _imprint_data(imprint: Imprint, engine: Engine) -> Data:
    qr = qr_svg(imprint.link) if imprint.link else ""
    return asdict(imprint) | {"game": engine.name, "qr": qr, "date": today_in_words()}


def qr_svg(link: str) -> str:
    # Every mask can be scanned, and trying all eight would take a fifth of a sheet's time.
    code = segno.make(link, micro=False, mask=2)
    code.save(svg := BytesIO(), kind="svg", border=0, omitsize=True)
    return svg.getvalue().decode()
