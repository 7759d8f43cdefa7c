"""The one gate for writing a campaign's rules. Call it inside `changing_campaign`."""

from dataclasses import asdict
from typing import Any
from uuid import uuid4

from django.db.models import Max

from campaigns.models import Campaign
from campaigns.models.rule_changes import RuleChange, RuleImpact
from campaigns.rules.preview import Preview, Proposal
from rulesapp.catalogue.entries import Homebrew
from rulesapp.homebrew.checking import checked_homebrew
from rulesapp.rulebooks import rulebook_for


def apply_change(preview: Preview, *, why: str) -> RuleChange:
    """The preview's characters must be locked."""
    campaign, affected = preview.member.campaign, preview.affected
    ruleset = campaign.ruleset
    change = campaign.rule_changes.create(
        number=campaign.rule_changes.aggregate(last=Max("number", default=0))["last"] + 1,
        author=preview.member.user,
        title=preview.title,
        why=why,
        differences=list(map(asdict, preview.differences)),
        house_rules_before=ruleset.house_rules,
        homebrew_before=_replaced_homebrew(ruleset.homebrew, preview.homebrew),
        takes_back=preview.proposal.takes_back,
    )
    ruleset.house_rules, ruleset.homebrew = preview.house_rules, preview.homebrew
    ruleset.version = uuid4()
    ruleset.save(update_fields=["house_rules", "homebrew", "version"])
    RuleImpact.objects.bulk_create(
        RuleImpact(change=change, character=each.character, impact=each.stored_impact)
        for each in affected
        if each.impact
    )
    # No character's revision has to move, since the ruleset's version is part of each.
    in_play = campaign.characters.filter(owner__isnull=False, archived=False)
    in_play.filter(pk__in=change.impacts.values("character")).update(has_rule_news=True)
    return change


def latest_change_in_force(campaign: Campaign) -> RuleChange | None:
    """Only this change can be taken back. Once it has been, so can the one before it."""
    return campaign.rule_changes.filter(takes_back=None, taken_back_by=None).first()


def proposal_to_take_back(change: RuleChange) -> Proposal:
    campaign = change.campaign
    catalogue = rulebook_for(campaign.ruleset).catalogue
    homebrew_now, homebrew = catalogue.homebrew, {}
    for kind in {*homebrew_now, *change.homebrew_before}:
        entries = {**homebrew_now.get(kind, {}), **change.homebrew_before.get(kind, {})}
        homebrew[kind] = {key: fields for key, fields in entries.items() if fields is not None}
    return Proposal(
        house_rules=campaign.engine.house_rules.model_validate(change.house_rules_before),
        homebrew=checked_homebrew(catalogue, homebrew),
        title=f"Taken back: {change.title}",
        withdraws_what_is_held=True,
        takes_back=change,
    )


def _replaced_homebrew(before: Homebrew, after: Homebrew) -> dict[str, dict[str, Any]]:
    replaced = {}
    for kind in {*before, *after}:
        old, new = before.get(kind, {}), after.get(kind, {})
        replaced[kind] = {key: old.get(key) for key in {*old, *new} if old.get(key) != new.get(key)}
    return {kind: entries for kind, entries in replaced.items() if entries}
