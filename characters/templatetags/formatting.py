from django import template

from characters.formatting import formatted_html

register = template.Library()
register.filter("formatted", formatted_html)
