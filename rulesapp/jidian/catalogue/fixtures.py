"""The book's own catalogue."""

from functools import cache

from rulesapp.jidian.catalogue.entries import Catalogue


@cache
def built_in() -> Catalogue:
    return Catalogue.from_fixtures("jidian")
