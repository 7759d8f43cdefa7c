"""From whatever was sent to the picture that is stored. Reading a file needs it, so no Django."""

import json
import re
import subprocess
import sys
from base64 import b64decode
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from threading import Lock

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MEGAPIXEL = 1_000_000
MOST_PIXELS = 100 * MEGAPIXEL
# This is as wide as a JPEG can be. Memory grows with the length of a row.
LONGEST_SIDE = 65_535
MOST_SECONDS = 60
SHRINKING_PROGRAM = Path(__file__).with_name("shrinking.py")

# A file's first bytes say what it is. Its name may not.
SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WebP": rb"RIFF....WEBP",
    "an AVIF picture": rb"....ftyp(.{4}){0,6}avi[fs]",
    "HEIC": rb"....ftyp(he[iv][cmsx]|m[is]f1)",
    "a video": rb"....ftyp(qt  |mp4|iso|3gp|M4V)",
    "a GIF": rb"GIF8",
    "a PDF": rb"%PDF",
    "a TIFF or a camera's raw file": rb"II\*\x00|MM\x00\*",
    "an SVG drawing": rb".{0,500}<svg",
    "empty": rb"\Z",
}
ACCEPTED = ("HEIC", "JPEG", "PNG", "WebP")
WHAT_TO_CHOOSE = "Choose a HEIC, JPEG, PNG or WebP picture."

# Some formats can only be unpacked whole, so several at once could exhaust the memory.
_one_at_a_time = Lock()


class UnusablePicture(Exception):
    """Its message says why, to whoever sent it."""


@dataclass(frozen=True, slots=True)
class Picture:
    """Two JPEGs with no metadata: the whole picture, and a square of it for lists."""

    large: bytes
    small: bytes
    # At 1, it took as much work to read as one picture may.
    share_of_work: float = field(default=0, compare=False)

    @property
    def version(self) -> str:
        return sha256(self.large).hexdigest()[:16]


def read_picture(data: bytes) -> Picture:
    """This can take seconds, so call it outside any transaction."""
    if len(data) > MOST_BYTES:
        raise UnusablePicture(f"That file is over {MOST_MEGABYTES} MB. Choose a smaller copy.")
    kind = _kind_of(data)
    if kind not in ACCEPTED:
        raise UnusablePicture(f"That file is {kind}. {WHAT_TO_CHOOSE}")
    reply = json.loads(_run_shrinking_program(data, kind))
    width, height = reply["size"]
    if "large" not in reply:
        has_too_many = width * height > MOST_PIXELS
        limit = (
            f"{MOST_PIXELS // MEGAPIXEL} megapixels"
            if has_too_many
            else f"{LONGEST_SIDE:,} on a side"
        )
        raise UnusablePicture(
            f"That picture is {width:,} × {height:,} pixels, which is over {limit}. "
            "Choose a smaller copy."
        )
    # Starting the program is about as much work as a megapixel.
    share = max(width * height, MEGAPIXEL) / MOST_PIXELS
    return Picture(b64decode(reply["large"]), b64decode(reply["small"]), share)


def _kind_of(data: bytes) -> str:
    kinds = (kind for kind, start in SIGNATURES.items() if re.match(start, data, re.DOTALL))
    return next(kinds, "not a picture that Hitchpost can read")


def _run_shrinking_program(data: bytes, kind: str) -> bytes:
    command = [
        sys.executable,
        "-P",
        str(SHRINKING_PROGRAM),
        kind,
        str(MOST_PIXELS),
        str(LONGEST_SIDE),
    ]
    try:
        with _one_at_a_time:
            done = subprocess.run(  # noqa: S603 (the arguments are our own)
                command, input=data, capture_output=True, timeout=MOST_SECONDS, check=False
            )
    except subprocess.TimeoutExpired:
        message = "That picture takes too long to read. Choose a smaller copy."
        raise UnusablePicture(message) from None
    # Python exits with 1 for a fault of ours, such as a missing library, which belongs in the log.
    if done.returncode == 1:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise UnusablePicture(f"That {kind} file is damaged or cut short. Choose another copy.")
    return done.stdout
