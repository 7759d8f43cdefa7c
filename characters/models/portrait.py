from django.db import models

from characters.models.character import Character


class Portrait(models.Model):
    """Two JPEGs. They have their own table, so that loading a character never reads them."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    # This is the whole picture, and `small` is a square cut from it, for lists.
    large = models.BinaryField()
    small = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"
