"""A user's own data: taking it away, and deleting it."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_http_methods

from characters.http import Request, cleaned_or_refused, post_action
from characters.jobs.long_requests import continue_as_job, takes_long
from characters.sending.receipts import outside_the_transaction, run_once
from hitchpost.accounts.data.deleting import delete_account, preview_deletion
from hitchpost.accounts.data.download import characters_to_download, zip_of_data
from hitchpost.accounts.forms import ConfirmPasswordForm


@login_required
@require_GET
def show_my_data(request: Request) -> HttpResponse:
    context = {
        "count": characters_to_download(request.user).count(),
        "deletion": preview_deletion(request.user),
        "form": ConfirmPasswordForm(None, request=request),
    }
    return render(request, "account/data.html", context)


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def download_data(request: Request) -> HttpResponse:
    """A POST only asks for a large one to be prepared."""
    if takes_long(characters_to_download(request.user)) and (
        job := continue_as_job(request, "Your data", back_url=reverse("account_data"))
    ):
        return job
    disposition = content_disposition_header(True, "hitchpost-characters.zip")
    headers = {"Content-Type": "application/zip", "Content-Disposition": disposition}
    return HttpResponse(zip_of_data(request.user).getvalue(), headers=headers)


@outside_the_transaction
@post_action
def delete_my_account(request: Request) -> HttpResponse:
    cleaned_or_refused(ConfirmPasswordForm(request.POST, request=request))
    return run_once(request, lambda: _delete_and_sign_out(request))


def _delete_and_sign_out(request: Request) -> HttpResponse:
    delete_account(request.user)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("/")
