from characters.models import jobs, play
from characters.models.character import Character, State
from characters.models.comment import Comment, StaffNotice
from characters.models.entry import EntryRow, Phase
from characters.models.portrait import Portrait
from characters.models.receipt import Receipt

__all__ = [
    "Character",
    "Comment",
    "EntryRow",
    "Phase",
    "Portrait",
    "Receipt",
    "StaffNotice",
    "State",
    "jobs",
    "play",
]
