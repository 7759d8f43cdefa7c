"""What campaigns keep of a character whose player deletes their account."""

from django.db.models import Q

from campaigns.models import Award, Campaign, StaffNote
from campaigns.models.games import AttendanceAward, CheckIn
from characters.models import Character, EntryRow

STAND_IN_NAME = "A deleted character"


def keep_records(campaign: Campaign, character: Character) -> None:
    """Move its check-ins, awards and staff notes to an archived stand-in that nobody owns."""
    awarded = character.entries.filter(
        one_time_key__in=Award.objects.filter(campaign=campaign).values("pk")
    )
    records = [
        CheckIn.objects.filter(character=character, game__campaign=campaign),
        AttendanceAward.objects.filter(character=character, game__campaign=campaign),
        StaffNote.objects.filter(character=character, campaign=campaign),
        EntryRow.objects.filter(Q(pk__in=awarded) | Q(reverses__in=awarded)),
    ]
    if not any(rows.exists() for rows in records):
        return
    stand_in = Character.objects.create(
        ruleset=campaign.ruleset,
        name=STAND_IN_NAME,
        archived=True,
        last_position=character.last_position,
    )
    for rows in records:
        rows.update(character=stand_in)
