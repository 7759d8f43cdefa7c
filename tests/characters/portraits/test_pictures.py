import struct
import subprocess
import zlib
from random import Random

import pytest
import pyvips
from PIL import Image, ImageOps

from characters.portraits import pictures
from characters.portraits.pictures import ACCEPTED, MOST_BYTES, UnusablePicture, read_picture
from characters.portraits.shrinking import small_copies
from tests.characters.portraits.pictures import (
    BLUE,
    PLACE,
    RED,
    WHITE,
    camera_exif,
    opened,
    red_corner,
    saved,
)

NOISE = Image.frombytes("RGB", (96, 64), Random(1).randbytes(96 * 64 * 3))


def shrunk(image, kind, **options):
    return opened(small_copies(saved(image, kind, **options), kind)["large"])


def corners(image):
    right, bottom = image.width - 5, image.height - 5
    return [
        n for at in ((4, 4), (right, 4), (4, bottom), (right, bottom)) for n in image.getpixel(at)
    ]


def is_all(image, colour, within=8):
    return corners(image) == pytest.approx(colour * 4, abs=within)


def profile(name):
    black = pyvips.Image.black(1, 1, bands=3).copy(interpretation="srgb")
    return black.icc_transform(name, input_profile="srgb").get("icc-profile-data")


@pytest.mark.parametrize("kind", ACCEPTED)
def test_a_photo_is_stored_small_upright_and_without_metadata(kind):
    xmp = f"<x:xmpmeta xmlns:x='adobe:ns:meta/'>{PLACE}</x:xmpmeta>".encode()
    sent = saved(red_corner((640, 480)), kind, exif=camera_exif(orientation=6), xmp=xmp)
    assert PLACE.encode() in sent
    picture = read_picture(sent)
    large, small = opened(picture.large), opened(picture.small)
    assert (large.size, small.size) == ((384, 512), (132, 132))
    assert corners(large) == pytest.approx(BLUE + RED + BLUE + BLUE, abs=8)
    assert large.applist == small.applist == []
    assert PLACE.encode() not in picture.large + picture.small


@pytest.mark.parametrize("kind", ACCEPTED)
@pytest.mark.parametrize("orientation", [2, 3, 5, 8])
def test_it_is_turned_and_mirrored_as_its_exif_says(kind, orientation):
    exif = camera_exif(orientation)
    upright = ImageOps.exif_transpose(opened(saved(red_corner(), "PNG", exif=exif)))
    stored = shrunk(red_corner(), kind, exif=exif)
    assert stored.size == upright.size
    assert corners(stored) == pytest.approx(corners(upright), abs=8)


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("PNG", "LA"), ("WebP", "RGBA"), ("HEIC", "RGBA")]
)
def test_what_is_transparent_becomes_white(kind, mode):
    assert is_all(shrunk(Image.new(mode, (64, 64)), kind), WHITE)


def test_a_palettes_transparent_colour_becomes_white():
    assert is_all(shrunk(Image.new("P", (64, 64)), "PNG", transparency=0), WHITE)


@pytest.mark.parametrize("kind", ["PNG", "HEIC"])
def test_sixteen_bits_are_scaled_and_not_clipped(kind):
    assert is_all(shrunk(Image.new("I;16", (64, 64), 0x6000), kind), (96, 96, 96))


def test_sixteen_bits_of_colour_keep_their_transparency():
    half_black = (pyvips.Image.black(64, 64) + [0, 0, 0, 0x8000]).cast("ushort")  # noqa: RUF005
    png = half_black.copy(interpretation="rgb16").pngsave_buffer(bitdepth=16)
    assert is_all(opened(small_copies(png, "PNG")["large"]), (127, 127, 127))


def test_cmyk_has_the_colour_of_its_ink():
    cyan = shrunk(Image.new("CMYK", (64, 64), (255, 0, 0, 0)), "JPEG")
    assert is_all(cyan, (0, 165, 230), within=20)


@pytest.mark.parametrize("kind", ACCEPTED)
def test_an_iphones_wide_colours_are_converted(kind):
    in_p3 = Image.new("RGB", (64, 64), (184, 49, 40))
    assert is_all(shrunk(in_p3, kind, icc_profile=profile("p3")), RED, within=5)


def test_a_heic_may_name_its_wide_colours_by_number():
    in_p3 = Image.new("RGB", (64, 64), (184, 49, 40))
    assert is_all(shrunk(in_p3, "HEIC", color_primaries=12), RED, within=5)


@pytest.mark.parametrize("kind", ["JPEG", "HEIC"])
def test_a_broken_profile_is_passed_over(kind):
    assert is_all(shrunk(Image.new("RGB", (64, 64), RED), kind, icc_profile=b"x" * 200), RED)


@pytest.mark.parametrize("kind", ["PNG", "WebP", "HEIC"])
def test_an_animation_gives_its_first_frame(kind):
    first, second = (Image.new("RGB", (64, 48), colour) for colour in (RED, BLUE))
    stored = shrunk(first, kind, save_all=True, append_images=[second])
    assert stored.size == (64, 48)
    assert is_all(stored, RED)


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (1, 3000)])
def test_any_shape_is_taken(size):
    assert shrunk(Image.new("RGB", size), "PNG").size == tuple(min(n, 512) for n in size)


def test_a_stored_copy_is_kept_as_it_is_unless_something_was_added():
    stored = small_copies(saved(NOISE), "JPEG")
    assert small_copies(stored["large"], "JPEG") == stored
    comment = b"\xff\xfe\x00\x0f" + PLACE.encode()
    for at in (2, -2, len(stored["large"])):
        with_more = stored["large"][:at] + comment + stored["large"][at:]
        assert PLACE.encode() not in small_copies(with_more, "JPEG")["large"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"Dear diary", "is not a picture"),
        (b"GIF89a", "is a GIF"),
        (b"%PDF-1.7", "is a PDF"),
        (b"II*\0", "is a TIFF"),
        (b"<?xml version='1.0'?>\n<svg/>", "is an SVG"),
        (b"\0\0\0\x14ftypqt  ", "is a video"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif", "is an AVIF"),
    ],
)
def test_anything_else_is_named_and_never_decoded(data, cause, monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    with pytest.raises(UnusablePicture, match=f"{cause}.* Choose a HEIC, JPEG, PNG or WebP"):
        read_picture(data)


@pytest.mark.parametrize("kind", ACCEPTED)
def test_a_file_that_is_cut_short_is_refused(kind):
    whole = saved(NOISE, kind)
    with pytest.raises(UnusablePicture, match=f"That {kind} file is damaged or cut short"):
        read_picture(whole[: len(whole) * 2 // 3])


def test_a_heic_with_no_picture_in_it_is_refused():
    with pytest.raises(UnusablePicture, match="damaged"):
        read_picture(saved(NOISE, "HEIC").replace(b"hvcC", b"free"))


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((10_001, 10_000), "10,001 × 10,000 pixels, which is over 100 megapixels"),
        ((70_000, 9), "over 65,535 on a side"),
    ],
)
def test_too_many_pixels_are_refused_from_the_header_alone(size, cause):
    png = saved(NOISE, "PNG")
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    with pytest.raises(UnusablePicture, match=cause):
        read_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


def test_too_many_bytes_are_refused():
    with pytest.raises(UnusablePicture, match="over 20 MB"):
        read_picture(saved(NOISE).ljust(MOST_BYTES + 1))


def test_a_decoder_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_SECONDS", 0)
    with pytest.raises(UnusablePicture, match="takes too long"):
        read_picture(saved(NOISE))
