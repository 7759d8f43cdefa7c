import re

import pytest

VARIABLE_IN_A_TAG = re.compile(r"\{%(?:(?!%\}).)*\{\{")
TAG = r"\{%(?:(?!%\}).)*%\}|\{\{[^}]*\}\}"
ADDRESS = re.compile(
    rf'(?:href|action|src|hx-(?:get|post|put|patch|delete)|(?<!push-)(?<!replace-)url)="((?:{TAG}|[^"])*)"'
)
BRANCH = re.compile(r"\{% (?:if|elif|else|endif)\b.*?%\}")
# An empty address, a query or an anchor leads to the page itself.
WORKED_OUT = re.compile(rf"(?:{TAG})*(?:[?#&].*)?")


def test_no_tag_holds_braces_that_would_show_as_typed(pytestconfig):
    templates = list((pytestconfig.rootpath / "templates").rglob("*.html"))
    assert templates
    assert [t.name for t in templates if VARIABLE_IN_A_TAG.search(t.read_text("utf-8"))] == []


def typed_addresses(template):
    """Each address, or branch of one, that is not made by a tag or a variable."""
    branches = (b for value in ADDRESS.findall(template) for b in BRANCH.split(value))
    return [branch for branch in branches if not WORKED_OUT.fullmatch(branch)]


def test_no_template_has_a_relative_or_hard_coded_address(pytestconfig):
    templates = list((pytestconfig.rootpath / "templates").rglob("*.html"))
    assert templates
    found = [(str(t), typed) for t in templates for typed in typed_addresses(t.read_text("utf-8"))]
    assert found == [], "Use {% url %} with a named route."


@pytest.mark.parametrize(
    "template",
    [
        '<a href="/characters/">',
        '<form hx-post="../../history/{{ entry.id }}/undo/">',
        '<form action="./">',
        '<a href="{{ character.get_absolute_url }}staff/">',
        """<a href="{% if staff %}{% url "home" %}{% else %}desk/{% endif %}">""",
        '{% include "_day.html" with day_url="day/" %}',
    ],
)
def test_a_typed_address_is_found(template):
    assert len(typed_addresses(template)) == 1
