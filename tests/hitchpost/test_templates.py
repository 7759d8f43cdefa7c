import re

VARIABLE_IN_A_TAG = re.compile(r"\{%(?:(?!%\}).)*\{\{")


def test_no_tag_holds_braces_that_would_show_as_typed(pytestconfig):
    templates = list((pytestconfig.rootpath / "templates").rglob("*.html"))
    assert templates
    assert [t.name for t in templates if VARIABLE_IN_A_TAG.search(t.read_text("utf-8"))] == []
