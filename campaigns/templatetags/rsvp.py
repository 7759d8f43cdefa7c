from django import template

from campaigns.rsvp.answers import own_answer, own_arrival

register = template.Library()
register.simple_tag(own_answer)
register.simple_tag(own_arrival)
