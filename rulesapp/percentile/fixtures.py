"""The book's own catalogue."""

from functools import cache

from rulesapp.catalogues import read_specs
from rulesapp.percentile.catalogue import Catalogue
from rulesapp.percentile.specs import Increment, KnowledgePrice, Level, Skill
from rulesapp.spec import Named

FILES: dict[str, type[Named]] = {
    "skills": Skill,
    "increments": Increment,
    "knowledge_prices": KnowledgePrice,
    "levels": Level,
}


@cache
def built_in() -> Catalogue:
    return Catalogue(read_specs("percentile", FILES))
