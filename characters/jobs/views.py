from html import unescape
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import strip_tags
from django.views.decorators.http import require_GET

from characters.http import Request, post_action
from characters.jobs.long_requests import stored_reply, worker_is_running
from characters.jobs.running import kept_jobs, stop_job
from characters.jobs.work import work_of
from characters.models.jobs import Job, JobState


@login_required
@require_GET
def list_jobs(request: Request) -> HttpResponse:
    jobs = kept_jobs().filter(maker=request.user).order_by("-made_at")
    return render(request, "characters/jobs/list.html", {"jobs": jobs})


@login_required
@require_GET
def show_job(request: Request, job_id: UUID) -> HttpResponse:
    """The page polls this address, and is sent on to the result as soon as there is one."""
    job = _own_job(request, job_id)
    if job.state == JobState.DONE:
        work_of(job).check_access()
        if not (job.is_download or job.was_refused):
            return redirect(job.result_url)
    context = {
        "job": job,
        "lacks_worker": job.is_unfinished and not worker_is_running(),
        "refusal": job.was_refused and unescape(strip_tags(stored_reply(request, job).text)),
    }
    return render(request, "characters/jobs/job.html", context)


@login_required
@require_GET
def show_result(request: Request, job_id: UUID) -> HttpResponse:
    job = _own_job(request, job_id)
    if job.reply is None:
        raise Http404
    work_of(job).check_access()
    return stored_reply(request, job)


@post_action
def cancel_job(request: Request, job_id: UUID) -> HttpResponse:
    job = _own_job(request, job_id)
    stop_job(job, JobState.CANCELLED)
    return redirect(job)


def _own_job(request: Request, job_id: UUID) -> Job:
    return get_object_or_404(kept_jobs(), pk=job_id, maker=request.user)
