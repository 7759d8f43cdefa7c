"""Pictures as cameras and editors write them, made with another library than the site uses."""

from functools import cache
from io import BytesIO

import pillow_heif
from PIL import ExifTags, Image

from characters.loading import editing_character
from characters.portraits.pictures import Picture
from characters.portraits.shrinking import small_copies
from characters.portraits.storing import save_portrait

pillow_heif.register_heif_opener()

RED, BLUE, WHITE = (200, 30, 30), (30, 30, 200), (255, 255, 255)
PLACE = "Tallow Street"


def saved(image, kind="JPEG", **options):
    if kind == "HEIC":
        kind, options = "HEIF", options | {"enc_params": {"preset": "ultrafast"}}
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def opened(jpeg):
    return Image.open(BytesIO(jpeg))


def red_corner(size=(96, 64)):
    """It is blue, with a red top left corner."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return image


def camera_exif(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.ImageDescription] = PLACE
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 12.0)}
    return exif.tobytes()


@cache
def picture_in(colour):
    return Picture(**small_copies(saved(Image.new("RGB", (80, 100), colour)), "JPEG"))


def give_portrait(character, colour=RED):
    with editing_character(character.pk, character.owner) as loaded:
        save_portrait(loaded, picture_in(colour) if colour else None)
    character.refresh_from_db()
    return character
