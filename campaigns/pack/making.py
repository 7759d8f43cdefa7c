"""Making a pack a few sheets to a request, so that it needs no worker and any process can go on."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.models.pack import LastPrinted, Pack, PackLine
from campaigns.slips.players import Players
from characters.loading import LoadedCharacter, load_as_staff
from characters.paper.codes import paper_code
from characters.paper.documents import typeset_copy

SHEETS_AT_A_TIME = 8
PACKS_KEPT = 5
DAYS_KEPT = 7


def kept_packs(campaign: Campaign) -> QuerySet[Pack]:
    return campaign.packs.filter(made_at__gte=_oldest_kept())


def last_printed_codes(campaign: Campaign) -> dict[UUID, str]:
    return dict(campaign.printed.values_list("character", "code"))


def lines_of(pack: Pack) -> QuerySet[PackLine]:
    """A character that has left the campaign has left its packs."""
    return pack.lines.filter(character__ruleset=F("pack__campaign__ruleset"))


def load_characters_of(lines: Sequence[PackLine], member: Member) -> dict[UUID, LoadedCharacter]:
    characters = member.campaign.characters.filter(pk__in=[line.character_id for line in lines])
    return {each.character.pk: each for each in load_as_staff(characters, member.user)}


def add_lines(pack: Pack, chosen: Sequence[LoadedCharacter], *, only_changed: bool) -> None:
    printed = last_printed_codes(pack.campaign) if only_changed else {}
    codes = {loaded.character.pk: paper_code(loaded) for loaded in chosen}
    PackLine.objects.bulk_create(
        PackLine(
            pack=pack,
            character_id=character,
            position=position,
            code=code,
            gets_sheet=printed.get(character) != code,
        )
        for position, (character, code) in enumerate(codes.items())
    )


def typeset_next_sheets(pack: Pack, member: Member, *, site: str) -> None:
    """This is slow, so it holds no lock. Two requests at once only do the same work twice."""
    lines = list(lines_to_typeset(pack)[:SHEETS_AT_A_TIME])
    characters, players = load_characters_of(lines, member), Players(member.campaign)
    for line in lines:
        if loaded := characters.get(line.character_id):
            player = players.name_of(loaded.character)
            sheet = typeset_copy(loaded, "sheet", pack.size, site=site, player=player)
            line.pdf, line.missing, line.code = sheet.pdf, sheet.missing, paper_code(loaded)
    pack.lines.filter(pdf=None).bulk_update(lines, ["pdf", "missing", "code"])


def lines_to_typeset(pack: Pack) -> QuerySet[PackLine]:
    return lines_of(pack).filter(gets_sheet=True, pdf=None)


def finish_if_done(pack: Pack) -> None:
    """Its sheets count as printed from now on. Call it with the campaign locked."""
    if lines_to_typeset(pack).exists():
        return
    if Pack.objects.filter(pk=pack.pk, finished=False).update(finished=True):
        sheets = lines_of(pack).filter(gets_sheet=True).values_list("character", "code")
        LastPrinted.objects.bulk_create(
            [LastPrinted(campaign=pack.campaign, character_id=pk, code=c) for pk, c in sheets],
            update_conflicts=True,
            unique_fields=["campaign", "character"],
            update_fields=["code"],
        )
    pack.finished = True


def delete_old_packs(campaign: Campaign) -> None:
    surplus = list(kept_packs(campaign).values_list("pk", flat=True)[PACKS_KEPT:])
    Pack.objects.filter(pk__in=surplus).delete()
    Pack.objects.filter(made_at__lt=_oldest_kept()).delete()


def _oldest_kept() -> datetime:
    return timezone.now() - timedelta(days=DAYS_KEPT)
