from django import template

from characters.purse.ledger import has_purse

register = template.Library()
register.filter(has_purse)
