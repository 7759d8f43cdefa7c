"""Founding a campaign, and who is in it. Call these inside `campaigns.access.changing_campaign`."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify

from campaigns.members import moves
from campaigns.models import Campaign, Member, Removal, Role
from campaigns.models.campaign import new_code
from campaigns.team import password_links
from rulesapp.engine.problems import Refused
from rulesapp.models import Ruleset
from rulesapp.registry import FIRST_GAME, PACKAGES
from rulesapp.text.names import unused_name

# These are other routes under /campaigns/, or belong to the demo.
RESERVED_SLUGS = frozenset({"new", "join", "claim", "demo", *(f"demo-{g}" for g in PACKAGES)})


@transaction.atomic
def create_campaign(
    *, by: User, name: str, known_as: str, game: str = FIRST_GAME, slug: str = ""
) -> Campaign:
    # This lock makes founders take turns, so that two cannot get the same slug.
    Ruleset.objects.select_for_update(no_key=True).filter(standard=True).first()
    campaign = Campaign.objects.create(
        slug=slug or _free_slug(name),
        ruleset=Ruleset.objects.create(game=game, name=name, reviewed=True),
        invite_code=new_code(),
    )
    Member.objects.create(campaign=campaign, user=by, role=Role.OWNER, name=known_as)
    return campaign


def _free_slug(name: str) -> str:
    stem = slugify(name)[:40].strip("-") or "campaign"
    taken = {*Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True)}
    return unused_name(stem, taken | RESERVED_SLUGS)


def add_member(campaign: Campaign, user: User, *, known_as: str) -> Member:
    return campaign.members.get_or_create(user=user, defaults={"name": known_as})[0]


def set_role(member: Member, role: Role) -> None:
    if role != Role.OWNER:
        _check_not_last_owner(member)
    if role != Role.PLAYER and password_links.confining_link(member.user):
        raise Refused(
            "confined",
            f"The password of {member.name} was set through a link, so staff may know it. First "
            f"ask the site's host to run: {password_links.hosts_command(member.user)}",
        )
    if role != member.role:
        password_links.revoke_links_of(member)
    member.role = role
    member.save(update_fields=["role"])


def remove_member(member: Member, *, by: User) -> None:
    """Their characters go with them, whole. Secrets and staff notes stay."""
    _check_not_last_owner(member)
    theirs = member.campaign.characters.filter(owner=member.user_id)
    for loaded in moves.load_each_locked(theirs, by):
        moves.take_out(member.campaign, loaded)
    if member.user != by:
        Removal.objects.create(campaign=member.campaign, user=member.user, name=member.name)
    password_links.revoke_links_of(member)
    member.delete()


def _check_not_last_owner(member: Member) -> None:
    others = member.campaign.members.filter(role=Role.OWNER).exclude(pk=member.pk)
    if member.is_owner and not others.exists():
        message = f"{member.name} is the only Owner. Make someone else an Owner first."
        raise Refused("last-owner", message)
