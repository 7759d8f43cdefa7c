"""Turning an uploaded file's bytes into text, for every kind of file."""

# Editors and spreadsheets save these, in the West and in China. With more, short files are misread.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp850", "gb18030"),
)


def decode_text(data: bytes) -> str:
    """Valid UTF-8 is always read as UTF-8. Raises UnicodeDecodeError for what is not text."""
    import chardet  # Most requests never need it, and it takes a while to import.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False
    )
    return data.decode(found["encoding"] or "utf-8")
