"""Deleting an account, with all that is its alone and nothing that is anyone else's."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from campaigns.long_work import delete_prepared_replies
from campaigns.members import departed, moves
from campaigns.models import Campaign, Dossier, Member, Role
from campaigns.models.slips import Slip
from campaigns.pack.keeping import delete_files_that_hold
from characters.models import Character, Comment, EntryRow
from characters.portraits.storing import save_portrait
from rulesapp.engine.problems import Refused
from rulesapp.models import Ruleset
from rulesapp.text.names import list_in_words


@dataclass(frozen=True, slots=True)
class DeletionPreview:
    """What would become of each of a user's campaigns and characters."""

    user: User
    # Nobody else is in these.
    deleted_campaigns: list[Campaign]
    # These would have members and no Owner.
    stranded_campaigns: list[Campaign]
    continuing_campaigns: list[Campaign]

    @property
    def claimed_characters(self) -> QuerySet[Character]:
        """These go back to the campaigns that made them."""
        kept = moves.claimed_characters().exclude(ruleset__campaign__in=self.deleted_campaigns)
        return kept.filter(owner=self.user).select_related("ruleset").order_by("created_at")

    @property
    def own_characters(self) -> QuerySet[Character]:
        return self.user.characters.exclude(pk__in=self.claimed_characters).order_by("created_at")


def preview_deletion(user: User) -> DeletionPreview:
    others = ~Q(members__user=user)
    campaigns = _campaigns_of(user).annotate(
        others=Count("members", filter=others),
        other_owners=Count("members", filter=others & Q(members__role=Role.OWNER)),
    )
    listed = list(campaigns.select_related("ruleset").order_by("ruleset__name"))
    return DeletionPreview(
        user,
        deleted_campaigns=[each for each in listed if not each.others],
        stranded_campaigns=[each for each in listed if each.others and not each.other_owners],
        continuing_campaigns=[each for each in listed if each.other_owners],
    )


def characters_to_delete(user: User) -> QuerySet[Character]:
    """Return the user's own characters, and those of the campaigns that go with the user."""
    preview = preview_deletion(user)
    campaigns_own = Q(owner=None, ruleset__campaign__in=preview.deleted_campaigns)
    return Character.objects.filter(Q(pk__in=preview.own_characters) | campaigns_own)


@transaction.atomic
def delete_account(user: User) -> None:
    """What they entered in other people's histories stays, without their name."""
    _lock_all_that_changes(user)
    preview = preview_deletion(user)
    if preview.stranded_campaigns:
        names = list_in_words(campaign.name for campaign in preview.stranded_campaigns)
        message = f"You are the only Owner of {names}. Make someone else an Owner first."
        raise Refused("last-owner", message)
    rulesets = _private_ruleset_ids(user)
    delete_files_that_hold(user.characters.all())
    delete_prepared_replies(_campaigns_of(user) | _campaigns_that_know(user.characters.all()))
    Slip.objects.filter(character__owner=user).update(player_name="")
    # A claimed character goes back to its campaign, but not with what may be the user's own face.
    for loaded in moves.load_each_locked(preview.claimed_characters, None):
        save_portrait(loaded, None)
    for loaded in moves.load_each_locked(preview.claimed_characters, None):
        moves.take_back_claim(loaded.character.ruleset.campaign, loaded)
    for character in user.characters.all():
        for campaign in _campaigns_that_know(Character.objects.filter(pk=character.pk)):
            departed.move_records_to_stand_in(campaign, character)
    for campaign in preview.deleted_campaigns:
        _delete_campaign(campaign, user)
    user.delete()
    awaited = Dossier.objects.filter(came_from__in=rulesets).values("came_from")
    Ruleset.objects.filter(pk__in=rulesets, characters=None).exclude(pk__in=awaited).delete()


def _lock_all_that_changes(user: User) -> None:
    """Lock in the order of `campaigns.access`. All that the user wrote will lose their name."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
    entries = EntryRow.objects.filter(Q(author=user) | Q(decided_by=user))
    touched = Character.objects.filter(
        Q(owner=user)
        | Q(ruleset__in=_campaigns_of(user).values("ruleset"))
        | Q(pk__in=entries.values("character"))
        | Q(pk__in=Comment.objects.filter(author=user).values("character"))
    )
    campaigns = _campaigns_of(user) | _campaigns_that_know(touched)
    list(campaigns.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    list(touched.select_for_update().order_by("pk").values_list("pk"))


def _campaigns_that_know(characters: QuerySet[Character]) -> QuerySet[Campaign]:
    """Return the characters' campaigns, and their former ones, which have kept a dossier."""
    dossiers = Dossier.objects.filter(character__in=characters)
    return Campaign.objects.filter(
        Q(ruleset__in=characters.values("ruleset")) | Q(pk__in=dossiers.values("campaign"))
    )


def _campaigns_of(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk__in=Member.objects.filter(user=user).values("campaign"))


def _private_ruleset_ids(user: User) -> list[int]:
    """Return the rulesets that the user's imports brought, even for characters in a campaign."""
    in_use = Character.objects.filter(owner=user).values("ruleset")
    set_aside = Dossier.objects.filter(character__owner=user).values("came_from")
    private = Ruleset.objects.filter(standard=False, campaign=None)
    return list(private.filter(Q(pk__in=in_use) | Q(pk__in=set_aside)).values_list("pk", flat=True))


def _delete_campaign(campaign: Campaign, user: User) -> None:
    guests = campaign.characters.exclude(owner=None).exclude(owner=user)
    for loaded in moves.load_each_locked(guests, None):
        moves.take_out(campaign, loaded)
    ruleset, characters = campaign.ruleset, campaign.characters
    campaign.delete()
    characters.delete()
    ruleset.delete()
