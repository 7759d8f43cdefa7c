"""From a table whose columns are settled to the characters that the campaign doesn't yet have."""

from collections import defaultdict
from collections.abc import Sequence

from campaigns.importing.cells import ColumnReader
from campaigns.importing.layouts.records import Record
from campaigns.importing.limits import HIGHEST_LEVEL, LETTERS_OF_TRAITS, TRAITS
from campaigns.importing.text.drafts import Draft
from campaigns.importing.text.labels import LISTS, Field
from campaigns.importing.text.levels import is_no, plain_cell
from campaigns.importing.text.mentions import MentionReader
from campaigns.importing.text.questions import LEAVE_OUT, Question, Questions, whole_number_up_to
from campaigns.importing.text.vocabulary import ATTRIBUTE, Vocabulary
from campaigns.models import Campaign
from campaigns.models.importing import ImportedCharacter
from campaigns.slips.players import Players
from campaigns.tables.cells import shortened
from campaigns.tables.mapping import Mapping
from campaigns.tables.tabs import Unreadable
from characters import limits
from characters.jobs.progress import with_progress
from characters.models import Character
from rulesapp.text.names import fold_name, list_in_words, tidy_line

LEAVE_IT_OUT = {LEAVE_OUT: "Leave it out"}
NO_PLAYER = {"tbd", "tba", "unclaimed", "open", "vacant", "unassigned", "?"}


class CastReader:
    def __init__(self, mapping: Mapping, records: Sequence[Record], questions: Questions) -> None:
        self.mapping, self.questions = mapping, questions
        self.remarks: list[str] = []
        self.already_here: list[Character] = []
        places = (records[number - 2].place for number in mapping.table.row_numbers)
        # The keys are the rows of the table. These drafts have only their names so far.
        self._named = {
            row: draft for row, place in enumerate(places) if (draft := self._draft_of(row, place))
        }
        self._drop_those_here(mapping.purpose.campaign)
        self._drop_repeats()
        _refuse_too_many_traits(mapping)

    def read(self, reader: MentionReader) -> list[Draft]:
        columns = [ColumnReader(mapped, self.mapping, reader) for mapped in self.mapping.columns]
        cast = []
        for row, named in with_progress(self._named.items(), "Reading the characters"):
            draft = Draft(named.name, named.place, named.player, is_npc=named.is_npc)
            for column in columns:
                column.read(draft, row)
            self._settle_attributes(draft, reader.vocabulary)
            cast += [] if draft.is_left_out else [draft]
        reader.vocabulary.settle_levels(cast, self.questions)
        return cast

    def _draft_of(self, row: int, place: str) -> Draft | None:
        name, player = self._text_of(Field.NAME, row), self._text_of(Field.PLAYER, row)
        if not name or len(name) > limits.NAME:
            fault = f"a name of over {limits.NAME} letters" if name else "no name"
            question = Question(
                f"The character in {place} has {fault}.",
                LEAVE_IT_OUT,
                box="Or its name",
                parse=lambda typed: tidy_line(typed) if len(typed) <= limits.NAME else "",
            )
            name = self.questions.ask(("name", place), lambda: question, whose=shortened(player))
            if name in ("", LEAVE_OUT):
                return None
        is_npc = fold_name(player) == "npc"
        has_player = not (is_npc or is_no(player) or fold_name(player) in NO_PLAYER)
        return Draft(name, place, player[: limits.NAME] if has_player else "", is_npc=is_npc)

    def _text_of(self, meaning: Field, row: int) -> str:
        cells = (mapped.column.cells[row] for mapped in self.mapping.columns_meaning(meaning))
        return tidy_line(" ".join(map(plain_cell, dict.fromkeys(cells))))

    def _drop_those_here(self, campaign: Campaign) -> None:
        """Each character that is here stands for one row of its name, its own player's if any."""
        here = _characters_by_folded_name(campaign)
        players, taken, matched = Players(campaign), set(), set()
        for must_match in (True, False):
            for row, draft in list(self._named.items()):
                for character in here.get(_identity(draft)[0], ()):
                    player = players.player_of(character)
                    names = map(fold_name, player.names if player else ("",))
                    is_free = character.pk not in matched
                    if is_free and (not must_match or fold_name(draft.player) in names):
                        self.already_here.append(character)
                        matched.add(character.pk)
                        taken.add(_identity(self._named.pop(row)))
                        break
        # Further rows of the same name and player are older or newer versions of that character.
        self._named = {row: d for row, d in self._named.items() if _identity(d) not in taken}

    def _drop_repeats(self) -> None:
        """Two characters of one name are both taken, if their players differ."""
        alike: dict[tuple[str, str], list[int]] = defaultdict(list)
        for row, draft in self._named.items():
            alike[_identity(draft)].append(row)
        for rows in (rows for rows in alike.values() if len(rows) > 1):
            kept = self._rows_to_keep(rows)
            for row in set(rows) - set(kept):
                del self._named[row]

    def _rows_to_keep(self, rows: list[int]) -> list[int]:
        name, places = self._named[rows[0]].name, [self._named[row].place for row in rows]
        used = [m.column.cells for m in self.mapping.columns if m.meaning != Field.DERIVED]
        if len({tuple(cells[row] for cells in used) for row in rows}) == 1:
            self.remarks.append(
                f"{name} is the same in {list_in_words(places)}, and comes in once."
            )
            return rows[:1]
        only = {str(row): f"Take only {place}" for row, place in zip(rows, places, strict=True)}
        answer = self.questions.ask(
            ("namesakes", places),
            lambda: Question(
                f"{name} is in {list_in_words(places)}.",
                only | {"all": "They are different people"},
            ),
        )
        return [int(answer)] if answer in only else rows

    def _settle_attributes(self, draft: Draft, vocabulary: Vocabulary) -> None:
        given = [m for m in draft.mentions if m.term.kind == ATTRIBUTE]
        draft.mentions = [m for m in draft.mentions if m.term.kind != ATTRIBUTE]
        for name in vocabulary.attributes:
            levels = [m.level.number for m in given if m.term.key == name and m.level]
            if levels := [level for level in levels if 0 <= level <= HIGHEST_LEVEL]:
                draft.attributes[name] = draft.one_of_levels(name, levels, self.questions)
        draft.notes += [m.written for m in given if m.detail]
        if any(draft.name in question.whose for question in self.questions.open):
            return  # An answer may yet give what is missing.
        if not draft.attributes:
            self._ask_about_no_attributes(draft)
            return
        for name in [name for name in vocabulary.attributes if name not in draft.attributes]:
            self._ask_for_attribute(draft, name)

    def _ask_about_no_attributes(self, draft: Draft) -> None:
        draft.is_left_out = True
        self.questions.ask(
            "no attributes",
            lambda: Question(
                "Some characters have no attributes. If the file does give them, go back and say "
                "which columns they are in.",
                {LEAVE_OUT: "Leave them out"},
            ),
            whose=draft.name,
        )

    def _ask_for_attribute(self, draft: Draft, name: str) -> None:
        answer = self.questions.ask(
            ("attribute", draft.place, name),
            lambda: Question(
                f"{draft.name}, in {draft.place}, has no {name}.",
                {LEAVE_OUT: f"Leave {draft.name} out"},
                box=f"Or their {name}",
                parse=whole_number_up_to(HIGHEST_LEVEL),
            ),
        )
        draft.is_left_out |= answer == LEAVE_OUT
        if answer.isdecimal():
            draft.attributes[name] = int(answer)


