"""Keeps Python from asking the system for memory at every few calls of a deep test.

CPython holds its frames in blocks of 16 KB, and frees a block as soon as it is empty. A loop that
runs at the edge of one maps and unmaps memory on every pass. A frame too large for such a block
gets one whose size is a power of two, and the frames above it use what is left over.
"""


def call_with_room_for_frames(function):
    return function()


# These slots take just over half of a 1 MB block.
call_with_room_for_frames.__code__ = call_with_room_for_frames.__code__.replace(co_stacksize=70_000)
