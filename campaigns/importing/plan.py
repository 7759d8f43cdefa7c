"""What a spreadsheet would bring into a campaign. Nothing here writes, or needs a request."""

from collections import defaultdict
from collections.abc import Mapping as Answers
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, uuid5

from campaigns.games import campaign_games
from campaigns.importing.carrying import CarriedCharacter, Preview, preview_carried
from campaigns.importing.cast import CastReader
from campaigns.importing.columns import CastList
from campaigns.importing.layouts.tabs import join_tabs
from campaigns.importing.text.drafts import Draft
from campaigns.importing.text.labels import Field
from campaigns.importing.text.mentions import MentionReader
from campaigns.importing.text.questions import LEAVE_OUT, Question, Questions
from campaigns.importing.text.vocabulary import LIST_TITLES, SKILL, Vocabulary
from campaigns.models import Campaign
from campaigns.rules.homebrew.overlay import new_key, with_fields
from campaigns.tables.mapping import Mapping
from campaigns.tables.tabs import Tab
from characters import limits
from characters.forms import fingerprint
from characters.jobs.progress import with_progress
from characters.story import Story
from rulesapp.catalogue.entries import Homebrew
from rulesapp.engine.carried import CarriedSheet
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import Rulebook
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import list_in_words, tidy_line

NO_CHARACTERS = (
    "No characters were found. Each needs a name and its attributes: in a row, in a column, or on "
    "a sheet of its own."
)
HOMEBREW_SUMMARY = "It came with the group's spreadsheet."


def vocabulary_of(campaign: Campaign) -> Vocabulary:
    return _vocabulary_for(rulebook_for(campaign.ruleset))


@lru_cache(maxsize=16)
def _vocabulary_for(book: Rulebook) -> Vocabulary:
    return campaign_games()[book.game].vocabulary(book)


def cast_list_of(campaign: Campaign) -> CastList:
    return CastList(campaign, vocabulary_of(campaign))


class Arrival(NamedTuple):
    """One character that is to come in, with its audit."""

    draft: Draft
    preview: Preview

    @property
    def needs_a_look(self) -> bool:
        audit = self.preview.audit
        return bool(audit.broken_rules or audit.unexplained_xp or self.draft.remarks)

    @property
    def facts(self) -> dict[str, str]:
        """Say all that was read, for staff to hold against their file."""
        carried, catalogue = self.preview.carried, self.preview.loaded.book.catalogue
        sheet, story = carried.sheet, carried.story
        traits: dict[str, list[str]] = defaultdict(list)
        for trait in (*sheet.traits, *sheet.secret_hitches):
            entry = catalogue.by_kind[trait.kind][trait.key]
            detail = f" ({words})" if (words := trait.detail or trait.note) else ""
            level = f" {trait.level}" if trait.kind == SKILL or trait.level > 1 else ""
            title = "Secret hitches" if trait in sheet.secret_hitches else LIST_TITLES[trait.kind]
            traits[title].append(f"{entry.name}{detail}{level}")
        facts = {
            "Concept": story.concept,
            "Attributes": ", ".join(f"{name} {level}" for name, level in sheet.attributes.items()),
            "Native languages": ", ".join(sheet.native_languages),
            **{title: ", ".join(names) for title, names in traits.items()},
            "Money": "" if carried.money is None else f"{carried.money:,}",
            "Gear": story.gear,
            "Background": story.background,
            "Notes": story.notes,
            "Staff notes": "\n".join(carried.staff_notes),
        }
        return {title: text for title, text in facts.items() if text}


