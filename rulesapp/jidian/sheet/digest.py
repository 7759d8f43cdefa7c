"""All of a sheet that a change of rules can touch."""

from collections.abc import Hashable, Iterator

from rulesapp.homebrew.impact import Digest, Number
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import Kind
from rulesapp.text.phrasing import with_minus_sign


def sheet_digest(sheet: Sheet) -> Digest:
    numbers: dict[Hashable, Number] = {n.label: n for n in _accounts_and_stats(sheet)}
    for line in sheet.skills:
        total = with_minus_sign(line.total.value) if line.total else "no roll"
        numbers[line.ref] = Number(line.name, total)
    return Digest(numbers, _held_keys(sheet), [*sheet.problems, *sheet.notices])


def _accounts_and_stats(sheet: Sheet) -> Iterator[Number]:
    if sheet.build.finished:
        yield Number("XP unspent", sheet.xp.held)
    else:
        yield Number("CP left", with_minus_sign(sheet.cp.left))
        yield Number("Hitches", sheet.cp.hitch_tally)
    stats = sheet.stats
    totals = {
        **stats.secondary,
        "Dodge defense": stats.dodge,
        "Block": stats.block,
        "Parry": stats.parry,
        "Resist damage": stats.soak,
        **{f"{skill}, in close combat": total for skill, total in stats.close_combat},
    }
    yield from (Number(label, with_minus_sign(total.value)) for label, total in totals.items())
    yield Number("Starting wealth", f"${stats.starting_wealth.value:,}")
    yield Number("Monthly income", f"${stats.monthly_income.value:,}")


def _held_keys(sheet: Sheet) -> set[tuple[str, str]]:
    held = {(entry.kind, entry.key) for entry in (*sheet.talents, *sheet.build.requests)}
    held |= {(Kind.SKILL, line.ref.key) for line in sheet.skills if line.level}
    for each in sheet.held.traits.values():
        held.add((each.entry.kind, each.entry.key))
        if sphere := sheet.book.catalogue.sphere_of(each.trait, each.entry.detail):
            held.add((sphere.kind, sphere.key))
    return held
