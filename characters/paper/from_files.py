"""Character files on paper. They belong to no campaign, so they carry no approval and no code."""

from collections.abc import Sequence
from errno import EEXIST
from pathlib import Path

from characters.files import CharacterFile
from characters.games import character_games
from characters.kit.lines import belongings_in_file
from characters.paper.binding import bind_pages, pages_of
from characters.paper.documents import Imprint, Layout, typeset_character
from characters.paper.typesetting import font_warning


def typeset_files(
    files: Sequence[CharacterFile], layout: Layout, size: str
) -> tuple[bytes, list[str]]:
    """Return one PDF, and a warning for each character with letters that no font has."""
    parts, warnings = [], []
    for file in files:
        problems = [problem.message for problem in file.problems]
        imprint = Imprint(stamp="Not legal" if problems else "", problems=problems)
        sheet = character_games()[file.sheet.book.game].with_kit(file.sheet, file.play.kit)
        document = typeset_character(
            file.story, sheet, imprint, layout, size, file.portrait, belongings_in_file(file)
        )
        parts.append((file.story.name, pages_of(document.pdf)))
        if document.missing:
            warnings.append(f"{file.story.name}: {font_warning(document.missing)}")
    return bind_pages(parts, title=parts[0][0] if len(parts) == 1 else "Character sheets"), warnings


def check_replaceable(path: Path) -> None:
    """Refuse to overwrite anything but a PDF, since `--pdf *.json` would lose a character."""
    if path.is_file():
        with path.open("rb") as file:
            if file.read(4) not in (b"", b"%PDF"):
                raise FileExistsError(EEXIST, "it is there already, and is not a PDF")
