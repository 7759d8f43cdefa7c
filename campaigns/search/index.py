"""The shelves that this process has made for a campaign. Nothing of them is stored.

Each search asks the database what there is for its reader, and at which version. It gets only
those shelves, and any whose version has moved is made again first, so none is ever out of date.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from threading import Lock
from typing import Any, TypeVar
from uuid import UUID

from campaigns.models import Campaign
from campaigns.search.passages import Passage, PassageShelf, PassageShelves
from rulesapp.text.shelves import Shelf, Shelves

K = TypeVar("K", bound=Hashable)
Row = TypeVar("Row")

# Past either of these, the campaigns that were searched longest ago are let go.
MOST_BYTES = 130_000_000
CAMPAIGNS_KEPT = 50
# This bounds the rows in memory at once, and the parameters of a query.
READ_AT_ONCE = 250


class Index:
    def __init__(self) -> None:
        self._kept: dict[str, dict[Any, tuple[object, PassageShelf]]] = {}
        self._latest: dict[str, PassageShelves] = {}
        # Two searches at once must not both do the work of reading a whole campaign.
        self._lock = Lock()
        self.size = 0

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
                self.size = sum(each.size for each in self._latest.values())
        _let_go_of_surplus()
        return latest

    def shelf_of_rows(
        self, source: str, rows: Iterable[Row], passages: Callable[[list[Row]], Iterable[Passage]]
    ) -> PassageShelves:
        """This is for a list that is quick to read whole. Its rows are their own version."""
        listed = list(rows)
        return self.shelves(source, {0: listed}, lambda _: {0: Shelf(passages(listed))})


_NOTHING: tuple[object, PassageShelf] = (object(), Shelf([]))
# The campaign that was searched last comes last.
_indexes: dict[UUID, Index] = {}
_indexes_lock = Lock()


def index_of(campaign: Campaign) -> Index:
    with _indexes_lock:
        index = _indexes.pop(campaign.pk) if campaign.pk in _indexes else Index()
        _indexes[campaign.pk] = index
    return index


def forget_indexes() -> None:
    with _indexes_lock:
        _indexes.clear()


def _let_go_of_surplus() -> None:
    """The latest stays however large it is, or each search would read its whole campaign."""
    with _indexes_lock:
        for pk in list(_indexes)[:-1]:
            size = sum(index.size for index in _indexes.values())
            if size > MOST_BYTES or len(_indexes) > CAMPAIGNS_KEPT:
                del _indexes[pk]
