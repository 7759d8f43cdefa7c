"""What a choice would do to the sheet, and which choices would do the most."""

from collections import defaultdict
from collections.abc import Iterator

from characters.jidian.sheet_view import defense_totals
from characters.sheet.rules import Ref
from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue import effects
from rulesapp.jidian.catalogue.specs import TalentGroup, Trait
from rulesapp.jidian.rulebook import TRAIT_KINDS
from rulesapp.jidian.sheet.holdings import Holdings, skill_ref
from rulesapp.jidian.sheet.sheet import Sheet
from rulesapp.jidian.sheet.skills import Skills
from rulesapp.jidian.sheet.stats import secondary_stats
from rulesapp.jidian.terms import Kind, SkillRef
from rulesapp.text.names import cut_short
from rulesapp.text.phrasing import with_minus_sign

MOST_CHANGES = 3
COUNTED_EFFECTS = (effects.SkillBonus, effects.StatBonus, effects.Wealth, effects.Includes)


def what_would_change(sheet: Sheet, choice: Entry) -> str:
    """Return the totals that would move, such as "Dodge 4 → 5"."""
    catalogue, refs, with_stats = sheet.book.catalogue, _trained(sheet), True
    if choice.kind == Kind.SKILL:
        refs, with_stats = [skill_ref(choice)], catalogue.skills[choice.key].defends is not None
    elif choice.kind in TRAIT_KINDS:
        trait = catalogue.trait(choice.kind, choice.key)
        if not any(isinstance(effect, COUNTED_EFFECTS) for effect in trait.effects):
            return ""
    after = sheet.held.after([choice])
    old = _totals(sheet.held, sheet.rolls, refs, with_stats=with_stats)
    new = _totals(after, Skills(after), refs, with_stats=with_stats)
    own = sheet.book.name(choice) if choice.kind == Kind.SKILL else ""
    moved = [
        f"{'Total' if label == own else label} {old[label]} → {new[label]}"
        for label in new
        if old[label] != new[label]
    ]
    if own and not moved and choice.key in sheet.held.skills_by_key:
        return f"Total stays {new[own]}: you already know a related specialty"
    return " · ".join(cut_short(moved, MOST_CHANGES))


def _totals(
    held: Holdings, skills: Skills, refs: list[SkillRef], *, with_stats: bool
) -> dict[str, str]:
    lines = map(skills.line, refs)
    totals = {e.name: with_minus_sign(e.total.value) if e.total else "none" for e in lines}
    if with_stats:
        stats = secondary_stats(held, skills)
        # Dodge is a skill too, so a defense says that it is one.
        defenses = {f"{name} defense": total for name, total in defense_totals(stats).items()}
        named = {**stats.secondary, **defenses, "Resist damage (no armor)": stats.soak}
        totals |= {label: with_minus_sign(total.value) for label, total in named.items()}
        totals["Starting wealth"] = f"${stats.starting_wealth.value:,}"
    return totals


def favoured_skills(sheet: Sheet) -> Iterator[tuple[str, list[Ref]]]:
    """Yield the skills that each boon or talent group boosts, if no specialty is held yet."""
    by_source = defaultdict(list)
    for line in sheet.skills:
        if line.bonus > 0 and line.ref.key not in sheet.held.skills_by_key:
            by_source[line.bonuses[0].label].append(Ref(Kind.SKILL, *line.ref))
    yield from ((f"Your {source} gives a bonus to", refs) for source, refs in by_source.items())


def favoured_boosters(sheet: Sheet, kind: str) -> Iterator[tuple[str, list[Ref]]]:
    """Yield the boons or talent groups that boost trained skills, those that boost most first."""
    trained, counts = _trained(sheet), {}
    for spec in sheet.book.catalogue.by_kind[kind].values():
        assert isinstance(spec, Trait | TalentGroup)
        boosted = _boosted_by(spec)
        counts[spec.key] = sum(ref.is_among(boosted) for ref in trained)
    best = sorted(filter(counts.get, counts), key=counts.__getitem__, reverse=True)
    yield "Good for skills that you have", [Ref(kind, key) for key in best]


def _boosted_by(spec: Trait | TalentGroup) -> list[SkillRef]:
    if isinstance(spec, TalentGroup):
        return [*spec.skills, *(ref for pick in spec.picks for ref in pick.options)]
    bonuses = (e for e in spec.effects if isinstance(e, effects.SkillBonus) and e.amount > 0)
    return [ref for bonus in bonuses for ref in bonus.skills]


def _trained(sheet: Sheet) -> list[SkillRef]:
    return [line.ref for line in sheet.skills if line.level]
