from campaigns.models import (
    downtime,
    importing,
    memorial,
    news,
    nights,
    notes,
    pack,
    purses,
    rsvp,
    rule_changes,
    rumours,
    scenes,
    slips,
    summaries,
    tables,
)
from campaigns.models.awards import Award
from campaigns.models.campaign import STAFF_ROLES, Campaign, Member, Removal, Role
from campaigns.models.dossier import Dossier, Listing
from campaigns.models.notes import StaffNote
from campaigns.models.team import PasswordLink, StaffAction

__all__ = [
    "STAFF_ROLES",
    "Award",
    "Campaign",
    "Dossier",
    "Listing",
    "Member",
    "PasswordLink",
    "Removal",
    "Role",
    "StaffAction",
    "StaffNote",
    "downtime",
    "importing",
    "memorial",
    "news",
    "nights",
    "notes",
    "pack",
    "purses",
    "rsvp",
    "rule_changes",
    "rumours",
    "scenes",
    "slips",
    "summaries",
    "tables",
]
