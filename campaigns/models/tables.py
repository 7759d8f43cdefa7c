from django.db import models

from campaigns.models.campaign import Campaign


class RememberedMapping(models.Model):
    """What staff said of a spreadsheet's columns, for the next one with the same headings."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    purpose = models.CharField(max_length=20)
    # This is a fingerprint of the headings. Neither they nor any cell is stored.
    headings = models.CharField(max_length=64)
    # These give the meaning of a column or a value, by the name of its control on the page.
    choices = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "purpose", "headings"], name="mapping_once")
        ]

    def __str__(self) -> str:
        return f"{self.purpose} {self.headings}"
