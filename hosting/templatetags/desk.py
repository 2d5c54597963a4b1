from django import template

from hosting.moderation import words

register = template.Library()

register.filter("in_a_sentence", words.in_a_sentence)
