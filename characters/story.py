from dataclasses import dataclass, fields

UNNAMED = "Unnamed traveller"


@dataclass(frozen=True, slots=True)
class Story:
    """The parts of a character that no rule reads."""

    name: str
    concept: str = ""
    background: str = ""
    # This is "right", "left", or "" for the same as the player.
    handedness: str = ""
    notes: str = ""
    gear: str = ""

    @property
    def is_unnamed(self) -> bool:
        return self.name == UNNAMED


STORY_FIELDS = tuple(field.name for field in fields(Story))
