"""The printed page of slips."""

from collections.abc import Iterable

from django.urls import reverse

from campaigns.models import Campaign
from campaigns.models.moving_in import Slip
from campaigns.slips.making import claim_codes
from characters.paper.documents import qr_svg
from characters.paper.typesetting import typeset


def slips_pdf(campaign: Campaign, slips: Iterable[Slip], size: str, *, site: str) -> bytes:
    codes = claim_codes(campaign)
    lines = []
    for slip in slips:
        code, character = codes[slip.character_id], slip.character
        link = site + reverse("campaigns:claim", args=[code])
        lines.append(
            {
                "name": character.name,
                "player": slip.player_name,
                # Someone who picks a ready-made from a table wants to know what it is.
                "concept": "" if slip.player_name else character.concept,
                "address": link.removesuffix(f"{code}/"),
                "code": code,
                "qr": qr_svg(link),
            }
        )
    return typeset("slips", size, {"campaign": campaign.name, "lines": lines}).pdf
