from campaigns.models import nights, pack, removal, rule_changes, scenes, tables
from campaigns.models.award import Award
from campaigns.models.campaign import Campaign, Member, Role
from campaigns.models.dossier import Dossier, Listing, StaffNote

__all__ = [
    "Award",
    "Campaign",
    "Dossier",
    "Listing",
    "Member",
    "Role",
    "StaffNote",
    "nights",
    "pack",
    "removal",
    "rule_changes",
    "scenes",
    "tables",
]
