"""The book's own catalogue."""

from functools import cache

from rulesapp.fixture_files import read_fixture
from rulesapp.jidian.catalogue import Catalogue
from rulesapp.jidian.specs import Boon, Hitch, Skill, Sphere, TalentGroup
from rulesapp.spec import Named

FILES: dict[str, type[Named]] = {
    "skills": Skill,
    "boons": Boon,
    "hitches": Hitch,
    "talent_groups": TalentGroup,
    "spheres": Sphere,
}


@cache
def built_in() -> Catalogue:
    return Catalogue(
        spec.model_validate({"key": key, **fields})
        for name, spec in FILES.items()
        for key, fields in read_fixture(f"jidian/{name}").items()
    )
