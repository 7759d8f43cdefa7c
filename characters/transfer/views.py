from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from characters.files.arrival import left_out
from characters.files.own_rules import homebrew, unusual_rules
from characters.files.schema import json_schema
from characters.http import Request, action, cleaned, go
from characters.loading import load
from characters.sheets import sheet_parts
from characters.transfer import exporting, importing
from characters.transfer.forms import ConfirmForm, UploadForm


@require_GET
def schema(request: HttpRequest) -> HttpResponse:
    # Editors that run in a browser fetch it from their own origin.
    headers = {"Access-Control-Allow-Origin": "*"}
    return HttpResponse(json_schema(), content_type="application/json", headers=headers)


@login_required
@require_GET
def export(request: Request, pk: UUID) -> FileResponse:
    [(name, text)] = exporting.files([load(pk, request.user)]).items()
    return FileResponse(BytesIO(text.encode()), as_attachment=True, filename=name)


@login_required
@require_http_methods(["GET", "POST"])
def upload(request: Request) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return render(request, "characters/transfer/upload.html", {"form": form})
    checked = form.checked
    loaded = importing.preview(checked, request.user)
    context = {
        "checked": checked,
        "character": loaded.character,
        "parts": sheet_parts(loaded),
        "left_out": list(left_out(checked)),
        "unusual_rules": list(unusual_rules(loaded.book.rules)),
        "homebrew": list(homebrew(loaded.book.catalogue)),
        "prices": loaded.engine.price_differences(loaded.build, loaded.book),
        "form": ConfirmForm(initial={"packed": form.packed}),
    }
    return render(request, "characters/transfer/preview.html", context)


@action
def confirm(request: Request) -> HttpResponse:
    form = ConfirmForm(request.POST)
    checked = cleaned(form)["packed"]
    character = importing.store(checked, owner=request.user, pk=form.new_id(request.user, "import"))
    messages.success(request, f"{character.name} is imported. The Campaign tab takes it into one.")
    return go(request, character.get_absolute_url())
