"""A QR code in the host's terminal."""

import io
import sys
from typing import TextIO

import segno

# These are fixed colours, which no theme changes. The blocks draw the light parts of the code.
WHITE_ON_BLACK, USUAL_COLOURS = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


def qr_code_lines(link: str, stream: TextIO) -> list[str]:
    """Return no lines if the stream's encoding has no blocks."""
    segno.make(link, micro=False).terminal(out=(drawn := io.StringIO()), compact=True)
    try:
        drawn.getvalue().encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        return []
    lines = drawn.getvalue().splitlines()
    if stream.isatty() and _turn_on_colours(stream):
        return [f"{WHITE_ON_BLACK}{line}{USUAL_COLOURS}" for line in lines]
    return lines


if sys.platform == "win32":
    import ctypes
    import msvcrt

    ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4

    def _turn_on_colours(stream: TextIO) -> bool:
        """Until it is asked to obey them, Windows' older console prints the codes as text."""
        windows, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(
            windows.GetConsoleMode(console, ctypes.byref(mode))
            and windows.SetConsoleMode(console, mode.value | ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )

else:

    def _turn_on_colours(stream: TextIO) -> bool:
        return True
