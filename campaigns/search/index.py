"""The shelves that this process has made for a campaign. Nothing of them is stored.

Each search asks the database what there is for its reader, and at which version. It gets only
those shelves, and any whose version has moved is made again first, so none is ever out of date.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar
from uuid import UUID

from campaigns.models import Campaign
from campaigns.search.passages import Passage, PassageShelf, PassageShelves
from rulesapp.text.shelves import Shelf, Shelves

K = TypeVar("K", bound=Hashable)
Row = TypeVar("Row")

CAMPAIGNS_KEPT = 8
# This bounds the rows in memory at once, and the parameters of a query.
READ_AT_ONCE = 250


class Index:
    def __init__(self) -> None:
        self._kept: dict[str, dict[Any, tuple[object, PassageShelf]]] = {}
        self._latest: dict[str, PassageShelves] = {}
        # Two searches at once must not both do the work of reading a whole campaign.
        self._lock = Lock()

    def shelves(
        self,
        source: str,
        versions: Mapping[K, object],
        read: Callable[[list[K]], Mapping[K, PassageShelf]],
    ) -> PassageShelves:
        """Return a shelf for each key. Read `versions` first, or old text could get a new one."""
        with self._lock:
            kept, current, outdated = self._kept.get(source, {}), {}, []
            for key, version in versions.items():
                current[key] = had = kept.get(key, _NOTHING)
                if had[0] != version:
                    outdated.append(key)
            for start in range(0, len(outdated), READ_AT_ONCE):
                fresh = read(keys := outdated[start : start + READ_AT_ONCE])
                # Something may have been deleted since its version was read.
                current |= {k: (versions[k], fresh[k]) if k in fresh else _NOTHING for k in keys}
            self._kept[source] = current
            shelves, latest = (
                tuple(shelf for _, shelf in current.values()),
                self._latest.get(source),
            )
            if latest is None or latest.shelves != shelves:
                latest = self._latest[source] = Shelves(shelves)
        return latest

    def shelf_of_rows(
        self, source: str, rows: Iterable[Row], passages: Callable[[list[Row]], Iterable[Passage]]
    ) -> PassageShelves:
        """This is for a list that is quick to read whole. Its rows are their own version."""
        listed = list(rows)
        return self.shelves(source, {0: listed}, lambda _: {0: Shelf(passages(listed))})


_NOTHING: tuple[object, PassageShelf] = (object(), Shelf([]))


def index_of(campaign: Campaign) -> Index:
    return _index(campaign.pk)


def forget_indexes() -> None:
    _index.cache_clear()


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def _index(campaign: UUID) -> Index:
    return Index()
