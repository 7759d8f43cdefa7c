"""Articles on the numbers that a campaign may change."""

from collections.abc import Iterator

from rulesapp.jidian.house_rules import HouseRules
from rulesapp.reference.articles import Article, Fact, ladder
from rulesapp.spec import Named

USUAL = HouseRules()


def is_house_rule(rules: HouseRules, name: str) -> bool:
    """One of the book's own numbers becomes a house rule once it is changed."""
    return name not in rules.FROM_THE_BOOK or getattr(rules, name) != getattr(USUAL, name)


def house_rule_articles(rules: HouseRules) -> Iterator[Article]:
    for name, field in HouseRules.model_fields.items():
        value, usual = getattr(rules, name), getattr(USUAL, name)
        ours = is_house_rule(rules, name)
        entry = Named(
            key=name.replace("_", "-"),
            name=str(field.title),
            summary=str(field.description),
            aliases=("House rules",),
        )
        facts = []
        if isinstance(value, tuple):
            unit = "XP" if name.endswith("_xp") else "CP"
            facts.append(Fact("Each level costs", steps=ladder(value, unit)))
        if value != usual:
            was = ", ".join(map(str, usual)) if isinstance(usual, tuple) else usual
            source = "the book's" if name in rules.FROM_THE_BOOK else "our usual"
            facts.append(Fact("Changed here", f"From {source} {was}."))
        figure = "" if isinstance(value, tuple) else str(value)
        yield Article(entry, tuple(facts), () if ours else ("From the book",), figure, ours)
