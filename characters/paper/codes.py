"""The code on a printed sheet, which tells staff whether that paper is current."""

import json
from hashlib import sha256
from uuid import UUID

from django.urls import reverse

from characters.loading import LoadedCharacter
from characters.models import Character
from characters.paper.games import paper_of
from characters.sheet.parts import waiver_lines

# No 0, 1, 2, 5, 8 or the letters that they are mistaken for, and no vowels to spell words with.
ALPHABET = "34679CDFHJKMNPRTWX"
LENGTH = 6


def paper_code(loaded: LoadedCharacter) -> str:
    """The same for the player and for staff: it reads nothing but the player's own sheet."""
    character = loaded.character
    content = paper_of(loaded.engine).content(character.story, loaded.sheet, ())
    shown = [character.ruleset.name, state_stamp(character), content, *waiver_lines(loaded.sheet)]
    number = int.from_bytes(sha256(json.dumps(shown).encode()).digest())
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def paper_path(character_id: UUID, code: str) -> str:
    return reverse("campaign_character:check_paper", args=[character_id], query={"code": code})


def state_stamp(character: Character) -> str:
    """One word for every state before approval, so that handing a draft in dates no paper."""
    return "Provisional" if character.is_provisional else character.standing
