"""The picker: what a step can add, by suggestion, by topic or by search."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.http import QueryDict

from characters.builder.rows import Place, Row, Rows
from characters.games import character_games
from characters.loading import AnyLoadedCharacter
from characters.sheet.fragments import Fragment
from characters.sheet.rules import Ref
from rulesapp.catalogue.spec import Named
from rulesapp.reference.views import LONGEST_QUERY
from rulesapp.text.names import fold_name, tidy_line
from rulesapp.text.search import search_with_details

MOST_RESULTS = 15
GOOD_MATCHES = 5
MOST_DETAILS = 3
MOST_SUGGESTIONS = 6
SUGGESTIONS_FOR_A_REASON = 4
# A list this short needs no topics.
SHORT_LIST = 14
OTHER_TOPIC = "Other"


@dataclass(frozen=True, slots=True)
class Group:
    heading: str
    rows: list[Row]

    @property
    def fragments(self) -> list[Fragment]:
        return [row.fragment(Place.PICKER) for row in self.rows]


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    count: int
    # Only the topic that is open has its rows worked out.
    opened: Group | None


class Picker:
    """Its state is the address's query, so that Back, a reload and a poll all find it."""

    def __init__(
        self, loaded: AnyLoadedCharacter, rows: Rows, step: str, steps: list[str], asked: QueryDict
    ) -> None:
        self._loaded, self._rows, self._step, self._steps = loaded, rows, step, steps
        self._offered = rows.offered(step)
        self.query = tidy_line(asked.get("q", ""))[:LONGEST_QUERY]
        self.topic = asked.get("topic", "")
        self.only_affordable = "afford" in asked
        self.attribute = asked.get("attribute", "")

    @property
    def attributes(self) -> list[str]:
        """These are the choices of the attribute filter. Only skills have any."""
        used = {name for spec in self._offered for name in _attributes_of(spec)}
        return [name for name in self._rows.attributes if name in used] if len(used) > 1 else []

    @cached_property
    def groups(self) -> list[Group]:
        """These stand above the topics."""
        if self.query:
            return self._results_by_kind()
        if self.topic:
            return []
        groups = list(self._suggestions())
        if not self.topics:
            suggested = {row.ref for group in groups for row in group.rows}
            rest = (row for row in self._rows_under(self._offered) if row.ref not in suggested)
            groups.append(Group("The rest" if groups else "", list(rest)))
        return [group for group in groups if group.rows]

    @cached_property
    def topics(self) -> list[Topic]:
        if self.query or len(self._offered) <= SHORT_LIST:
            return []
        by_topic = defaultdict(list)
        for spec in filter(self._has_the_attribute, self._offered):
            by_topic[spec.topic or OTHER_TOPIC].append(spec)
        topics = (self._topic(name, specs) for name, specs in sorted(by_topic.items()))
        return [topic for topic in topics if topic.count]

    @property
    def has_more_results(self) -> bool:
        return len(self._found) > MOST_RESULTS

    @property
    def listed(self) -> list[Ref]:
        opened = (topic.opened for topic in self.topics if topic.opened)
        return [row.ref for group in (*self.groups, *opened) for row in group.rows]

    def _results_by_kind(self) -> list[Group]:
        """The step's own kind leads if it has a good match, and nothing has that very name."""
        found, own_kinds = self._found[:MOST_RESULTS], {spec.kind for spec in self._offered}
        names = (name for row in found[:1] for name in (row.name, row.ref.detail))
        is_named = fold_name(self.query) in map(fold_name, names)
        leading = [] if is_named else [r for r in found[:GOOD_MATCHES] if r.ref.kind in own_kinds]
        kinds = self._loaded.book.catalogue.by_kind
        return [
            Group(kinds[kind][key].noun, [row for row in found if row.ref.kind == kind])
            for kind, key in {row.ref.kind: row.ref.key for row in (*leading, *found)}.items()
        ]

    def _topic(self, name: str, specs: list[Named]) -> Topic:
        if name != self.topic and not self.only_affordable:
            return Topic(name, len(specs), None)
        rows = self._rows_under(specs)
        return Topic(name, len(rows), Group(name, rows) if name == self.topic else None)

    @cached_property
    def _found(self) -> list[Row]:
        """A newcomer can't know whether "rich" is a skill or a boon, so every step is searched."""
        steps = dict.fromkeys([self._step, *self._steps])
        specs = (spec for step in steps for spec in self._rows.offered(step))
        catalogue = self._loaded.book.catalogue
        matches = search_with_details(catalogue, filter(self._has_the_attribute, specs), self.query)
        refs = [
            Ref(match.entry.kind, match.entry.key, detail)
            for match in matches[: MOST_RESULTS * 2]
            for detail in match.details[:MOST_DETAILS] or [""]
        ]
        # The player's own words, such as a contact's name, are in no catalogue.
        typed = fold_name(self.query)
        held = (ref for step in steps for ref in self._rows.held(step))
        own = [ref for ref in held if typed in map(fold_name, _words_and_whole(ref.detail))]
        return self._filtered(self._rows.rows(dict.fromkeys([*own, *refs] if typed else refs)))

    def _suggestions(self) -> Iterator[Group]:
        specs = {(spec.kind, spec.key): spec for spec in self._offered}
        usable = {name for name, spec in specs.items() if self._has_the_attribute(spec)}
        seen, room = set(self._rows.held(self._step)), MOST_SUGGESTIONS
        for reason, refs in self._reasons(specs):
            fresh = (ref for ref in refs if ref[:2] in usable and ref not in seen)
            rows = (row for ref in fresh for row in self._filtered(self._rows.rows([ref])))
            takeable = (r for r in rows if not r.is_held and (not r.lock or r.lock.is_shared))
            chosen = list(islice(takeable, min(room, SUGGESTIONS_FOR_A_REASON)))
            seen.update(row.ref for row in chosen)
            yield Group(reason, chosen)
            if not (room := room - len(chosen)):
                return

    def _reasons(self, specs: dict[tuple[str, str], Named]) -> Iterator[tuple[str, list[Ref]]]:
        ready_made = self._ready_made()
        nearest = self._nearest(ready_made)
        counts = Counter(ref for refs in ready_made.values() for ref in refs)
        popular = [ref for ref, _ in counts.most_common()]
        likely = list(dict.fromkeys([*ready_made.get(nearest, ()), *popular]))
        for reason, refs in self._rows.favoured(self._step):
            # Among skills that all get one bonus, those that ready-mades take come first.
            usual = [ref for ref in likely if ref in refs and ref.kind == "skill"]
            yield reason, list(dict.fromkeys([*usual, *refs]))
        if nearest:
            yield f"A ready-made {nearest.lower()} has", ready_made[nearest]
        scores = self._rows.attributes
        best = max(scores, key=scores.__getitem__)
        if list(scores.values()).count(scores[best]) == 1:
            suited = [ref for ref in popular if best in _attributes_of(specs.get(ref[:2]))]
            yield f"Your best attribute, {best}, helps", suited
        yield "Often chosen", popular

    def _ready_made(self) -> dict[str, list[Ref]]:
        starts = character_games()[self._loaded.engine.key].starting_points(self._loaded.book)
        return {
            start.name: [*dict.fromkeys(filter(None, map(self._rows.ref_of, start.build.creation)))]
            for start in starts
        }

    def _nearest(self, ready_made: dict[str, list[Ref]]) -> str:
        """Return the ready-made that the concept names, or else the one most like the sheet."""
        concept = fold_name(self._loaded.character.concept)
        if named := next((name for name in ready_made if fold_name(name) in concept), ""):
            return named
        held = {ref for step in self._steps for ref in self._rows.held(step)}
        shared = Counter({name: len(held & set(refs)) for name, refs in ready_made.items()})
        (first, most), (_, second) = shared.most_common(2)
        return first if most > second + 1 else ""

    def _rows_under(self, specs: Iterable[Named]) -> list[Row]:
        specs = sorted(filter(self._has_the_attribute, specs), key=lambda s: s.name.casefold())
        refs = (ref for spec in specs for ref in self._rows.refs_under(spec))
        return self._filtered(self._rows.rows(refs))

    def _filtered(self, rows: list[Row]) -> list[Row]:
        return [row for row in rows if not (self.only_affordable and row.lock)]

    def _has_the_attribute(self, spec: Named) -> bool:
        return not self.attribute or self.attribute in _attributes_of(spec)


def _attributes_of(spec: Named | None) -> tuple[str, ...]:
    return getattr(spec, "attributes", ())


def _words_and_whole(text: str) -> list[str]:
    return [text, *re.findall(r"\w+", text)]
