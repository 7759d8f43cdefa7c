"""Links with which a locked-out player sets a password.

Whoever makes a link could use it themselves. So it works only for an account that holds nothing
but a player's place in their campaign, both when it is made and when it is used. Afterwards
`hitchpost.accounts.passwords.confinement` keeps the account so, until the host gives it a password.
"""

import shlex
from uuid import UUID

from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.core.signing import BadSignature, Signer
from django.db.models import Q
from django.utils import timezone

from campaigns.models import STAFF_ROLES, Campaign, Dossier, Member, PasswordLink, Removal, Role
from characters.jobs.running import stop_job
from characters.models import Character, Comment, State
from characters.models.jobs import JobState
from rulesapp.engine.problems import Refused

# A link's address is signed, so that the rows in a backup open nothing.
SALT = "hitchpost.password-link"


def hosts_command(user: User) -> str:
    return f"hitchpost password {shlex.quote(user.username)}"


def has_standing_beyond(user: User, campaign_id: UUID | None) -> bool:
    """Whether the account is anything more than a player of this campaign."""
    return (
        user.is_superuser
        or user.is_staff
        or bool(user.email)
        or EmailAddress.objects.filter(user=user).exists()
        or user.memberships.exclude(campaign=campaign_id, role=Role.PLAYER).exists()
        # Staff there could let the account back in.
        or Removal.objects.filter(user=user).exclude(campaign=campaign_id).exists()
    )


def _has_characters_beyond(user: User, campaign: Campaign) -> bool:
    """A character here counts too, if it has a past elsewhere that only its player can reach."""
    theirs = Character.objects.filter(owner=user)
    pasts = ~Q(campaign=campaign) | Q(came_from__standard=False)
    return (
        theirs.filter(~Q(ruleset=campaign.ruleset_id) | Q(state=State.APPLYING)).exists()
        or Dossier.objects.filter(pasts, character__in=theirs).exists()
        or Comment.objects.filter(character__in=theirs).exclude(ruleset=campaign.ruleset).exists()
        # Another campaign's memorial outlasts the character, and is in the account's download.
        or user.endings.exclude(campaign=campaign).exists()
    )


def _is_within_campaign(user: User, campaign: Campaign) -> bool:
    return (
        user.is_active
        and campaign.members.filter(user=user).exists()
        and not has_standing_beyond(user, campaign.pk)
        and not _has_characters_beyond(user, campaign)
    )


def confining_link(user: User) -> PasswordLink | None:
    return user.password_links.used().filter(confines=True).first()


def make_link(player: Member, *, by: Member) -> PasswordLink:
    """It replaces any earlier link. Call this with the campaign locked."""
    user, campaign = player.user, player.campaign
    if not _is_within_campaign(user, campaign):
        # Every cause gets the same words, so that staff learn nothing of what the account holds.
        raise Refused(
            "beyond-campaign",
            f"Only the site's host can give {player.name} a new password. "
            f"Ask the host to run: {hosts_command(user)}",
        )
    user.password_links.filter(used_at=None).delete()
    return campaign.password_links.create(user=user, author=by.user, old_password=user.password)


def revoke_links_of(member: Member) -> None:
    """Revoke the links made for or by this member, whose place in the campaign is changing."""
    theirs = Q(user=member.user_id) | Q(author=member.user_id)
    member.campaign.password_links.filter(theirs, used_at=None).delete()


def signed_id_of(link: PasswordLink) -> str:
    return Signer(salt=SALT).sign(link.pk.hex)


def find_working_link(signed_id: str) -> PasswordLink | None:
    try:
        pk = Signer(salt=SALT).unsign(signed_id)
    except BadSignature:
        return None
    link = PasswordLink.objects.unused_and_in_time().filter(pk=pk).first()
    if link is None or link.campaign is None or link.old_password != link.user.password:
        return None
    staff = link.campaign.members.filter(role__in=STAFF_ROLES, user__is_active=True)
    is_still_staff = staff.filter(user=link.author_id).exists()
    return link if is_still_staff and _is_within_campaign(link.user, link.campaign) else None


def use_link(link: PasswordLink, password_hash: str) -> None:
    """The account and the campaign must be locked. A new password ends every sign-in."""
    link.user.password = password_hash
    link.user.save(update_fields=["password"])
    link.used_at, link.confines = timezone.now(), True
    link.save(update_fields=["used_at", "confines"])
    # A job may hold a character from outside the campaign, or be about to make one.
    for job in link.user.jobs.all():
        stop_job(job, JobState.CANCELLED)
        job.delete()
    assert link.campaign
    link.campaign.staff_actions.create(
        author_id=link.author_id,
        player=link.user,
        words="gave {player} a password link, which has now been used",
    )


def end_confinement(user: User) -> None:
    """Call this once the account has a password that no staff can know."""
    user.password_links.update(confines=False, old_password="")
