"""Importing in two steps. Between them the file travels in the page, so the site keeps nothing."""

import zlib
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core import signing

from characters.files import Unreadable, limits
from characters.transfer.archives import members_of
from characters.transfer.importing import Arrival, read_upload

# The file is signed, so that only what was packed here is ever unpacked.
SALT = "characters.transfer"
# This much is read in under a second.
MOST_BYTES_IN_A_REQUEST = 100_000


class ImportForm(forms.Form):
    """Validation only takes the file in. `read_arrivals` is the slow part."""

    FIELD: str
    content: bytes

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        self.user = user

    @property
    def takes_long(self) -> bool:
        if len(self.content) > limits.BYTES:
            return False  # It is refused at once.
        unpacked = sum(member.file_size for member in members_of(self.content))
        return max(len(self.content), unpacked) > MOST_BYTES_IN_A_REQUEST

    def read_arrivals(self) -> list[Arrival]:
        """If the file can't be read, the form gets an error and there are none."""
        try:
            return read_upload(self.content, self.user)
        except Unreadable as error:
            self.add_error(self.FIELD, str(error))
            return []


class UploadForm(ImportForm):
    FIELD = "file"

    file = forms.FileField(
        label="Character file",
        help_text=f"A .json file, or the zip from “Your data”, of up to {limits.MEGABYTES} MB.",
        allow_empty_file=True,  # The reader refuses it in its own words.
        error_messages={"required": "Choose a file."},
    )

    def clean_file(self) -> None:
        self.content = self.cleaned_data["file"].read(limits.BYTES + 1)

    @property
    def packed(self) -> str:
        compressed = signing.b64_encode(zlib.compress(self.content)).decode()
        return signing.Signer(salt=SALT).sign(compressed)


class ConfirmForm(ImportForm):
    FIELD = "packed"

    packed = forms.CharField(label="The file", widget=forms.HiddenInput)

    def clean_packed(self) -> None:
        try:
            text = signing.Signer(salt=SALT).unsign(self.cleaned_data["packed"])
        except signing.BadSignature:
            raise forms.ValidationError("This page is out of date. Choose it again.") from None
        self.content = zlib.decompress(signing.b64_decode(text.encode()))
