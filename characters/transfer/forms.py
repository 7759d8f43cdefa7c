"""Importing in two steps. Between them the file travels in the page, so the site keeps nothing."""

import zlib
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core import signing

from characters.files import Unreadable, limits
from characters.transfer.importing import Arrival, read_upload

# The file is signed, so that only what was packed here is ever unpacked.
SALT = "characters.transfer"


class ImportForm(forms.Form):
    arrivals: list[Arrival]

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        self.user = user

    def read_arrivals(self, data: bytes) -> None:
        try:
            self.arrivals = read_upload(data, self.user)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None


class UploadForm(ImportForm):
    file = forms.FileField(
        label="Character file",
        help_text=f"A .json file, or the zip from “Your data”, of up to {limits.MEGABYTES} MB.",
        allow_empty_file=True,  # The reader refuses it in its own words.
        error_messages={"required": "Choose a file."},
    )

    packed: str

    def clean_file(self) -> None:
        data = self.cleaned_data["file"].read(limits.BYTES + 1)
        self.read_arrivals(data)
        compressed = signing.b64_encode(zlib.compress(data)).decode()
        self.packed = signing.Signer(salt=SALT).sign(compressed)


class ConfirmForm(ImportForm):
    packed = forms.CharField(label="The file", widget=forms.HiddenInput)

    def clean_packed(self) -> None:
        try:
            text = signing.Signer(salt=SALT).unsign(self.cleaned_data["packed"])
        except signing.BadSignature:
            raise forms.ValidationError("This page is out of date. Choose it again.") from None
        self.read_arrivals(zlib.decompress(signing.b64_decode(text.encode())))
