"""The site's name, logo and accent colour, as pages use them."""

import zlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.cache import patch_cache_control
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from rankings.models.branding import Branding
from rankings.web.accent import DEFAULT_ACCENT, style_sheet

# Both URLs name the version that they serve, so a browser need never ask twice.
KEEP_SECONDS = 365 * 24 * 3600


def branding(request: HttpRequest) -> dict[str, Any]:
    """The context processor. It is lazy, so only a page that shows the branding pays the query."""
    return {"branding": SimpleLazyObject(_describe)}


def logo_url(saved: Branding) -> str:
    return reverse("logo", query={"v": _logo_version(saved)}) if saved.logo else ""


@require_safe
def theme(request: HttpRequest) -> HttpResponse:
    accent = Branding.current().accent or DEFAULT_ACCENT
    return _versioned(request, HttpResponse(style_sheet(accent), content_type="text/css"), accent[1:])


@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    saved = Branding.current()
    if not saved.logo:
        raise Http404("This site has no logo.")
    return _versioned(request, HttpResponse(bytes(saved.logo), content_type="image/webp"), _logo_version(saved))


def _describe() -> dict[str, str]:
    saved = Branding.current()
    theme_url = reverse("theme", query={"v": saved.accent[1:]}) if saved.accent else ""
    return {"name": saved.name, "logo_url": logo_url(saved), "theme_url": theme_url}


def _logo_version(saved: Branding) -> str:
    return f"{zlib.crc32(saved.logo):x}"


def _versioned(request: HttpRequest, response: HttpResponse, version: str) -> HttpResponse:
    if request.GET.get("v") == version:
        patch_cache_control(response, public=True, max_age=KEEP_SECONDS, immutable=True)
    return response


urlpatterns = [path("theme.css", theme, name="theme"), path("logo.webp", logo, name="logo")]
