"""Links that are meant for someone else's phone."""

from typing import NamedTuple

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from core import addresses

register = template.Library()


class Link(NamedTuple):
    url: str
    only_this_computer: bool
    only_this_wifi: bool
    no_network: bool = False


@register.simple_tag
def link_for_others(request: HttpRequest, path: str) -> Link:
    origin = addresses.origin_for_others(request)
    local = addresses.only_this_computer(origin)
    browsing_locally = addresses.only_this_computer(request.build_absolute_uri("/"))
    guessed = browsing_locally and not (local or settings.SITE_URL)
    no_network = local and bool(addresses.wifi_ports) and not settings.SITE_URL
    return Link(origin + path, local, guessed, no_network)


@register.filter
def qr_code(url: str) -> SafeString:
    # Black on white in dark mode too: not every camera reads an inverted code.
    return mark_safe(segno.make_qr(url).svg_inline(omitsize=True, light="#fff"))
