from uuid import uuid4

from django.http import HttpResponse
from django.template.loader import render_to_string

from characters.http import done


def marked(html: str = "") -> HttpResponse:
    """Hands the page a new one-time key, so that the same mark can be made again at once."""
    key = render_to_string("characters/play/_key.html", {"key": uuid4(), "swap": True})
    return done(html + key)
