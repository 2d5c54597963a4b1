from django import template

from leagues.live.cards import card_of

register = template.Library()
register.filter("card", card_of)
