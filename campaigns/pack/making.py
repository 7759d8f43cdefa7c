"""The job that makes a pack. Each step stores its own work, so any worker can take the next."""

import gc
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from uuid import UUID, uuid4

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.access import lock_campaign, staff_of
from campaigns.models import Member
from campaigns.models.pack import LastPrinted, Pack, PackLine, PackPart
from campaigns.pack import keeping
from campaigns.pack.contents import contents_of
from campaigns.pack.sheets import typeset_lines
from characters.jobs.long_requests import takes_long
from characters.jobs.running import start_job
from characters.jobs.work import JobEnded, Work, unfinished_jobs
from characters.models.jobs import Job
from characters.paper.binding import bind_pages

SHEETS_IN_A_STEP = 30
FILLED_IN = ["is_typeset", "code", "gets_sheet", "gets_news", "missing"]


def add_lines(pack: Pack, characters: Sequence[UUID], *, only_changed: bool) -> None:
    printed = dict(pack.campaign.printed.values_list("character", "code")) if only_changed else {}
    still_here = set(pack.campaign.characters.values_list("pk", flat=True))
    PackLine.objects.bulk_create(
        PackLine(pack=pack, character_id=pk, position=position, printed_code=printed.get(pk, ""))
        for position, pk in enumerate(characters)
        if pk in still_here
    )


def start_making(pack: Pack, member: Member, *, site: str) -> Job:
    """Make it from the beginning. Call this with the campaign locked."""
    campaign = member.campaign
    pack.job = job = start_job(
        MakingPack,
        member.user,
        title=f"Game pack for {campaign.name}",
        back_url=pack.form_url,
        slug=campaign.slug,
        pack_id=str(pack.pk),
        site=site,
    )
    pack.binding = None
    pack.save(update_fields=["job", "binding"])
    pack.lines.filter(is_typeset=True).update(is_typeset=False, missing="")
    pack.parts.all().delete()
    return job


def finish_without_a_worker(member: Member) -> None:
    """A site that `serve` does not run has no worker, and can still print a pack of usual size."""
    campaign, own_jobs = member.campaign, unfinished_jobs().filter(maker=member.user)
    for pack in campaign.packs.filter(job__in=own_jobs):
        characters = campaign.characters.filter(pk__in=pack.lines.values("character"))
        if pack.job and not takes_long(characters):
            with suppress(JobEnded):
                while own_jobs.filter(pk=pack.job.pk).exists():
                    MakingPack(pack.job).take_step()


class MakingPack(Work):
    @cached_property
    def pack(self) -> Pack:
        packs = Pack.objects.select_related("campaign__ruleset", "game")
        return get_object_or_404(packs, pk=self.job.arguments["pack_id"])

    def check_access(self) -> None:
        staff_of(self.job.arguments["slug"], self.job.maker)

    def take_step(self) -> None:
        lines = keeping.lines_of(self.pack)
        total, done = lines.count(), lines.filter(is_typeset=True).count()
        if done < total:
            self.report(done, total + SHEETS_IN_A_STEP, f"{done:,} of {total:,} characters")
            self._typeset(list(lines.filter(is_typeset=False)[:SHEETS_IN_A_STEP]))
        else:
            self.report(done, total + SHEETS_IN_A_STEP, "Putting it together")
            named = lines.select_related("character")
            self._bind(list(named.only("pack", "code", "character__name", "character__owner")))

    def discard(self) -> None:
        Pack.objects.filter(pk=self.job.arguments["pack_id"]).delete()

    def _typeset(self, lines: Sequence[PackLine]) -> None:
        """If two workers take this step, the pages of both are stored, and one set is bound."""
        parts = typeset_lines(self.pack, lines, site=self.job.arguments["site"])
        with transaction.atomic():
            if self._lock_unless_ended():
                PackLine.objects.bulk_update(lines, FILLED_IN)
                PackPart.objects.bulk_create(parts)

    def _bind(self, lines: Sequence[PackLine]) -> None:
        pack, binding = self.pack, uuid4()
        title = f"Game pack: {pack.campaign.name}"
        for two_sided in (True, False):
            pdf = bind_pages(contents_of(pack, lines), title=title, two_sided=two_sided)
            keeping.store_file(pack, pdf, binding=binding, two_sided=two_sided)
            gc.collect()  # A PDF's objects refer to each other, so they are not freed otherwise.
        keeping.delete_surplus_packs(pack.campaign)
        with transaction.atomic():
            lock_campaign(pack.campaign)
            # If a character has left meanwhile, the next step binds the pack without it.
            if not (self._lock_unless_ended() and keeping.lines_of(pack).count() == len(lines)):
                pack.chunks.filter(binding=binding).delete()
                return
            self.finish(f"{pack.get_absolute_url()}?download")
            pack.binding, pack.lines_bound = binding, len(lines)
            pack.save(update_fields=["binding", "lines_bound"])
            _count_as_printed(pack)
            pack.parts.all().delete()
            pack.chunks.exclude(binding=binding).delete()

    def _lock_unless_ended(self) -> bool:
        """The job's row comes first, since a cancellation takes that and then deletes the pack."""
        job = Job.objects.select_for_update(no_key=True).filter(pk=self.job.pk).first()
        return bool(job and job.is_unfinished)


def _count_as_printed(pack: Pack) -> None:
    sheets = keeping.lines_of(pack).filter(gets_sheet=True).values_list("character", "code")
    LastPrinted.objects.bulk_create(
        [LastPrinted(campaign=pack.campaign, character_id=pk, code=code) for pk, code in sheets],
        update_conflicts=True,
        unique_fields=["campaign", "character"],
        update_fields=["code"],
    )
