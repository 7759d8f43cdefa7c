"""Changing a campaign's rules: through its pages, or through the gate that they use."""

from campaigns.access import changing_campaign
from campaigns.rules import changes
from campaigns.rules.preview import Preview, Proposal
from rulesapp.homebrew.checking import checked_homebrew
from rulesapp.rulebooks import rulebook_for


def shown_form_values(staff, campaign, page="house-rules/"):
    form = staff.get(campaign, page).context["form"]
    return {name: form[name].value() for name in form.fields}


def preview_house_rules(staff, campaign, **rules):
    return staff.post(campaign, "house-rules/", **shown_form_values(staff, campaign) | rules)


def confirm(staff, previewed, why="For balance", **more):
    """Send what the preview's button sends."""
    data = {"confirmed": previewed.context["preview"].consequence.token, "why": why}
    for name, value in previewed.context["carried"]:
        data.setdefault(name, []).append(value)
    return staff.client.post(previewed.request["PATH_INFO"], data | more)


def brew(campaign, homebrew, why="For balance"):
    """Put this homebrew in place of the campaign's."""
    with changing_campaign(campaign.slug, campaign.spinner) as member:
        checked = checked_homebrew(rulebook_for(member.campaign.ruleset).catalogue, homebrew)
        preview = Preview(member, Proposal(homebrew=checked))
        changes.apply_change(preview, why=why)
    campaign.ruleset.refresh_from_db()
    return preview
