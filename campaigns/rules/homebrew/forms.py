"""The forms that propose new homebrew. Each game lists its own in its `CampaignGame`."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaigns.rules.homebrew import fields
from campaigns.rules.homebrew.overlay import new_key, with_fields
from campaigns.rules.homebrew.parts import JsonObjectForm, Section
from campaigns.rules.preview import Proposal
from characters.forms import LineField, OverwritingForm
from rulesapp.catalogue.entries import Homebrew, NamedEntries, is_added
from rulesapp.catalogue.spec import LONGEST_LABEL, LONGEST_NAME, LONGEST_SUMMARY, Named
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew, homebrew_kinds
from rulesapp.text.names import fold_name


class HomebrewForm(JsonObjectForm, OverwritingForm):
    """The form has a `proposal` once it is valid."""

    CHANGED_ELSEWHERE = (
        "Someone else changed this while you had it open. "
        "Send it again to put yours in its place, or reload to see theirs."
    )

    # The overview shows this on the button that adds one.
    example: ClassVar[str] = ""

    proposal: Proposal

    def __init__(
        self, data: QueryDict | None, *, catalogue: NamedEntries, entry: Named | None = None
    ) -> None:
        self.entry = entry
        stored = entry.model_dump(mode="json", exclude={"key", "ours"}) if entry else {}
        super().__init__(data, catalogue=catalogue, stored=stored)

    def changes_what_is_stored(self) -> bool:
        return self.proposal.homebrew != self.catalogue.homebrew

    def title_and_homebrew(self) -> tuple[str, Homebrew]:
        """Return a title for the change, and the campaign's homebrew with the change made."""
        raise NotImplementedError

    def add_homebrew_error(self, error: HomebrewError) -> None:
        """A subclass puts an error about its own entry beside the control."""
        self.add_error(None, error.in_brief)

    def caution_about(self, homebrew: Homebrew) -> str:
        return ""

    def clean(self) -> None:
        if self.errors or any(rows.has_errors for rows in self.rows.values()):
            return
        del self.cleaned_data["based_on"]  # Every other value is written to the homebrew.
        title, homebrew = self.title_and_homebrew()
        try:
            checked = checked_homebrew(self.catalogue, homebrew)
        except HomebrewError as error:
            self.add_homebrew_error(error)
            return
        self.proposal = Proposal(homebrew=checked, title=title, caution=self.caution_about(checked))
        super().clean()


