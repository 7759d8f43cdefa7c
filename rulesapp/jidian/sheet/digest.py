"""All of a sheet that a change of rules can touch."""

from collections.abc import Hashable

from rulesapp.homebrew.impact import Digest, Number
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.terms import Kind
from rulesapp.text.phrasing import with_minus_sign


def sheet_digest(sheet: Sheet) -> Digest:
    numbers: dict[Hashable, Number] = {
        label: Number(label, value)
        for label, value in (_account_words(sheet) | _stat_words(sheet)).items()
    }
    for line in sheet.skills:
        numbers[line.ref] = Number(
            line.name, with_minus_sign(line.total.value) if line.total else "no roll"
        )
    return Digest(numbers, _held_keys(sheet), [*sheet.problems, *sheet.notices])


def _account_words(sheet: Sheet) -> dict[str, str]:
    if not sheet.build.finished:
        return {"CP left": with_minus_sign(sheet.cp.left), "Hitches": sheet.cp.hitch_tally}
    return {"XP unspent": sheet.xp.held}


def _stat_words(sheet: Sheet) -> dict[str, str]:
    stats = sheet.stats
    totals = {
        **stats.secondary,
        "Dodge defense": stats.dodge,
        "Block": stats.block,
        "Parry": stats.parry,
        "Resist damage": stats.soak,
        **{f"{skill}, in close combat": total for skill, total in stats.close_combat},
    }
    money = {"Starting wealth": stats.starting_wealth, "Monthly income": stats.monthly_income}
    return {label: with_minus_sign(total.value) for label, total in totals.items()} | {
        label: f"${total.value:,}" for label, total in money.items()
    }


def _held_keys(sheet: Sheet) -> set[tuple[str, str]]:
    held = {(entry.kind, entry.key) for entry in (*sheet.talents, *sheet.build.requests)}
    held |= {(Kind.SKILL, line.ref.key) for line in sheet.skills if line.level}
    for each in sheet.held.traits.values():
        held.add((each.entry.kind, each.entry.key))
        if sphere := sheet.book.catalogue.find("sphere", each.entry.detail):
            held.add((sphere.kind, sphere.key))
    return held
