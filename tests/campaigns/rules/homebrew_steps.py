"""Filling in the homebrew forms as a browser would."""

from html.parser import HTMLParser

from tests.campaigns.rules.changing import confirm
from tests.visitors import ok, words


class _Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.sent, self._open, self._unsent = {}, None, 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._unsent += tag in ("template", "datalist")
        if self._unsent:
            return
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            default = "on" if attrs.get("type") == "checkbox" else ""
            self.sent.setdefault(attrs["name"], []).append(attrs.get("value", default))
        if tag in ("select", "textarea"):
            self._open = attrs["name"]
        if tag == "option" and (self._open not in self.sent or "selected" in attrs):
            self.sent[self._open] = [attrs["value"]]

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self.sent[self._open] = [data]

    def handle_endtag(self, tag):
        self._unsent -= tag in ("template", "datalist")
        self._open = None if tag in ("select", "textarea") else self._open


def untouched_form_values(response):
    """What the page's form would send if nobody touched it."""
    return _Controls(ok(response).text.partition('id="entry"')[2].partition("</form>")[0]).sent


def row_fields(name, *each):
    """New rows, in place of any that the form has."""
    data = {name: [f"n{n}" for n in range(len(each))]}
    for n, fields in enumerate(each):
        data |= {f"{name}-n{n}-{field}": value for field, value in fields.items()}
    return data


def submit_homebrew_form(staff, campaign, page, typed):
    path = f"homebrew/{page}/"
    data = untouched_form_values(staff.get(campaign, path)) | typed
    return staff.client.post(campaign.get_absolute_url() + path, data)


def confirm_homebrew(staff, campaign, previewed):
    assert "preview" in previewed.context, words(previewed)
    assert confirm(staff, previewed).status_code == 302
    campaign.ruleset.refresh_from_db()
    return campaign.ruleset.homebrew


def change_homebrew(staff, campaign, page, typed):
    return confirm_homebrew(staff, campaign, submit_homebrew_form(staff, campaign, page, typed))


def set_standing(staff, campaign, page, to):
    path = f"{campaign.get_absolute_url()}homebrew/{page}/standing/"
    return staff.client.post(path, {"to": to}, follow=True)


def entry_fields(name, **fields):
    return {"name": name, "summary": f"All about {name}.", **fields}


def boon_fields(name, *effects, cp=2, **fields):
    return (
        entry_fields(name, **fields)
        | row_fields("levels", {"cp": cp})
        | row_fields("effects", *effects)
    )
