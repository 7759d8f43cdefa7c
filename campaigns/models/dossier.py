from django.db import models

from campaigns.models.campaign import Campaign, Member
from characters.models import Character
from rulesapp.models import Ruleset


class Listing(models.TextChoices):
    HIDDEN = "hidden", "Nothing"
    NAME = "name", "The character's name"
    CONCEPT = "concept", "The name and concept"
    PLAYER = "player", "The name, the concept and who plays it"


class Dossier(models.Model):
    """What a campaign keeps about one character. It stays behind when the character leaves."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="dossiers")
    character = models.ForeignKey(Character, models.CASCADE, related_name="dossiers")
    # The owner chooses how much of it other players see in the cast list.
    listing = models.CharField(max_length=10, choices=Listing, default=Listing.HIDDEN)
    # This is the character as staff last sent it back, so that they can see what changed since.
    last_reviewed = models.JSONField(null=True)
    claim_code = models.CharField(max_length=32, blank=True, db_index=True)
    # The campaign made it and a player claimed it, so the campaign can have it back.
    claimed = models.BooleanField(default=False)
    # A rebuild has taken its place. That stays so even if either of them leaves.
    replaced = models.BooleanField(default=False)
    # A rebuild keeps the old sheet's story and the ids of its secrets, as they were when copied.
    copied = models.JSONField(null=True)
    # It goes back to these rules if it leaves.
    came_from = models.ForeignKey(Ruleset, models.SET_NULL, null=True, related_name="+")
    # One of staff has taken what waits at the desk, and has it until this time.
    taken_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    taken_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "character"], name="one_dossier_each")
        ]

    def __str__(self) -> str:
        return f"Dossier on {self.character_id}"

    @classmethod
    def get_or_unsaved(cls, campaign: Campaign, character: Character) -> "Dossier":
        """A new dossier is returned unsaved, so that reading one writes nothing."""
        found = cls.objects.filter(campaign=campaign, character=character).first()
        return found or cls(campaign=campaign, character=character)
