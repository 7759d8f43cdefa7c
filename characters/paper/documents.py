"""The sheet, the pocket card and the blank, for the site and the command line alike."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from io import BytesIO
from typing import Any, Literal

import segno
from django.utils.timezone import localdate

from characters.loading import LoadedCharacter
from characters.paper.binding import impose_for_folding
from characters.paper.codes import paper_code, paper_path, state_stamp
from characters.paper.games import paper_of
from characters.paper.typesetting import Document, typeset
from characters.sheet.parts import waiver_lines
from characters.story import Story
from rulesapp.engine.builds import Entry
from rulesapp.engine.protocol import Engine, Sheet
from rulesapp.games import engine_of
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for

Layout = Literal["sheet", "card"]


@dataclass(frozen=True, slots=True)
class Marks:
    """What a copy carries besides the character."""

    campaign: str = ""
    player: str = ""
    stamp: str = ""
    code: str = ""
    link: str = ""
    staff_copy: bool = False
    problems: Sequence[str] = ()


def copy_of(
    loaded: LoadedCharacter,
    layout: Layout,
    size: str,
    *,
    site: str,
    player: str = "",
    with_secrets: bool = False,
) -> Document:
    """A player's copy, whoever asks, unless staff ask for the secrets."""
    character, code = loaded.character, paper_code(loaded)
    marks = Marks(
        campaign=character.ruleset.name,
        player=player,
        stamp=state_stamp(character),
        code=code,
        link=site + paper_path(character.pk, code),
        staff_copy=with_secrets and loaded.as_staff,
    )
    if marks.staff_copy:
        return filled_in(
            character.story, loaded.sheet_with_secrets, marks, layout, size, loaded.hidden
        )
    return filled_in(character.story, loaded.sheet, marks, layout, size)


def filled_in(
    story: Story,
    sheet: Sheet,
    marks: Marks,
    layout: Layout,
    size: str,
    hidden: tuple[Entry, ...] = (),
) -> Document:
    engine = engine_of(sheet.book.game)
    paper = paper_of(engine)
    data = paper.content(story, sheet, hidden) | {"balance": paper.balance(sheet)}
    data |= _marks_data(marks, engine)
    data["exceptions"] = waiver_lines(sheet)
    if layout == "sheet":
        return typeset(f"{engine.package}/sheet", size, data)
    panels = typeset(f"{engine.package}/card", size, data)
    return replace(panels, pdf=impose_for_folding(panels.pdf, title=story.name))


def blank_sheet(ruleset: Ruleset, size: str) -> Document:
    engine = ruleset.engine
    data = paper_of(engine).blank(rulebook_for(ruleset)) | _marks_data(Marks(ruleset.name), engine)
    return typeset(f"{engine.package}/blank", size, data)


def today_in_words() -> str:
    day = localdate()
    return f"{day.day} {day:%b %Y}"


def _marks_data(marks: Marks, engine: Engine) -> dict[str, Any]:
    qr = _qr_svg(marks.link) if marks.link else ""
    return asdict(marks) | {"game": engine.name, "qr": qr, "date": today_in_words()}


def _qr_svg(link: str) -> str:
    # Any mask reads, and trying all eight would take a fifth of a sheet's time.
    segno.make(link, micro=False, mask=2).save(
        svg := BytesIO(), kind="svg", border=0, omitsize=True
    )
    return svg.getvalue().decode()
