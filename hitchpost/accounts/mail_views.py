"""Turning news by mail on and off."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from campaigns.models.news import Subscription
from characters.http import Request, post_action


@post_action
def set_mail(request: Request) -> HttpResponse:
    is_on = request.POST.get("wanted") == "on"
    Subscription.objects.update_or_create(user=request.user, defaults={"is_on": is_on})
    messages.success(request, f"News by mail is {'on' if is_on else 'off'}.")
    return redirect("account_email")


# A mail program sends this POST by itself (RFC 8058), and the code in the address is its proof.
@csrf_exempt
@require_http_methods(["GET", "POST"])
def stop_mail(request: HttpRequest, stop_code: UUID) -> HttpResponse:
    """Opening the link changes nothing, since mail scanners open every link."""
    found = Subscription.objects.filter(code=stop_code)
    if request.method == "POST":
        found.update(is_on=False)
    subscription = found.first()
    status = HTTPStatus.OK if subscription else HTTPStatus.NOT_FOUND
    return render(request, "account/stop_mail.html", {"subscription": subscription}, status=status)
