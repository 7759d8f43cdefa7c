"""What lets the site be installed, and be of some use with no signal."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

ICON_SIZES = (192, 512)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": reverse("home"),
        "name": "Hitchpost",
        "description": "Your characters, and their dice",
        "start_url": _start_url(),
        "scope": reverse("home"),
        "display": "standalone",
        "background_color": "#18130f",
        "theme_color": "#9a3b12",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """This is served from the root, since a worker sees only the pages beneath its own address."""
    # The page is part of the script, so a browser fetches it anew whenever it has changed.
    context = {"start_url": _start_url(), "no_signal_page": render_to_string("no_signal.html")}
    script = render_to_string("characters/play/worker.js", context)
    return HttpResponse(script, content_type="text/javascript")


def _start_url() -> str:
    """With no signal, the worker leads from here to the play screen that it kept last."""
    return f"{reverse('characters:list')}?home-screen"
