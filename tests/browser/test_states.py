"""Approved, waiting and wrong differ in colour, and differ without it too."""

import pytest

MARKS = [
    ["tag approved", "tag waiting", "tag declined"],
    ["stamp approved", "stamp submitted", "stamp sent_back"],
    ["notice good", "notice waiting", "notice bad"],
    ["outcome good", "outcome waiting", "refusal"],
]
LOOKS = """(names) => names.map((className) => {
  const mark = Object.assign(document.createElement("p"), { className, textContent: className });
  document.querySelector("main").append(mark);
  const style = getComputedStyle(mark);
  return [style.borderLeftColor, style.borderLeftStyle + getComputedStyle(mark, "::before").content];
})"""  # noqa: E501


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_state_has_its_own_colour_and_its_own_shape(new_page, assert_accessible, theme):
    page = new_page(color_scheme=theme)
    page.goto("/accounts/login/")
    for names in MARKS:
        colours, shapes = zip(*page.evaluate(LOOKS, names), strict=True)
        assert len(set(colours)) == len(set(shapes)) == len(names), names
    assert_accessible(page)
