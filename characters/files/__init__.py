"""The character file, format 1, in every game. Nothing here needs Django or a database."""

from characters.files.checked import CharacterFile
from characters.files.reading import read_character
from characters.files.validation import Unreadable
from characters.files.writing import write_character

__all__ = ["CharacterFile", "Unreadable", "read_character", "write_character"]
