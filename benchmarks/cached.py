"""The cached rankings page of ncaa-men: its rate beside nginx's, its queries and its weight."""

import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urljoin

from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from benchmarks.figures import Figure
from benchmarks.live import GZIP, get, http, one_process, under_load
from benchmarks.loading import SCRATCH, load
from benchmarks.samples import real
from rankings.config.wsgi import application
from tests.processes import free_port, is_listening, need, wait_for

SECONDS, ROUNDS = 3, 3
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; sendfile on; keepalive_requests 1000000; {spools}
    server {{ listen 127.0.0.1:{port}; root .; }} }}
"""


def measure() -> Iterator[Figure]:
    path = f"/{load(real('ncaa-men')).slug}/"
    with one_process() as site:
        url = site.url + path
        page = get(url, decode_content=False)
        with nginx_serving(page.data) as peer:
            rates = [[under_load(each, SECONDS).per_second for each in (url, peer)] for _ in range(ROUNDS)]
        ours, theirs = map(max, zip(*rates, strict=True))
        measured = f"{ours / theirs:.2f}: {ours:,.0f} requests a second against {theirs:,.0f}"
        yield Figure("Cached rankings page", measured, "a third of nginx", 3 * ours >= theirs)

        again = http.request("GET", url, headers=GZIP | {"If-None-Match": page.headers["ETag"]}).status
        encoding, queries = page.headers.get("Content-Encoding"), _queries(path)
        measured = f"{queries} queries in 100 requests; {encoding}; {again} for its ETag"
        yield Figure(
            "Its queries and headers", measured, "no query; gzip; ETag", (queries, encoding, again) == (0, "gzip", 304)
        )

        loaded = re.findall(r'<(?:link(?![^>]*canonical)[^>]* href|\w+[^>]* src)="([^"]+)"', get(url).data.decode())
        parts = [
            page,
            *(get(urljoin(url, link), decode_content=False) for link in loaded if not link.startswith("data:")),
        ]
        kilobytes = sum(len(part.data) + len(str(part.headers)) for part in parts) / 1000
        measured = f"{kilobytes:.0f} KB in {len(parts)} requests"
        yield Figure("That page with everything that it loads", measured, "under 100 KB", kilobytes < 100)


def _queries(path: str) -> int:
    """Between two of the process's checks for new versions, which come ten times a second at any rate of requests."""
    environ = RequestFactory().get(path, headers={"Host": "localhost"}).environ

    def request() -> None:
        application(environ, lambda *_: None)

    request()
    time.sleep(1)
    request()
    with CaptureQueriesContext(connection) as queries:
        for _ in range(100):
            request()
    return len(queries)


@contextmanager
def nginx_serving(body: bytes) -> Iterator[str]:
    """From one process, as the site does."""
    port = free_port()
    spools = " ".join(f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (SCRATCH / "nginx.conf").write_text(NGINX.format(port=port, spools=spools))
    (SCRATCH / "page").write_bytes(body)
    with subprocess.Popen([need("nginx"), "-p", SCRATCH, "-c", SCRATCH / "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(lambda: is_listening(port), "nginx")
            yield f"http://127.0.0.1:{port}/page"
        finally:
            nginx.kill()
