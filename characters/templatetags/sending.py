from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def most_request_bytes() -> int:
    return settings.MAX_REQUEST_BYTES
