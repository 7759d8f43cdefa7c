"""Articles on the numbers that a campaign may change."""

from collections.abc import Callable
from typing import Any, ClassVar

from rulesapp.catalogue.spec import Named, Rules
from rulesapp.homebrew.differences import HOUSE_RULE
from rulesapp.reference.articles import Article, Fact, Section
from rulesapp.text.phrasing import in_words


class HouseRule(Named):
    kind: ClassVar[str] = HOUSE_RULE


def is_house_rule(rules: Rules, name: str) -> bool:
    """One of the book's own numbers becomes a house rule once it is changed."""
    usual = type(rules).model_fields[name].default
    return name not in rules.FROM_THE_BOOK or getattr(rules, name) != usual


def house_rule_section(rules: Rules, spell_out: Callable[[str, tuple[Any, ...]], Fact]) -> Section:
    """`spell_out` is given the name and the value of each rule that is a list of numbers."""
    articles = []
    for name, field in type(rules).model_fields.items():
        value, is_ours = getattr(rules, name), is_house_rule(rules, name)
        entry = HouseRule(
            key=name.replace("_", "-"),
            name=str(field.title),
            summary=str(field.description),
            aliases=("House rules",),
        )
        facts = (spell_out(name, value),) if isinstance(value, tuple) else ()
        figure = "" if facts else in_words(value).capitalize()
        tags = () if is_ours else ("From the book",)
        articles.append(Article(entry, facts, tags, price=figure, house_rule=is_ours))
    lead = (
        "The book leaves most of these numbers out. Those marked “house rule” are ours and not "
        "the book's. A campaign can change any of them."
    )
    return Section("house-rules", "House rules", lead, tuple(articles))
