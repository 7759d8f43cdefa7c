from campaigns.models import (
    downtime,
    imports,
    memorial,
    moving_in,
    news,
    nights,
    notes,
    pack,
    purses,
    removal,
    rsvp,
    rule_changes,
    rumours,
    scenes,
    summaries,
    tables,
)
from campaigns.models.award import Award
from campaigns.models.campaign import STAFF_ROLES, Campaign, Member, Role
from campaigns.models.dossier import Dossier, Listing
from campaigns.models.notes import StaffNote
from campaigns.models.password_link import PasswordLink
from campaigns.models.staff_action import StaffAction

__all__ = [
    "STAFF_ROLES",
    "Award",
    "Campaign",
    "Dossier",
    "Listing",
    "Member",
    "PasswordLink",
    "Role",
    "StaffAction",
    "StaffNote",
    "downtime",
    "imports",
    "memorial",
    "moving_in",
    "news",
    "nights",
    "notes",
    "pack",
    "purses",
    "removal",
    "rsvp",
    "rule_changes",
    "rumours",
    "scenes",
    "summaries",
    "tables",
]
