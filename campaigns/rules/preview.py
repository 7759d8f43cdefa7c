"""What a change of rules would do, worked out with nothing saved."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from campaigns.models import Member
from campaigns.models.rule_changes import RuleChange
from characters.confirming import Consequence
from characters.loading import LoadedCharacter
from characters.models import Character, EntryRow, State
from characters.saving import Batch
from rulesapp.catalogue.entries import Homebrew, is_added
from rulesapp.catalogue.spec import Named, Rules
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import EntryKey, Rulebook, Sheet
from rulesapp.homebrew.checking import HomebrewError, checked_homebrew
from rulesapp.homebrew.differences import Difference, rulebook_differences
from rulesapp.homebrew.impact import Impact, Moved, impact_of_change
from rulesapp.homebrew.needed import keys_held, with_dependencies
from rulesapp.models import Ruleset
from rulesapp.rulebooks import rulebook_for
from rulesapp.text.names import first_few_in_words, fold_name

MOST_NAMED_IN_A_TITLE = 3
REFUNDABLE = "May be refunded"
IS_HELD = "is on a character's sheet, history or wish list"


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """The whole of the new house rules or homebrew. None leaves that half as it is."""

    house_rules: Rules | None = None
    # This must have come from `checked_homebrew`.
    homebrew: Homebrew | None = None
    title: str = ""
    # The preview shows this for staff to think over before they confirm.
    caution: str = ""
    # An added entry that would vanish while someone has it is withdrawn, instead of refused.
    withdraws_what_is_held: bool = False
    takes_back: RuleChange | None = None


@dataclass(frozen=True, slots=True)
class AffectedCharacter:
    character: Character
    player: str
    # The first is on the player's copy. The second is what only staff see besides.
    impact: Impact
    secret_impact: Impact
    # This is `impact` as it is stored. Converting a thousand is too slow to do under the lock.
    stored_impact: dict[str, Any]

    @property
    def becomes_illegal(self) -> bool:
        return bool(self.impact.new_faults) and self.character.is_provisional


class Preview:
    """Make it with no lock. To save it, lock the campaign and call `lock_characters`."""

    def __init__(self, member: Member, proposal: Proposal) -> None:
        campaign, ruleset = member.campaign, member.campaign.ruleset
        self.member, self.proposal, self._engine = member, proposal, campaign.engine
        self._locking = False
        self._holdings = Batch(campaign.characters.all(), member.user, self._keys_held_by)
        self._impacts = Batch(campaign.characters.all(), member.user, self._impact_on)
        self._before = rulebook_for(ruleset)
        rules = proposal.house_rules or self._before.rules
        self.house_rules = rules.model_dump(mode="json", exclude_defaults=True)
        self.homebrew = self._homebrew_keeping_what_is_held()
        catalogue = self._before.catalogue.with_homebrew(self.homebrew)
        self._after: Rulebook = self._engine.rulebook(catalogue, rules, ruleset.reviewed)
        self._check_same_sort()

    def work_out(self) -> None:
        """Do the slow part now. Reading `affected` does so too."""
        self._impacts.results()

    def lock_characters(self) -> None:
        """Take in whatever has changed since the preview was made, or raise `Refused`."""
        ruleset, self._locking = self.member.campaign.ruleset, True
        for name in ("affected", "_held_keys"):
            with suppress(AttributeError):  # It may not have been worked out yet.
                delattr(self, name)
        is_current = Ruleset.objects.filter(pk=ruleset.pk, version=ruleset.version).exists()
        if not is_current or self._homebrew_keeping_what_is_held() != self.homebrew:
            raise Refused("changed-elsewhere", "The rules changed a moment ago. Look again.")
        self._check_same_sort()

    @cached_property
    def differences(self) -> list[Difference]:
        return rulebook_differences(self._before, self._after)

    @property
    def title(self) -> str:
        if self.proposal.title:
            return self.proposal.title
        names = [each.name for each in self.differences]
        if len(names) == 1:
            return f"{names[0]} {self.differences[0].what}"
        return f"Changes to {first_few_in_words(names, MOST_NAMED_IN_A_TITLE)}"

    @cached_property
    def affected(self) -> list[AffectedCharacter]:
        """Those with a new fault come first."""
        players = self.member.campaign.player_names()
        found = [
            replace(each, player=players.get(each.character.owner_id, ""))
            for each in self._impacts.results(lock=self._locking).values()
            if each
        ]
        return sorted(found, key=lambda a: (not a.impact.new_faults, fold_name(a.character.name)))

    @property
    def unaffected_count(self) -> int:
        return self.member.campaign.characters.count() - len(self.affected)

    @property
    def illegal_count(self) -> int:
        return sum(each.becomes_illegal for each in self.affected)

    @property
    def conflicting_count(self) -> int:
        """Count the approved characters that would break a rule. They keep what they have."""
        return sum(bool(each.impact.new_faults) for each in self.affected) - self.illegal_count

    @property
    def changes_refunds(self) -> bool:
        return any(m.label == REFUNDABLE for each in self.affected for m in each.impact.moved)

    @property
    def consequence(self) -> Consequence:
        """Staff agree to who is affected, but not to each number, since drafts keep changing."""
        who = sorted((each.character.pk, bool(each.impact.new_faults)) for each in self.affected)
        return Consequence("preview", (self.differences, who))

    def _impact_on(self, loaded: LoadedCharacter) -> AffectedCharacter | None:
        impact, secret_impact = self._open_and_secret_impacts(loaded)
        if not (impact or secret_impact):
            return None
        return AffectedCharacter(loaded.character, "", impact, secret_impact, asdict(impact))

    def _open_and_secret_impacts(self, loaded: LoadedCharacter) -> tuple[Impact, Impact]:
        before, after = loaded.sheet, self._engine.evaluate(self._after, loaded.build)
        in_the_open = self._impact_between(before, after)
        if loaded.character.state == State.APPROVED and not loaded.character.archived:
            moved = (*in_the_open.moved, *self._refund_change(before, after))
            in_the_open = replace(in_the_open, moved=moved)
        secrets = self._engine.secrets
        if not (secrets and loaded.hidden):
            return in_the_open, Impact()
        after_with_secrets = secrets.add_to_sheet(after, loaded.hidden)
        whole = self._impact_between(loaded.sheet_with_secrets, after_with_secrets)
        return in_the_open, whole.less(in_the_open)

    def _impact_between(self, before: Sheet, after: Sheet) -> Impact:
        return impact_of_change(
            self._engine.digest(before), self._engine.digest(after), self._changed_names
        )

    @cached_property
    def _changed_names(self) -> dict[EntryKey, str]:
        return {(each.kind, each.key): each.name for each in self.differences}

    def _refund_change(self, before: Sheet, after: Sheet) -> Iterator[Moved]:
        due = self._engine.refunds.refunds_due
        was, now = (sum(refund.amount for refund in due(sheet)) for sheet in (before, after))
        if was != now:
            unit = self._engine.xp_name
            yield Moved(REFUNDABLE, f"{was} {unit}", f"{now} {unit}")

    def _homebrew_keeping_what_is_held(self) -> Homebrew:
        catalogue, proposal = self._before.catalogue, self.proposal
        if proposal.homebrew is None:
            stored: Homebrew = self.member.campaign.ruleset.homebrew
            return stored
        homebrew = {kind: dict(entries) for kind, entries in proposal.homebrew.items()}
        needed = self._needed_but_not_in(homebrew)
        if not needed:
            return homebrew
        for entry in needed:
            if not proposal.withdraws_what_is_held:
                raise Refused(
                    "held", f"{entry.name} {IS_HELD}, so it can be withdrawn but not deleted."
                )
            kept = {**catalogue.homebrew[entry.kind][entry.key], "withdrawn": True}
            homebrew.setdefault(entry.kind, {})[entry.key] = kept
        # What is put back may clash with the new entries.
        try:
            return checked_homebrew(catalogue, homebrew)
        except HomebrewError as error:
            raise Refused("homebrew", str(error)) from error

    def _needed_but_not_in(self, homebrew: Homebrew) -> list[Named]:
        """Return the dropped entries that someone holds, or that a held entry names."""
        gone = {
            (e.kind, e.key): e for e in self._added_entries if e.key not in homebrew.get(e.kind, {})
        }
        if not gone:
            return []
        needed = with_dependencies(self._before, self._held_keys & gone.keys())
        return [entry for key, entry in gone.items() if key in needed]

    def _check_same_sort(self) -> None:
        """What a character has bought can't be read as another sort of thing."""
        for entry in self._added_entries:
            new = self._after.catalogue.by_kind[entry.kind].get(entry.key)
            if new and (field := entry.unlike(new)) and (entry.kind, entry.key) in self._held_keys:
                raise Refused(
                    "held",
                    f"{entry.name} {IS_HELD}, so its “{field}” can't change. "
                    "Withdraw it, and add the new one under another name and key.",
                )

    @property
    def _added_entries(self) -> Iterator[Named]:
        return filter(is_added, self._before.catalogue.entries)

    @cached_property
    def _held_keys(self) -> set[EntryKey]:
        # Secrets are read from the rows, since they stay when their character leaves.
        secrets = EntryRow.objects.filter(hidden_in=self.member.campaign.ruleset)
        held = set(secrets.values_list("kind", "key"))
        return held.union(*self._holdings.results(lock=self._locking).values())

    def _keys_held_by(self, loaded: LoadedCharacter) -> set[EntryKey]:
        return set(keys_held(self._before, loaded.build))
