"""The character file, format 1."""
