"""The character file, format 1, in every game. Nothing here needs Django or a database."""

from characters.files.checked import CharacterFile
from characters.files.errors import Unreadable
from characters.files.reading import read_character, read_path
from characters.files.writing import write_character

__all__ = ["CharacterFile", "Unreadable", "read_character", "read_path", "write_character"]
