"""A program that reads a picture on standard input, and prints its small copies as JSON.

In a process of its own, a decoder that crashes or needs much memory costs the server nothing.
"""

import json
import re
import sys
from base64 import b64encode
from io import BytesIO
from typing import Any

import pyvips

DAMAGED = 3
LARGE_SIDE = 512
SMALL_SIDE = 132  # A list shows it at 44 px, and a phone has up to three dots to each.
QUALITY = 80
LOADERS = ("VipsForeignLoadJpeg", "VipsForeignLoadPng", "VipsForeignLoadWebp")
# These are each mode's bands, type of sample and colour space, as libvips names them.
HEIC_MODES = {
    "L": (1, "uchar", "b-w"),
    "I;16": (1, "ushort", "grey16"),
    "RGB": (3, "uchar", "srgb"),
    "RGBA": (4, "uchar", "srgb"),
    "RGBa": (4, "uchar", "srgb"),
}
DISPLAY_P3 = 12  # This is its number among a HEIC's colour primaries.
START_OF_SCAN = b"\xff\xda"
SCAN_AND_END = rb"(?:[^\xff]|\xff\x00)*+\xff\xd9"


def main(kind: str, most_pixels: int, longest_side: int) -> int:
    pyvips.operation_block_set("VipsForeignLoad", True)
    for loader in LOADERS:
        pyvips.operation_block_set(loader, False)
    data = sys.stdin.buffer.read()
    try:
        width, height = _size_in_header(data, kind)
        fits = width * height <= most_pixels and max(width, height) <= longest_side
        copies = small_copies(data, kind) if fits else {}
    except (pyvips.Error, EOFError, LookupError, RuntimeError, SyntaxError, ValueError):
        return DAMAGED
    encoded = {name: b64encode(jpeg).decode() for name, jpeg in copies.items()}
    json.dump({"size": [width, height], **encoded}, sys.stdout)
    return 0


def cropped_to_shape(image: pyvips.Image, width_to_height: float) -> pyvips.Image:
    """A face is usually above the middle. `.portrait` in site.css crops in the same way."""
    width = max(1, min(image.width, round(image.height * width_to_height)))
    height = max(1, min(image.height, round(image.width / width_to_height)))
    return image.crop((image.width - width) // 2, (image.height - height) // 4, width, height)


def _size_in_header(data: bytes, kind: str) -> tuple[int, int]:
    if kind == "HEIC":
        width, height = _open_heic(data).size
        return width, height
    image = pyvips.Image.new_from_buffer(data, "", access="sequential")
    return image.width, image.height


def small_copies(data: bytes, kind: str) -> dict[str, bytes]:
    large = _as_jpeg(_shrunk_heic(data) if kind == "HEIC" else _shrunk(data))
    if _is_a_stored_copy(data, large):
        large = data
    square = cropped_to_shape(pyvips.Image.new_from_buffer(large, ""), 1)
    return {"large": large, "small": _as_jpeg(square.thumbnail_image(SMALL_SIDE, size="down"))}


def _shrunk(data: bytes) -> pyvips.Image:
    """libvips shrinks it as it reads, turns it by its EXIF, and takes only the first frame."""
    return pyvips.Image.thumbnail_buffer(
        data, LARGE_SIDE, size="down", output_profile="srgb", option_string="fail_on=error"
    )


def _open_heic(data: bytes) -> Any:
    # It is slow to load, and the server, which crops for paper, never needs it.
    import pillow_heif

    return pillow_heif.open_heif(BytesIO(data))


def _shrunk_heic(data: bytes) -> pyvips.Image:
    """The wheels of libvips can't decode HEIC. libheif gives it already turned."""
    heic = _open_heic(data)
    pixels = heic.data  # Decoding can correct the size.
    bands, sample, colours = HEIC_MODES[heic.mode]
    width, height = heic.size
    image = pyvips.Image.new_from_memory(pixels, width, height, bands, sample)
    image = image.copy(interpretation=colours)
    if heic.premultiplied_alpha:
        image = image.unpremultiply().cast(sample)
    if profile := heic.info.get("icc_profile"):
        image.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    is_p3 = heic.info.get("nclx_profile", {}).get("color_primaries") == DISPLAY_P3
    return image.thumbnail_image(
        LARGE_SIDE, size="down", input_profile="p3" if is_p3 else "srgb", output_profile="srgb"
    )


def _as_jpeg(image: pyvips.Image) -> bytes:
    """What was transparent becomes white. Only the pixels are kept."""
    image = image.colourspace("srgb")
    if image.hasalpha():
        image = image.flatten(background=[255])
    return bytes(image.jpegsave_buffer(Q=QUALITY, keep="none"))


def _is_a_stored_copy(data: bytes, copy: bytes) -> bool:
    """An exported portrait must not blur with each import.

    It is one if it has the same header as its new copy, and after that nothing but pixels.
    """
    header = copy[: copy.index(START_OF_SCAN)] + START_OF_SCAN
    return len(data) < 2 * len(copy) and bool(re.fullmatch(re.escape(header) + SCAN_AND_END, data))


if __name__ == "__main__":
    sys.exit(main(kind=sys.argv[1], most_pixels=int(sys.argv[2]), longest_side=int(sys.argv[3])))
