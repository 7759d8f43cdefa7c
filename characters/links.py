"""Addresses that leave the site, on paper or in a message."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def public_link(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def public_site(request: HttpRequest) -> str:
    return public_link(request, "/").removesuffix("/")


def qr_code(link: str, *, title: str) -> SafeString:
    """The code is black on white in either theme, since cameras need that."""
    code = segno.make(link, micro=False)
    return mark_safe(code.svg_inline(light="#fff", omitsize=True, svgclass="qr", title=title))  # noqa: S308
