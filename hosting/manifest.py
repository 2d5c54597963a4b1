"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from core import site

ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """A view, not a static file, because the icons' names carry a hash."""
    icons = [
        {
            "src": static(f"img/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    description = {
        "name": site.current().name,
        "description": "Play the card game 31 with family, friends or bots.",
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": "#0d3527",
        "background_color": "#0d3527",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
