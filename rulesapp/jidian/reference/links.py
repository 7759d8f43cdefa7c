"""Where each kind of entry stands in the reference."""

from rulesapp.jidian.catalogue.specs import Boon, Hitch, Skill, Sphere, TalentGroup, Trait
from rulesapp.reference.articles import Link

SLUGS = {
    Skill: "skills",
    Boon: "boons",
    Hitch: "hitches",
    TalentGroup: "talents",
    Sphere: "spheres",
}


def link_to(entry: Skill | Trait | TalentGroup, remark: str = "") -> Link:
    return Link(f"{entry.name} {remark}".strip(), SLUGS[type(entry)], entry.key)
