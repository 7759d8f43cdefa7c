"""Imports and exports a rules file. Until it is confirmed, an upload is kept only in the page."""

from io import BytesIO
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.access import staff_of
from campaigns.pages import campaign_page
from campaigns.rules.homebrew import files
from campaigns.rules.proposing import preview_or_apply
from characters.files import Unreadable
from characters.http import Request
from characters.sending.receipts import outside_the_transaction
from rulesapp.engine.problems import Refused
from rulesapp.engine.protocol import Rulebook
from rulesapp.rulebooks import rulebook_for


class RulesFileForm(forms.Form):
    file = forms.FileField(
        label="Rules file",
        help_text=f"A .json file of up to {files.MOST_MEGABYTES} MB.",
        allow_empty_file=True,  # The reader has a clearer message for an empty file.
        required=False,
    )

    def __init__(self, *args: Any, book: Rulebook) -> None:
        super().__init__(*args)
        self.book = book

    def clean_file(self) -> files.RulesFile:
        upload, carried = self.cleaned_data["file"], self.data.get("carried")
        if upload is None and not carried:
            raise forms.ValidationError("Choose a file.")
        data = str(carried).encode() if upload is None else upload.read(files.MOST_BYTES + 1)
        try:
            return files.read_rules_file(data, self.book)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None


@outside_the_transaction
@login_required
@require_http_methods(["GET", "POST"])
def import_file(request: Request, slug: str) -> HttpResponse:
    member = staff_of(slug, request.user)
    book = rulebook_for(member.campaign.ruleset)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = RulesFileForm(*sent, book=book)
    if form.is_valid():
        file = form.cleaned_data["file"]
        carried = {"carried": file.model_dump_json(exclude_none=True)}
        proposal = files.proposal_from_file(file, member.campaign.engine)
        try:
            page = preview_or_apply(request, member, proposal, carried=carried)
        except Refused as refused:
            form.add_error("file", str(refused))
        else:
            return page or redirect("campaigns:rules_file", slug)
    return campaign_page(request, member, "campaigns/rules/homebrew/file.html", form=form)


@login_required
@require_GET
def download_file(request: Request, slug: str) -> FileResponse:
    campaign = staff_of(slug, request.user).campaign
    text = files.write_rules_file(rulebook_for(campaign.ruleset), campaign.name)
    return FileResponse(BytesIO(text.encode()), as_attachment=True, filename=f"{slug}-rules.json")
