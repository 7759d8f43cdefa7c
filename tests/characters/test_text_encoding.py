import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.text_encoding import decode_text

WESTERN = ["Inès", "Åsa", "José Núñez", "Søren Ødegård", "D’Arcy"]
CHINESE = ["李梅", "欧阳娜娜"]
ANY_SCRIPT = [*WESTERN, *CHINESE, "علي", "محمد", "Иван", "שרה"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", WESTERN),
        ("mac_roman", WESTERN),
        ("gb18030", CHINESE),
        *((each, ANY_SCRIPT) for each in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_a_file_of_one_name_is_decoded(encoding, names):
    for name in names:
        text = f"Character\r\n{name}\r\n"
        assert decode_text(text.encode(encoding)) == text


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
def test_valid_utf_8_is_always_read_as_utf_8(text):
    assert decode_text(text.encode()) == text


def test_an_accent_at_the_end_of_a_long_file_is_seen():
    assert decode_text(b"Ada Quill\n" * 30_000 + "Inès\n".encode("cp1252")).endswith("Inès\n")


def test_a_picture_is_not_text():
    with pytest.raises(UnicodeDecodeError):
        decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
