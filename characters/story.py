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
    # These are the ordinary things in the kit, one on each line.
    gear: str = ""

    @property
    def columns(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in STORY_COLUMNS}


STORY_FIELDS = tuple(field.name for field in fields(Story))
# The gear is stored in the kit, and the rest in the character's own row.
STORY_COLUMNS = tuple(name for name in STORY_FIELDS if name != "gear")