def _identity(draft: Draft) -> tuple[str, str]:
    return fold_name(draft.name) or draft.name, fold_name(draft.player)


def _characters_by_folded_name(campaign: Campaign) -> dict[str, list[Character]]:
    """One that was imported also goes by the name that its file gave it."""
    found: dict[str, list[Character]] = defaultdict(list)
    imported = ImportedCharacter.objects.filter(
        part_of__campaign=campaign, character__ruleset=campaign.ruleset_id
    )
    former = dict(imported.values_list("character", "name_in_file"))
    for character in campaign.characters.order_by("created_at"):
        for name in {
            fold_name(n) or n for n in (character.name, former.get(character.pk, character.name))
        }:
            found[name].append(character)
    return found


def _refuse_too_many_traits(mapping: Mapping) -> None:
    """Count them by their commas and the like, which is quick."""
    columns = mapping.columns_meaning(Field.TRAIT, Field.NATIVE, *LISTS)
    cells = [cell for each in columns for cell in each.column.cells if cell not in ("", "0")]
    traits = sum(1 + sum(map(cell.count, ",;\n")) for cell in cells)
    if traits > TRAITS or sum(map(len, cells)) > LETTERS_OF_TRAITS:
        raise Unreadable(
            f"The file has over {TRAITS:,} traits, or over {LETTERS_OF_TRAITS:,} letters of them. "
            "Split the cast between two files."
        )
