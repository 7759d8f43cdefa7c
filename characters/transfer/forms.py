"""Importing in two steps. Between them the file travels in the page, so the site keeps nothing."""

import zlib
from typing import Any

from django import forms
from django.conf import settings
from django.core import signing

from characters.files import CharacterFile, Unreadable, limits
from characters.forms import OnceForm
from characters.transfer.importing import check

# Signed, so that only what was packed here is ever unpacked.
SALT = "characters.transfer"
ROOM_FOR_OTHER_FIELDS = 1024


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Character file",
        help_text=f"A .json file of up to {limits.MEGABYTES} MB.",
        allow_empty_file=True,  # the reader says so in its own words
        error_messages={"required": "Choose a file."},
    )

    checked: CharacterFile
    packed: str

    def clean_file(self) -> Any:
        upload = self.cleaned_data["file"]
        data = upload.read(limits.BYTES + 1)
        self.checked = _checked(data)
        self.packed = signing.Signer(salt=SALT).sign(
            signing.b64_encode(zlib.compress(data)).decode()
        )
        if len(self.packed) + ROOM_FOR_OTHER_FIELDS > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise forms.ValidationError("This holds too much text to import. Shorten its notes.")
        return upload


class ConfirmForm(OnceForm):
    packed = forms.CharField(label="The file", widget=forms.HiddenInput)

    def clean_packed(self) -> CharacterFile:
        try:
            text = signing.Signer(salt=SALT).unsign(self.cleaned_data["packed"])
        except signing.BadSignature:
            raise forms.ValidationError("This page is out of date. Choose it again.") from None
        return _checked(zlib.decompress(signing.b64_decode(text.encode())))


def _checked(data: bytes) -> CharacterFile:
    try:
        return check(data)
    except Unreadable as error:
        raise forms.ValidationError(str(error)) from None
