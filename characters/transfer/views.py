from functools import partial
from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from characters.files.schema import json_schema
from characters.holding import Holding, holding_characters
from characters.http import Request, post_action, valid_form
from characters.jobs.long_requests import continue_as_job
from characters.kit.lines import belongings_fragment, belongings_in_file
from characters.loading import load_character
from characters.sending.receipts import outside_the_transaction, run_once
from characters.sheet.parts import sheet_parts
from characters.transfer import exporting, importing
from characters.transfer.forms import ConfirmForm, UploadForm
from characters.transfer.importing import Arrival


@require_GET
def show_schema(request: HttpRequest) -> HttpResponse:
    # Editors that run in a browser fetch it from their own origin.
    headers = {"Access-Control-Allow-Origin": "*"}
    return HttpResponse(json_schema(), content_type="application/json", headers=headers)


@login_required
@require_GET
def export_character(request: Request, pk: UUID) -> FileResponse:
    [(name, text)] = exporting.export_files([load_character(pk, request.user)]).items()
    return FileResponse(BytesIO(text.encode()), as_attachment=True, filename=name)


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def upload_file(request: Request) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(*sent, user=request.user)
    if form.is_valid() and form.takes_long and (job := continue_as_job(request, "Checking a file")):
        return job
    if not (form.is_valid() and (arrivals := form.read_arrivals())):
        return render(request, "characters/transfer/upload.html", {"form": form})
    context: dict[str, object] = {
        "form": ConfirmForm(initial={"packed": form.packed}, user=request.user),
        "names_in_use": set(request.user.characters.values_list("name", flat=True)),
        "arrivals": arrivals,
    }
    if len(arrivals) > 1:
        return render(request, "characters/transfer/many.html", context)
    [arrival] = arrivals
    context |= {"arrival": arrival, "character": arrival.loaded.character}
    kit = belongings_fragment(belongings_in_file(arrival.checked))
    context["parts"] = sheet_parts(arrival.loaded) | {"kit": kit}
    return render(request, "characters/transfer/preview.html", context)


@outside_the_transaction
@post_action
def confirm_import(request: Request) -> HttpResponse:
    form = ConfirmForm(request.POST, user=request.user)
    title, upload = "Importing a file", reverse("characters:import")
    if valid_form(form).takes_long and (job := continue_as_job(request, title, back_url=upload)):
        return job
    arrivals = form.read_arrivals()
    valid_form(form)
    with holding_characters() as holding:
        importing.hold_all(holding, arrivals, by=request.user)
        return run_once(request, partial(_release_and_redirect, request, holding, arrivals))


@transaction.atomic
def _release_and_redirect(
    request: Request, holding: Holding, arrivals: list[Arrival]
) -> HttpResponse:
    holding.release_new(owner=request.user)
    first, *others = (arrival.loaded.character for arrival in arrivals)
    if others:
        messages.success(request, f"{len(arrivals)} characters are imported.")
        return redirect("characters:list")
    messages.success(request, f"{first.name} is imported. The Campaign tab takes it into one.")
    return redirect(first.get_absolute_url())
