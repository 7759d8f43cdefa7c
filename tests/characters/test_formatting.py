import pytest
from django import forms

from characters.formatting import formatted_html
from characters.forms import FormattedField


def inside(text):
    return formatted_html(text).removeprefix('<div class="formatted">').removesuffix("\n</div>")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**Run**, *now*", "<p><strong>Run</strong>, <em>now</em></p>"),
        ("One\nTwo", "<p>One<br>\nTwo</p>"),
        ("- guns\n- rope", "<ul>\n<li>guns</li>\n<li>rope</li>\n</ul>"),
        ("# Early life", "<h3>Early life</h3>"),
        ("    Indented", "<p>Indented</p>"),
        ("Wen\n---", "<p>Wen<br>\n---</p>"),
        ("2 * 3 * 4, a_b_c, &amp;", "<p>2 * 3 * 4, a_b_c, &amp;amp;</p>"),
        ("<b onclick=x>Hi</b>", "<p>&lt;b onclick=x&gt;Hi&lt;/b&gt;</p>"),
        ("[map](javascript:alert(1))", "<p>[map](javascript:alert(1))</p>"),
        (
            "[map](https://example.org/)",
            '<p><a href="https://example.org/" rel="nofollow noreferrer">map</a></p>',
        ),
    ],
)
def test_a_text_is_formatted_simply(typed, shown):
    assert inside(typed) == shown


def test_an_image_is_never_fetched():
    assert "<img" not in inside("![map](https://example.org/map.png)")


@pytest.mark.parametrize("mark", ["> ", "- ", "[", "*a "])
def test_deep_nesting_loses_no_words(mark):
    assert "Badger" in inside(mark * 200 + "Badger")


def test_a_long_paste_is_refused_and_kept():
    form = forms.Form({"text": "x" * 11})
    form.fields["text"] = FormattedField(max_length=10)
    assert form.has_error("text", "max_length")
    assert "x" * 11 in str(form["text"])
    assert "maxlength" not in str(form["text"])
