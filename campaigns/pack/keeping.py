"""Which packs a campaign keeps, and their files."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.pack import Pack, PackChunk, PackLine
from characters.models import Character

PACKS_KEPT = 5
DAYS_KEPT = 7
CHUNK_BYTES = 1_000_000


def kept_packs(campaign: Campaign) -> QuerySet[Pack]:
    return campaign.packs.filter(made_at__gte=_oldest_kept())


def lines_of(pack: Pack) -> QuerySet[PackLine]:
    """A character that has left the campaign has left its packs."""
    return pack.lines.filter(character__ruleset=pack.campaign.ruleset_id)


def is_ready(pack: Pack) -> bool:
    """Its files are withheld once they hold a character that is no longer the campaign's."""
    return pack.finished and lines_of(pack).count() == pack.lines_bound


def store_file(pack: Pack, pdf: bytes, *, binding: UUID, two_sided: bool) -> None:
    """Each chunk has a transaction to itself, so that other writers get in between them."""
    for start in range(0, len(pdf), CHUNK_BYTES):
        content = pdf[start : start + CHUNK_BYTES]
        pack.chunks.create(binding=binding, two_sided=two_sided, content=content)


def read_file(pack: Pack, *, two_sided: bool) -> Iterator[bytes]:
    assert pack.binding
    chunks = pack.chunks.filter(binding=pack.binding, two_sided=two_sided).order_by("pk")
    for pk in list(chunks.values_list("pk", flat=True)):
        yield bytes(PackChunk.objects.get(pk=pk).content)


def delete_surplus_packs(campaign: Campaign) -> None:
    for pack in campaign.packs.all()[PACKS_KEPT:]:
        pack.delete()


def delete_stale_packs() -> None:
    """Delete the packs that are too old, and the files that `is_ready` withholds."""
    for pack in Pack.objects.filter(made_at__lt=_oldest_kept()):
        pack.delete()
    remaining = Count("lines", filter=Q(lines__character__ruleset=F("campaign__ruleset")))
    finished = Pack.objects.exclude(binding=None).annotate(remaining=remaining)
    for pack in finished.exclude(remaining=F("lines_bound")):
        _delete_files(pack)


def delete_files_that_hold(characters: QuerySet[Character]) -> None:
    """The packs stay, and can be made again."""
    for pack in (
        Pack.objects.filter(lines__character__in=characters).exclude(binding=None).distinct()
    ):
        _delete_files(pack)


def _delete_files(pack: Pack) -> None:
    assert pack.binding
    Pack.objects.filter(pk=pack.pk, binding=pack.binding).update(binding=None)
    pack.chunks.filter(binding=pack.binding).delete()


def _oldest_kept() -> datetime:
    return timezone.now() - timedelta(days=DAYS_KEPT)
