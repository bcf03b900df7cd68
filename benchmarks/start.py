"""`serve --demo`: how soon it answers, and its memory once it has been used."""

import html
import re
from collections import Counter, deque
from collections.abc import Iterator
from urllib.parse import urlsplit

import psutil
from django.urls import resolve

from benchmarks.figures import Figure, elapsed, under
from benchmarks.live import get, http
from benchmarks.loading import SCRATCH
from tests.processes import Site, wait_for

VISITS_PER_VIEW = 20
RESTARTS = 3


def measure() -> Iterator[Figure]:
    (SCRATCH / "demo").mkdir()
    site = Site(SCRATCH / "demo", DATABASE_URL="")

    def start() -> None:
        site.start("--demo")
        get(f"{site.url}/demo-college/")

    try:
        yield under("First start with the demo, to a rankings page", elapsed(start), 20)
        wait_for(
            lambda: b'"oldest_stale_seconds": 0,' in http.request("GET", f"{site.url}/healthz").data, "tuning", 300
        )
        visited = _browse(site)
        supervisor = psutil.Process(site.process.pid)
        processes = [supervisor, *supervisor.children(recursive=True)]
        megabytes = sum(process.memory_info().rss for process in processes) / 1e6
        measured = f"{megabytes:.0f} MB in {len(processes)} processes"
        yield Figure(
            f"Its memory, after tuning and {visited} pages and charts", measured, "under 300 MB", megabytes < 300
        )
        yield under("A restart, to a rankings page", max(site.stop() or elapsed(start) for _ in range(RESTARTS)), 3)
    finally:
        site.close()


def _browse(site: Site) -> int:
    """Follow links and images, as far as some of every view."""
    waiting, seen, visits = deque(["/", "/admin/login/", "/api/v1/docs"]), set(), Counter()
    while waiting:
        page = http.request("GET", site.url + waiting.popleft(), redirect=False)
        assert page.status < 400, f"{page.url} answered {page.status}"
        for link in map(html.unescape, re.findall(r'(?:href|src)="(/[^"#]*)', page.data.decode(errors="ignore"))):
            if link not in seen and not link.startswith("/static/"):
                seen.add(link)
                view = resolve(urlsplit(link).path).view_name
                if visits[view] < VISITS_PER_VIEW:
                    visits[view] += 1
                    waiting.append(link)
    return visits.total()
