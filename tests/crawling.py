"""Following links as a visitor would, so that a new page is covered without being listed."""

import json
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve


class ParsedPage(HTMLParser):
    """What a browser makes of a page: its `texts` are unescaped, attributes' values included."""

    def __init__(self, html):
        super().__init__()
        self.links, self.names, self.texts, self._is_json = [], set(), [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.names |= {tag, *attrs}
        if attrs.get("type") != "hidden":
            self.texts += filter(None, attrs.values())
        self._is_json = tag == "script" and attrs.get("type") == "application/json"
        if link := attrs.get("href") if tag == "a" else attrs.get("hx-get"):
            self.links.append(link)

    def handle_endtag(self, tag):
        self._is_json = False

    def handle_data(self, data):
        self.texts += strings_in(json.loads(data)) if self._is_json else [data]


def strings_in(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [string for each in value for string in strings_in(each)]
    return [value] if isinstance(value, str) else []


def _screen_key(url):
    """The same for two addresses that differ only in which record they show."""
    parts = urlsplit(url)
    match = resolve(parts.path)
    variant = [match.kwargs.get(name) for name in ("mode", "step", "section", "what", "kind")]
    return match.view_name, *variant, *parse_qs(parts.query, keep_blank_values=True)


def crawl(client, *starts, always_follow, seen):
    """An address and its response for each screen, and for every link that holds `always_follow`.

    The screens in the set `seen` are left out, and those that are reached join it.
    """
    queue = ["/", *starts]
    seen.update(map(_screen_key, queue))
    for asked in queue:
        response = client.get(asked, follow=True)
        assert response.status_code == 200, asked
        url = response.redirect_chain[-1][0] if response.redirect_chain else asked
        yield url, response
        if not response["Content-Type"].startswith("text/html"):
            continue
        for href in ParsedPage(response.text).links:
            link = urljoin(url, href).partition("#")[0]
            if link in queue or not link.startswith("/"):
                continue
            if _screen_key(link) not in seen or always_follow in link:
                seen.add(_screen_key(link))
                queue.append(link)
