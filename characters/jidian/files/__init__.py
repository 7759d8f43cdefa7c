"""The character file, format 1. Nothing here needs Django or a database."""

from characters.jidian.files.arrival import for_import
from characters.jidian.files.errors import Unreadable
from characters.jidian.files.reading import CharacterFile, read, read_path
from characters.jidian.files.writing import write

__all__ = ["CharacterFile", "Unreadable", "for_import", "read", "read_path", "write"]
