from campaigns.models import nights, pack, removal, rule_changes, scenes, tables
from campaigns.models.award import Award
from campaigns.models.campaign import STAFF_ROLES, Campaign, Member, Role
from campaigns.models.dossier import Dossier, Listing, StaffNote

__all__ = [
    "STAFF_ROLES",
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