class Plan:
    """The tabs and the answers are plain data, and decide all of it.

    `answers` holds what staff sent, under the key of each tab, column and question.
    """

    def __init__(self, campaign: Campaign, tabs: list[Tab], answers: Answers[str, str]) -> None:
        self.campaign, self.answers = campaign, answers
        # This is read first, so that a character which arrives meanwhile makes the plan outdated.
        self.basis = basis_of(campaign)
        purpose = cast_list_of(campaign)
        self.tabs = join_tabs(tabs, purpose.vocabulary, answers)
        self.mapping = Mapping(purpose, [self.tabs.as_one_tab()], 0, dict(answers))
        self.vocabulary = purpose.vocabulary
        self.questions = Questions(answers)
        self.arrivals: list[Arrival] = []
        self.homebrew: Homebrew | None = None
        self.added_names: list[str] = []
        self.fault = "" if self.tabs.records else NO_CHARACTERS
        if not (self.fault or self.mapping.problems or self.mapping.columns_meaning(Field.NAME)):
            self.fault = "Say which column has the characters' names."

    @property
    def has_columns_settled(self) -> bool:
        return not (self.fault or self.mapping.problems)

    @cached_property
    def cast(self) -> CastReader:
        return CastReader(self.mapping, self.tabs.records, self.questions)

    def read_characters(self) -> None:
        """Fill in the questions and, if none is open, the arrivals. The columns must be settled."""
        reader = MentionReader(self.vocabulary, self.questions)
        drafts, campaign = self.cast.read(reader), self.campaign
        if reader.to_add:
            campaign = self._campaign_with_homebrew(reader)
            drafts = self.cast.read(MentionReader(vocabulary_of(campaign), self.questions))
        if not (self.questions.open or self.fault):
            self.arrivals = [
                each
                for draft in with_progress(drafts, "Checking the characters")
                if (each := self._arrival_of(draft, campaign))
            ]

    @property
    def remarks(self) -> list[str]:
        mapping, remarks = self.mapping, list(self.cast.remarks)
        guessed = (each.guess for each in mapping.columns if each.meaning == each.guess.meaning)
        remarks += [guess.remark for guess in guessed if guess.remark]
        notes = [str(each.column) for each in mapping.columns_meaning(Field.NOTE)]
        secret = mapping.columns_meaning(Field.STAFF_NOTE, Field.SECRET_HITCHES)
        if notes:
            remarks.append(f"Kept as notes that the player sees: {list_in_words(notes)}.")
        if secret:
            remarks.append(f"Kept for staff only: {list_in_words(str(m.column) for m in secret)}.")
        if self.added_names:
            remarks.append(f"Added to the campaign's rules: {list_in_words(self.added_names)}.")
        return remarks

    @property
    def token(self) -> str:
        """Staff confirm this, so that what is saved is what they saw."""
        carried = [(each.preview.carried, each.draft.is_retired) for each in self.arrivals]
        return fingerprint(repr((carried, self.added_names, self.campaign.ruleset.version)))

    def _campaign_with_homebrew(self, reader: MentionReader) -> Campaign:
        """Return an unsaved copy of the campaign, whose rules have the new entries."""
        catalogue = self.vocabulary.book.catalogue
        homebrew, keys = catalogue.homebrew, set[str]()
        for name, choice, uses in reader.to_add.values():
            kind, fields = self.vocabulary.homebrew_entry(choice, uses)
            key = new_key(catalogue, kind, name)
            keys.add(key := f"{key}-{len(keys)}" if key in keys else key)
            entry: dict[str, Any] = {"name": name, "summary": HOMEBREW_SUMMARY, **fields}
            homebrew = with_fields(homebrew, kind, key, entry)
            self.added_names.append(name)
        try:
            self.homebrew = checked_homebrew(catalogue, homebrew)
        except HomebrewError as error:
            self.fault = f"That homebrew can't be added. {error.in_brief}"
            return self.campaign
        campaign, ruleset = copy(self.campaign), copy(self.campaign.ruleset)
        ruleset.homebrew = self.homebrew
        ruleset.version = uuid5(NAMESPACE_OID, repr((ruleset.version, self.homebrew)))
        campaign.ruleset = ruleset
        return campaign

    def _arrival_of(self, draft: Draft, campaign: Campaign) -> Arrival | None:
        try:
            return Arrival(draft, preview_carried(campaign, _carried(draft)))
        except Refused as refused:
            question = Question(
                f"{draft.name}, in {draft.place}, can't be stored. {refused}",
                {LEAVE_OUT: f"Leave {draft.name} out"},
            )
        self.questions.ask(("refused", draft.place), lambda: question)
        return None


def basis_of(campaign: Campaign) -> str:
    """A plan holds for as long as this stays the same."""
    cast = campaign.characters.order_by("pk").values_list("pk", "name")
    return fingerprint(repr((campaign.ruleset.version, list(cast))))


def _carried(draft: Draft) -> CarriedCharacter:
    texts = {key: "\n".join(lines) for key, lines in draft.texts.items()}
    concept, notes = tidy_line("; ".join(draft.texts.get(Field.CONCEPT, ()))), list(draft.notes)
    if len(concept) > limits.CONCEPT:
        concept, notes = "", [concept, *notes]
    story = Story(
        draft.name,
        concept,
        background=texts.get(Field.BACKGROUND, ""),
        notes="\n".join(dict.fromkeys(notes)),
        gear=texts.get(Field.GEAR, ""),
    )
    unspent, earned = _unspent_and_earned(draft)
    sheet = CarriedSheet(
        draft.attributes,
        tuple(draft.traits),
        unspent,
        earned,
        tuple(draft.secret_hitches),
        tuple(draft.native_languages),
    )
    money, staff_notes = draft.amounts.get(Field.MONEY), tuple(dict.fromkeys(draft.staff_notes))
    return CarriedCharacter(story, sheet, draft.player, money, staff_notes, draft.is_npc)


def _unspent_and_earned(draft: Draft) -> tuple[int, int | None]:
    """Any two of earned, spent and unspent give the third."""
    earned, spent, unspent = map(draft.amounts.get, (Field.EARNED, Field.SPENT, Field.UNSPENT))
    if unspent is None and earned is not None and spent is not None:
        if spent > earned:
            draft.remarks.append(f"The file has {spent} spent of {earned} earned, so none is left.")
        return max(0, earned - spent), earned
    if unspent is None and earned:
        draft.remarks.append("The file doesn't say what is unspent, so nothing is.")
    if unspent is not None and spent is not None:
        if earned is not None and spent + unspent > earned:
            draft.remarks.append(f"{spent} spent and {unspent} left are more than {earned} earned.")
        earned = spent + unspent if earned is None else earned
    return unspent or 0, earned
