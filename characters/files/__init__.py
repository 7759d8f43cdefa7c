"""The character file, format 1, in every game. Nothing here needs Django or a database."""

from characters.files.checked import CharacterFile
from characters.files.errors import Unreadable
from characters.files.reading import read, read_path
from characters.files.writing import write

__all__ = ["CharacterFile", "Unreadable", "read", "read_path", "write"]
