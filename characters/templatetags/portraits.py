from django import template

from characters.portraits.showing import portrait_html

register = template.Library()
register.simple_tag(portrait_html, name="portrait")
