from django import template

from campaigns.rsvp.answers import own_answer

register = template.Library()
register.simple_tag(own_answer)
