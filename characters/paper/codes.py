"""The code on a printed sheet, which tells staff whether that paper is current."""

import json
from hashlib import sha256
from uuid import UUID

from django.urls import reverse

from characters.kit.lines import belongings_of
from characters.loading import LoadedCharacter
from characters.models import Character
from characters.paper.games import paper_of
from characters.play.equipment import equipped_sheet
from characters.sheet.parts import waiver_lines

# This leaves out digits and letters that look alike, and vowels, which could spell words.
ALPHABET = "34679CDFHJKMNPRTWX"
LENGTH = 6


def paper_code(loaded: LoadedCharacter) -> str:
    """It reads only the player's own sheet, so it is the same for the player and for staff."""
    character = loaded.character
    content = paper_of(loaded.engine).sheet_data(character.story, equipped_sheet(loaded), ())
    shown: list[object] = [
        character.ruleset.name,
        state_stamp(character),
        content,
        *waiver_lines(loaded.sheet),
    ]
    shown += belongings_of(loaded).arms  # The purse changes all night, so it is left out.
    number = int.from_bytes(sha256(json.dumps(shown).encode()).digest())
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def paper_path(character_id: UUID, code: str) -> str:
    return reverse("campaign_character:check_paper", args=[character_id], query={"code": code})


def state_stamp(character: Character) -> str:
    """All states before approval share a word, so that handing a draft in outdates no paper."""
    return "Provisional" if character.is_provisional else character.state_in_words
