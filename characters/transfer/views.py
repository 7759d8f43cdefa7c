from functools import partial
from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from characters.files.schema import json_schema
from characters.http import Request, cleaned_or_refused, post_action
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
    if not form.is_valid():
        return render(request, "characters/transfer/upload.html", {"form": form})
    context: dict[str, object] = {
        "form": ConfirmForm(initial={"packed": form.packed}, user=request.user),
        "names_in_use": set(request.user.characters.values_list("name", flat=True)),
        "arrivals": form.arrivals,
    }
    if len(form.arrivals) > 1:
        return render(request, "characters/transfer/many.html", context)
    [arrival] = form.arrivals
    context |= {"arrival": arrival, "character": arrival.loaded.character}
    context["parts"] = sheet_parts(arrival.loaded)
    return render(request, "characters/transfer/preview.html", context)


@outside_the_transaction
@post_action
def confirm_import(request: Request) -> HttpResponse:
    form = ConfirmForm(request.POST, user=request.user)
    cleaned_or_refused(form)
    return run_once(request, partial(_store_and_redirect, request, form.arrivals))


def _store_and_redirect(request: Request, arrivals: list[Arrival]) -> HttpResponse:
    first, *others = importing.store_all(arrivals, owner=request.user)
    if others:
        messages.success(request, f"{len(arrivals)} characters are imported.")
        return redirect("characters:list")
    messages.success(request, f"{first.name} is imported. The Campaign tab takes it into one.")
    return redirect(first.get_absolute_url())
