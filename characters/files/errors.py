"""Saying where a file can't be read, and why."""

from rulesapp.catalogue.entries import Place
from rulesapp.text.json_errors import place_in_words


class Unreadable(Exception):
    @classmethod
    def at(cls, place: Place, message: str) -> "Unreadable":
        return cls(f"{place_in_words(place)}: {message}" if place else message)
