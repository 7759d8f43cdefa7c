"""What campaigns keep of a character whose player deletes their account."""

from django.db.models import Q

from campaigns.models import Award, Campaign
from campaigns.models.nights import AttendanceAward, CheckIn
from campaigns.notes.records import note_links
from characters.games import character_games
from characters.lifecycle.starting import BLANK
from characters.models import Character, EntryRow
from characters.saving import create_character
from characters.story import Story
from rulesapp.rulebooks import rulebook_for

STAND_IN_NAME = "A deleted character"


def move_records_to_stand_in(campaign: Campaign, character: Character) -> None:
    """Move its check-ins, awards and staff notes to an archived stand-in that nobody owns."""
    awarded = character.entries.filter(
        one_time_key__in=Award.objects.filter(campaign=campaign).values("pk")
    )
    records = [
        CheckIn.objects.filter(character=character, game__campaign=campaign),
        AttendanceAward.objects.filter(character=character, game__campaign=campaign),
        note_links(campaign, character),
        EntryRow.objects.filter(Q(pk__in=awarded) | Q(reverses__in=awarded)),
    ]
    if not any(rows.exists() for rows in records):
        return
    stand_in = _create_stand_in(campaign)
    stand_in.archived = True
    stand_in.last_position = max(stand_in.last_position, character.last_position)
    stand_in.save(update_fields=["archived", "last_position"])
    for rows in records:
        rows.update(character=stand_in)


def _create_stand_in(campaign: Campaign) -> Character:
    ruleset = campaign.ruleset
    starts = character_games()[ruleset.game].starting_points
    blank = next(start for start in starts(rulebook_for(ruleset)) if start.key == BLANK)
    return create_character(
        by=None, owner=None, ruleset=ruleset, story=Story(STAND_IN_NAME), build=blank.build
    )
