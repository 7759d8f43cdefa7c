"""The rules that the GM may waive for one character."""

from rulesapp.engine.waivers import WaivableRule, rule_id, withdrawn_rules
from rulesapp.percentile.rulebook import Rulebook
from rulesapp.percentile.terms import ATTRIBUTES


def attribute_range(name: str) -> str:
    return rule_id("attribute-range", name)


def training_limit(skill: str) -> str:
    return rule_id("training-limit", "skill", skill)


def waivable_rules(book: Rulebook) -> list[WaivableRule]:
    skills = book.catalogue.skills.values()
    return [
        *(
            WaivableRule(attribute_range(n), "Attributes", f"{n} outside the range")
            for n in ATTRIBUTES
        ),
        *withdrawn_rules(skills),
        *(
            WaivableRule(
                training_limit(skill.key), "Training", f"{skill.name} past its training limit"
            )
            for skill in skills
            if not skill.knowledge
        ),
    ]
