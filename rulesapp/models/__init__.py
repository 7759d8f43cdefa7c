from rulesapp.models import percentile
from rulesapp.models.jidian import Boon, Hitch, Skill, Sphere, TalentGroup
from rulesapp.models.ruleset import Ruleset

__all__ = ["Boon", "Hitch", "Ruleset", "Skill", "Sphere", "TalentGroup", "percentile"]
