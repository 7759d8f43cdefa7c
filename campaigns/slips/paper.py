"""The printed page of slips."""

from collections.abc import Iterator, Sequence

from django.urls import reverse

from campaigns.models import Campaign
from campaigns.models.slips import Slip
from campaigns.slips.making import claim_codes
from characters.jobs.progress import report_progress
from characters.paper.binding import Pages, bind_pages, pages_of
from characters.paper.documents import qr_svg
from characters.paper.typesetting import typeset

# This fills twelve leaves. More at once would take more memory, and too long for a request.
SLIPS_AT_A_TIME = 96


def slips_pdf(campaign: Campaign, slips: Sequence[Slip], size: str, *, site: str) -> bytes:
    return bind_pages(_parts(campaign, slips, size, site), title="Slips", two_sided=False)


def _parts(
    campaign: Campaign, slips: Sequence[Slip], size: str, site: str
) -> Iterator[tuple[str, Pages]]:
    codes = claim_codes(campaign)
    for start in range(0, len(slips), SLIPS_AT_A_TIME):
        report_progress(start, len(slips), "Slips")
        part = slips[start : start + SLIPS_AT_A_TIME]
        lines = [_slip_data(slip, codes[slip.character_id], site) for slip in part]
        pdf = typeset("slips", size, {"campaign": campaign.name, "lines": lines}).pdf
        yield part[0].player_name or "Ready-mades", pages_of(pdf)


def _slip_data(slip: Slip, code: str, site: str) -> dict[str, str]:
    link = site + reverse("campaigns:claim", args=[code])
    return {
        "name": slip.character.name,
        "player": slip.player_name,
        # Someone who picks a ready-made from a table wants to know what it is.
        "concept": "" if slip.player_name else slip.character.concept,
        "address": link.removesuffix(f"{code}/"),
        "code": code,
        "qr": qr_svg(link),
    }
