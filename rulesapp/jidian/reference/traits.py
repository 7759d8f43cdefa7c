"""Articles on boons, hitches, talent groups and spheres."""

from collections.abc import Iterator

from rulesapp.engine.builds import Entry
from rulesapp.jidian.catalogue.entries import Catalogue
from rulesapp.jidian.catalogue.specs import Boon, Hitch, Pick, Sphere, TalentGroup, Trait
from rulesapp.jidian.play.downtime import points_per_level
from rulesapp.jidian.reference.effects import describe_effects
from rulesapp.jidian.reference.links import SLUGS, link_to
from rulesapp.jidian.rulebook import Rulebook
from rulesapp.jidian.sheet.budget import cp_price
from rulesapp.jidian.sheet.holdings import Holdings
from rulesapp.reference.articles import Article, Fact, Link, price_steps
from rulesapp.text.names import list_in_words
from rulesapp.text.phrasing import count_in_words, range_in_words, with_sign

STAFF_APPROVE = "Staff approve"


def level_prices(book: Rulebook, trait: Trait) -> tuple[int, ...]:
    nobody = Holdings(book, {})
    return tuple(
        abs(cp_price(nobody, Entry(trait.kind, trait.key, level=level)))
        for level, _ in enumerate(trait.levels, start=1)
    )


def trait_article(book: Rulebook, trait: Trait) -> Article:
    prices = level_prices(book, trait)
    tags = {
        "Repeatable": trait.repeatable,
        STAFF_APPROVE: trait.needs_approval,
        "Staff set the level": trait.staff_priced,
    }
    facts = (
        *_level_facts(trait, prices),
        *_question_facts(trait),
        *describe_effects(book.catalogue, trait),
        *_downtime_facts(book, trait),
        *_family_facts(book.catalogue, trait),
    )
    price = f"{'Gives ' if isinstance(trait, Hitch) else ''}{range_in_words(prices)} CP"
    return Article(trait, facts, tuple(tag for tag, holds in tags.items() if holds), price)


def talent_article(book: Rulebook, group: TalentGroup) -> Article:
    catalogue, bonus = book.catalogue, with_sign(group.bonus)
    facts = [pick_fact(catalogue, pick, bonus) for pick in group.picks]
    if group.skills:
        links = tuple(
            link_to(catalogue.skills[ref.key])._replace(label=catalogue.skill_name(ref))
            for ref in group.skills
        )
        facts.insert(0, Fact(f"Always {bonus} to", links=links))
    tags = ("Creation only", STAFF_APPROVE) if group.needs_approval else ("Creation only",)
    return Article(group, tuple(facts), tags, f"{group.cp} CP")


def sphere_article(sphere: Sphere) -> Article:
    return Article(sphere, tags=(STAFF_APPROVE,) if sphere.needs_approval else ())


def _downtime_facts(book: Rulebook, trait: Trait) -> Iterator[Fact]:
    if not (isinstance(trait, Boon) and (grant := trait.downtime)):
        return
    if grant.gives == "point":
        gives = f"{count_in_words(points_per_level(book.rules, grant), 'point')} for each level"
    else:
        noun = "more personal action" if grant.gives == "action" else grant.gives
        gives = count_in_words(grant.amount, noun)
    yield Fact("In each downtime (house rule)", f"{gives}.")


def _level_facts(trait: Trait, prices: tuple[int, ...]) -> Iterator[Fact]:
    if len(prices) > 1:
        labels = [level.label for level in trait.levels]
        yield Fact("Levels, with the total for each", steps=price_steps(prices, "CP", labels))


def _question_facts(trait: Trait) -> Iterator[Fact]:
    if detail := trait.detail:
        choices = f" {list_in_words(detail.choices, 'or')}." if detail.choices else ""
        links = (Link("See the spheres", SLUGS[Sphere]),) if detail.spheres else ()
        yield Fact("You must answer", detail.prompt + choices, links=links)
    for question in trait.price_questions:
        answers = tuple(Fact(answer, f"{with_sign(cp)} CP") for answer, cp in question.answers)
        yield Fact("Towards the price", question.prompt, cases=answers)


def _family_facts(catalogue: Catalogue, trait: Trait) -> Iterator[Fact]:
    traits: list[Trait] = [*catalogue.boons.values(), *catalogue.hitches.values()]
    kin = [t for t in traits if trait.family and t.family == trait.family and t is not trait]
    if kin:
        others = list_in_words((other.name for other in kin), "or")
        yield Fact(f"{trait.family.capitalize()} family", f"Can't go with {others}.")


def pick_fact(catalogue: Catalogue, pick: Pick, bonus: str) -> Fact:
    options = list_in_words(map(catalogue.skill_name, pick.options))
    among = f", from {options}" if len(pick.options) > 1 or options not in pick.label else ""
    others = " Staff may approve another skill." if pick.open else ""
    return Fact(pick.label, f"Pick {pick.count} for {bonus}{among}.{others}")
