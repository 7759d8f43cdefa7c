"""What a game brings to the reference."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from rulesapp.catalogue.spec import Named
from rulesapp.engine.protocol import B
from rulesapp.reference.articles import Section

# A label and what an entry says under it. A label may come more than once.
Particulars = Iterable[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[B]):
    sections: Callable[[B], Iterable[Section]]
    # All that homebrew can set on an entry, apart from what every entry has.
    particulars: Callable[[B, Named], Particulars]
    authors: str
    site: str
    site_url: str
    # Words that a search finds something for.
    examples: str
