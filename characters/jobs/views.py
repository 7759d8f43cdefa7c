from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET

from characters.http import Request, post_action
from characters.jobs.heartbeat import worker_is_running
from characters.jobs.running import kept_jobs, stop_job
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
        return redirect(job.result_url)
    context = {"job": job, "lacks_worker": job.is_unfinished and not worker_is_running()}
    return render(request, "characters/jobs/job.html", context)


@post_action
def cancel_job(request: Request, job_id: UUID) -> HttpResponse:
    job = _own_job(request, job_id)
    stop_job(job, JobState.CANCELLED)
    return redirect(job)


def _own_job(request: Request, job_id: UUID) -> Job:
    return get_object_or_404(kept_jobs(), pk=job_id, maker=request.user)
