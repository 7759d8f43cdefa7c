"""What a sheet gives to spend between two games. All of it is house rule."""

from rulesapp.engine.downtime import Means
from rulesapp.jidian.catalogue.specs import Boon, DowntimeGrant
from rulesapp.jidian.house_rules import HouseRules
from rulesapp.jidian.sheet.sheet import Sheet

PERSONAL = "personal"


def downtime_allowance(sheet: Sheet, weeks: int = 0) -> list[Means]:
    """It is the same however many weeks pass. A boon that waits for staff gives nothing."""
    rules, personal, others = sheet.book.rules, sheet.book.rules.downtime_actions, []
    for (_, key, detail), held in sheet.held.traits.items():
        boon = held.trait
        if not (isinstance(boon, Boon) and (grant := boon.downtime)) or held.entry.waits:
            continue
        if grant.gives == "action":
            personal += grant.amount
            continue
        sphere = sheet.book.catalogue.sphere_of(boon, held.entry.detail)
        is_points = grant.gives == "point"
        means = Means(
            key=f"{key}:{detail}",
            name=sheet.book.name(held.entry),
            group=sphere.name if sphere else boon.name,
            amount=points_per_level(rules, grant) * held.level if is_points else grant.amount,
            unit=grant.gives,
            is_divisible=is_points,
        )
        others.append(means)
    own = Means(PERSONAL, "Personal action", "Personal actions", personal, "action")
    return [means for means in (own, *others) if means.amount]


def points_per_level(rules: HouseRules, grant: DowntimeGrant) -> int:
    return grant.amount * rules.influence_per_level
