"""The zip of “Your data”, which has a file for each character and a folder of other records."""

import zlib
from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import chain
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from characters.files import Unreadable, limits

RECORDS = "records"
MOST_CHARACTERS = 500
ONE_AT_A_TIME = "Unzip it, and import its files one at a time or in smaller zips."
TOO_MUCH = f"This zip holds too much to import at once. {ONE_AT_A_TIME}"


def zip_of(texts: Mapping[str, str], characters: Iterable[tuple[str, str]] = ()) -> BytesIO:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in chain(characters, texts.items()):
            archive.writestr(name, text)
    content.seek(0)
    return content


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members_of(data: bytes) -> list[ZipInfo]:
    """Return none if it is no zip, or a damaged one."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            return archive.infolist()
    except (BadZipFile, RuntimeError, ValueError):
        return []


def character_files(data: bytes) -> list[tuple[str, bytes]]:
    """Each file's name and content. Nothing is unpacked until the sizes have been checked."""
    if len(data) > limits.BYTES:
        raise Unreadable(f"This zip is over {limits.MEGABYTES} MB. {ONE_AT_A_TIME}")
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if _is_a_character(member)]
            _check_members(members)
            # Given a size, zipfile unpacks no more than that, whatever the member holds.
            return [(m.filename, archive.open(m).read(m.file_size + 1)) for m in members]
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        message = "This zip is damaged, or has a password. Download it again from “Your data”."
        raise Unreadable(message) from None


def _is_a_character(member: ZipInfo) -> bool:
    """A Mac that zips a folder adds a hidden twin of each file."""
    path = PurePosixPath(member.filename)
    is_json = path.suffix.lower() == ".json"
    return is_json and RECORDS not in path.parent.parts and not path.name.startswith("._")


def _check_members(members: list[ZipInfo]) -> None:
    if not members:
        raise Unreadable(
            "This is a zip or a workbook with no character file in it. "
            "Choose a character's .json file, or the zip from “Your data”."
        )
    unpacked = sum(member.file_size for member in members)
    if len(members) > MOST_CHARACTERS or unpacked > limits.BYTES:
        raise Unreadable(TOO_MUCH)
    # zipfile can't limit how much the other methods unpack.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise Unreadable(f"This zip is packed in an unusual way. {ONE_AT_A_TIME}")