class EntryForm(HomebrewForm):
    """Adds an entry, or edits one, built-in or not."""

    spec: ClassVar[type[Named]]
    # If one of these changes and the summary does not, the preview cautions staff.
    FIELDS_IN_SUMMARY: ClassVar[tuple[str, ...]] = ()

    name = fields.line_field("Name", LONGEST_NAME)
    summary = LineField(
        label="What players read",
        help_text="A sentence or two, for the builder and the sheet. Keep any numbers in it true.",
        max_length=LONGEST_SUMMARY,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    aliases = fields.ChipsField("Other names", help_text="Searches and files accept these too.")
    topic = fields.line_field(
        "Listed under",
        LONGEST_LABEL,
        required=False,
        help_text="Its heading in the builder. Pick one, or type a new one. Blank means “Other”.",
    )
    keywords = fields.ChipsField(
        "Search words", help_text="Everyday words that should find it, such as “hacker” or “rich”."
    )

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.key = self.entry.key if self.entry else ""
        self.in_the_book = self.catalogue.standard.by_kind[self.spec.kind].get(self.key)
        for name in self.spec.FIXED if self.in_the_book else ():
            self.fields.pop(name, None)
        self.fields["topic"].widget.attrs["list"] = "topics"

    def datalists(self) -> dict[str, list[str]]:
        return super().datalists() | {"topics": self._topics()}

    def clean_topic(self) -> str:
        """Typing “medicine” joins Medicine, and starts no second heading."""
        typed: str = self.cleaned_data["topic"]
        return next((t for t in self._topics() if fold_name(t) == fold_name(typed)), typed)

    def title_and_homebrew(self) -> tuple[str, Homebrew]:
        value, kind = self.as_json(), self.spec.kind
        name = value["name"]
        names = map(fold_name, [name, *value["aliases"]])
        if self.in_the_book and fold_name(self.in_the_book.name) not in names:
            value["aliases"].append(self.in_the_book.name)  # Older files use that name.
        self.key = self.key or self._key_if_just_added(value) or new_key(self.catalogue, kind, name)
        title = f"{'Changed' if self.entry else 'Added'} the {self.spec.noun} {name}"
        return title, with_fields(self.catalogue.homebrew, kind, self.key, value)

    def add_homebrew_error(self, error: HomebrewError) -> None:
        if (error.kind, error.key) == (self.spec.kind, self.key):
            self.add_error_at(error.place, error.cause)
        else:
            super().add_homebrew_error(error)

    def caution_about(self, homebrew: Homebrew) -> str:
        if not (self.entry and self.FIELDS_IN_SUMMARY):
            return ""
        new = self.catalogue.with_homebrew(homebrew).by_kind[self.spec.kind][self.key]
        differs = any(
            getattr(new, name) != getattr(self.entry, name) for name in self.FIELDS_IN_SUMMARY
        )
        if not differs or new.summary != self.entry.summary:
            return ""
        return (
            f"What it does has changed, but players will still read: “{new.summary}” "
            "If that is no longer true, go back and reword it."
        )

    def _topics(self) -> list[str]:
        entries = self.catalogue.by_kind[self.spec.kind].values()
        return sorted({entry.topic for entry in entries if entry.topic and entry is not self.entry})

    def _key_if_just_added(self, value: Mapping[str, Any]) -> str:
        """A confirmation that is sent twice finds its own entry, which is no clash."""
        twin = self.catalogue.find(self.spec.kind, value["name"])
        if twin and is_added(twin) and "confirmed" in self.data:
            return twin.key if twin.summary == value["summary"] else ""
        return ""


class AddToListForm(HomebrewForm):
    """Adds names to the list that a skill offers."""

    # This names the skill's field that holds the list.
    list_field: ClassVar[str]

    SECTIONS = (Section("", "skill names"),)

    names = fields.ChipsField("To add to its list", required=True)

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.skills = self.catalogue.by_kind["skill"]
        names = {key: skill.name for key, skill in self.skills.items() if self.has_a_list(skill)}
        self.fields["skill"] = fields.choice_field("Skill", {"": "Choose…", **names})

    def has_a_list(self, skill: Any) -> bool:
        raise NotImplementedError

    def title_and_homebrew(self) -> tuple[str, Homebrew]:
        skill = self.skills[self.cleaned_data["skill"]]
        longer = {self.list_field: [*getattr(skill, self.list_field), *self.cleaned_data["names"]]}
        homebrew = with_fields(self.catalogue.homebrew, "skill", skill.key, longer)
        return f"Added to the list for {skill.name}", homebrew

    def add_homebrew_error(self, error: HomebrewError) -> None:
        if error.place[:1] == (self.list_field,):
            self.add_error("names", error.cause)
        else:
            super().add_homebrew_error(error)


class ApprovalForm(HomebrewForm):
    """Everything that could wait for staff, on one page."""

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        for kind, spec in approvable_kinds(self.catalogue).items():
            entries = self.catalogue.by_kind[kind]
            names = {key: entry.name for key, entry in entries.items()}
            self.fields[kind] = fields.checkboxes_field(spec.noun.capitalize(), names)
            self.initial[kind] = [
                k for k, entry in entries.items() if dict(entry)["needs_approval"]
            ]
        self.stored = self.initial

    def title_and_homebrew(self) -> tuple[str, Homebrew]:
        homebrew = self.catalogue.homebrew
        for kind, ticked in self.cleaned_data.items():
            for key in {*ticked} ^ {*self.initial[kind]}:
                homebrew = with_fields(homebrew, kind, key, {"needs_approval": key in ticked})
        return "Changed what needs approval", homebrew


def approvable_kinds(catalogue: NamedEntries) -> dict[str, type[Named]]:
    specs = homebrew_kinds(catalogue).items()
    return {kind: spec for kind, spec in specs if "needs_approval" in spec.model_fields}
