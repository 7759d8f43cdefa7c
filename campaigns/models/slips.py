from django.db import models

from campaigns.models.campaign import Campaign
from characters import limits
from characters.models import Character


class Slip(models.Model):
    """It says that a character is meant for a player, and so is no NPC while nobody owns it.

    The code that is printed on it is the dossier's `claim_code`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="slips")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # This is empty for a ready-made, which is for whoever takes it.
    player_name = models.CharField(max_length=limits.NAME, blank=True)
    # Slips that staff last chose to print together share this, which is the address of their PDF.
    batch = models.UUIDField(null=True)

    def __str__(self) -> str:
        return f"Slip for {self.character_id}"
