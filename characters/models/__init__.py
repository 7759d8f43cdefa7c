from characters.models import play
from characters.models.character import Character, State
from characters.models.comment import Comment, StaffNotice
from characters.models.entry import EntryRow, Phase

__all__ = ["Character", "Comment", "EntryRow", "Phase", "StaffNotice", "State", "play"]
