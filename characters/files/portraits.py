"""The portrait in a character file, which is checked and shrunk like any upload."""

from base64 import b64decode
from dataclasses import replace

from characters.files.checked import CharacterFile
from characters.files.validation import Unreadable
from characters.portraits.pictures import UnusablePicture, read_picture
from rulesapp.engine.protocol import S


def with_portrait(file: CharacterFile[S], in_base64: str) -> CharacterFile[S]:
    if not in_base64:
        return file
    try:
        data = b64decode("".join(in_base64.split()), validate=True)
    except ValueError:
        message = "This should be the picture itself, in base64, and not its name or address."
        raise Unreadable.at(("portrait",), message) from None
    try:
        picture = read_picture(data)
    except UnusablePicture as error:
        raise Unreadable.at(("portrait",), str(error)) from None
    return replace(file, portrait=picture, share_of_work=file.share_of_work + picture.share_of_work)
