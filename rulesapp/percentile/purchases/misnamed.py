"""A weapon or language that was named by mistake in play. Its entries are reversed, not erased."""

from dataclasses import replace

from rulesapp.engine.builds import Build, Entry
from rulesapp.engine.problems import Refused
from rulesapp.percentile.play import checks
from rulesapp.percentile.purchases import experience, reversals
from rulesapp.percentile.sheet.purses import Purse
from rulesapp.percentile.sheet.sheet import Sheet, check_in_play, check_in_use
from rulesapp.percentile.sheet.skills import SkillLine
from rulesapp.percentile.terms import Kind, SkillRef

EARNING_KINDS = (Kind.CHECK, Kind.DAY_XP, Kind.TRAINING, Kind.ALLOT)


def can_correct(line: SkillLine) -> bool:
    """Once it is raised, a new name would turn skill with one weapon into skill with another."""
    return bool(line.ref.detail) and not line.raises and not line.native


def drop_misnamed(sheet: Sheet, ref: SkillRef) -> Build:
    """Bonus xp that was put on it comes back, and the xp that it earned is lost."""
    return _sheet_without(sheet, ref, "Dropped, as named by mistake").build


def rename_misnamed(sheet: Sheet, ref: SkillRef, name: str) -> Build:
    """Its checks and training are recorded again under the right name, with the same dice."""
    right = sheet.line(SkillRef(ref.key, name)).ref
    if not right.detail:
        raise Refused("detail-missing", "Type the right name first.")
    if right == ref:
        raise Refused("duplicate", f"That is the same name as {sheet.line(ref).name}.")
    check_in_use(sheet, right)
    entries = _earning_entries(sheet, ref)
    sheet = _sheet_without(sheet, ref, f"Renamed to {right.detail}")
    for entry in entries:
        sheet = sheet.extended(_recorded_again(sheet, entry, right))
    return sheet.build


def _earning_entries(sheet: Sheet, ref: SkillRef) -> list[Entry]:
    return [e for e in sheet.build.standing if e.kind in EARNING_KINDS and SkillRef.of(e) == ref]


def _sheet_without(sheet: Sheet, ref: SkillRef, reason: str) -> Sheet:
    check_in_play(sheet)
    if not can_correct(line := sheet.line(ref)):
        message = "Only a weapon or language that has not been raised can be renamed or dropped."
        raise Refused("depended-on", message)
    for entry in reversed(_earning_entries(sheet, line.ref)):
        sheet = sheet.extended(
            reversals.reverse_entry(sheet, entry, reason=reason, settles_day=False)
        )
    return sheet


def _recorded_again(sheet: Sheet, entry: Entry, ref: SkillRef) -> Build:
    renamed = replace(entry, id=None, detail=ref.detail, pool=ref.pool)
    match entry.kind:
        case Kind.CHECK:
            return sheet.build.then(checks.with_xp_earned(sheet, replace(renamed, paid=0)))
        case Kind.TRAINING:
            return sheet.build.then(Purse.moved_by(entry).gained_by(renamed))
        case Kind.ALLOT:
            return experience.allot_bonus_xp(sheet, ref, -entry.credit)
    # The day's xp needs no entry of its own, since the checks have just earned it afresh.
    return sheet.build
