"""What a character's staff page shows of how it came into the campaign."""

from typing import Any

from campaigns.importing.carrying import stored_audit
from campaigns.models import Campaign
from campaigns.slips.forms import PlayerForm
from characters.models import Character


def slip_and_audit_context(campaign: Campaign, character: Character) -> dict[str, Any]:
    slip = campaign.slips.filter(character=character).first()
    form = PlayerForm(initial={"player_name": slip and slip.player_name}, auto_id="slip-%s")
    return {"audit": stored_audit(campaign, character), "slip": slip, "player_form": form}
