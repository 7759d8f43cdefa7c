"""All of a sheet that a change of rules can touch."""

from collections.abc import Hashable

from rulesapp.homebrew.impact import Digest, Number
from rulesapp.percentile.catalogue.specs import Skill
from rulesapp.percentile.sheet.sheet import Sheet
from rulesapp.text.phrasing import with_minus_sign


def sheet_digest(sheet: Sheet) -> Digest:
    numbers: dict[Hashable, Number] = {
        line.ref: Number(line.name, line.skill.shown(line.total.value))
        for line in sheet.skills
        if line.total.value
    }
    if not sheet.build.finished:
        numbers["left"] = Number("Initial xp left", with_minus_sign(sheet.initial.left))
    held = {(Skill.kind, ref.key) for ref in sheet.tally.held}
    return Digest(numbers, held, [*sheet.problems, *sheet.notices])
