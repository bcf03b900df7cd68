"""How often one address may ask for costly things. Pages that come from the cache never get this far."""

import time
from threading import Lock
from typing import Any

from cachetools import TTLCache
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from rankings.serving.middleware import PRIVATE_PATHS
from rankings.serving.refusals import refuse, refuse_request
from rankings.web.kit.visitors import visitor

WINDOW_SECONDS = 60
# For each web process, and high enough for a whole school behind one address.
PER_MINUTE = {
    "sign-in attempts": 30,
    "what-ifs": 120,
    "searches": 240,
    "downloads": 240,
    "charts": 600,
    "API calls": 600,
    "pages": 3000,
}
KIND_OF_VIEW = {"what_if": "what-ifs", "search": "searches", "team_calendar": "downloads", "sitemap": "downloads"}
MOST_COUNTERS = 50_000


def kind_of(request: HttpRequest) -> str | None:
    if request.path.startswith(PRIVATE_PATHS):
        return "sign-in attempts" if request.method == "POST" and not request.user.is_authenticated else None
    if kind := KIND_OF_VIEW.get(getattr(request.resolver_match, "url_name", "")):
        return kind
    if request.path.startswith("/api/"):
        return "API calls"
    if request.GET.get("format") == "csv":
        return "downloads"
    return "charts" if request.path.endswith(".svg") else "pages"


class RateLimits(MiddlewareMixin):
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        self._windows: TTLCache[tuple[str, str], list[float]] = TTLCache(MOST_COUNTERS, WINDOW_SECONDS)
        self._lock = Lock()

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if (kind := kind_of(request)) is None:
            return None
        with self._lock:
            window = self._windows.setdefault((kind, visitor(request)), [time.monotonic(), 0])
            window[1] += 1
        if window[1] <= PER_MINUTE[kind]:
            return None
        wait = max(1, round(window[0] + WINDOW_SECONDS - time.monotonic()))
        reason = f"The limit is {PER_MINUTE[kind]:,} {kind} a minute. Try again in {wait} seconds."
        return refuse_request(request, 429, reason, **{"Retry-After": str(wait)})


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    return refuse(429, "Too many wrong passwords for this account. Try again in 15 minutes.", **{"Retry-After": "900"})
