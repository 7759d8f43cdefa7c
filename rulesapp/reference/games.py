"""What a game brings to the reference."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from rulesapp.catalogue.spec import Named
from rulesapp.engine.protocol import B
from rulesapp.reference.articles import Section

# Each pair is a label and what an entry says under it. A label may come more than once.
Particulars = Iterable[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[B]):
    sections: Callable[[B], Iterable[Section]]
    # This gives the values that the topics' templates quote.
    topic_context: Callable[[B], dict[str, Any]]
    # This lists all that homebrew can set on an entry, apart from what every entry has.
    particulars: Callable[[B, Named], Particulars]
    authors: str
    site_name: str
    site_url: str
    # A search that finds nothing suggests these words.
    search_examples: str
