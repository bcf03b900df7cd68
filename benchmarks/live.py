"""A running site, and the people who use it over HTTP."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import urllib3

from benchmarks.browser import AS_THE_DESK, score_form, signed_in
from benchmarks.loading import SCRATCH
from rankings.models.game import Game
from tests.processes import Redis, Site, is_listening, need, wait_for

GZIP = {"Accept-Encoding": "gzip"}
CSRF_TOKEN = "a" * 32  # any value will do, if the cookie and the header agree
READERS = 32

http = urllib3.PoolManager(maxsize=4, retries=False, timeout=60, headers=GZIP)


def get(url: str, **options: bool) -> urllib3.BaseHTTPResponse:
    response = http.request("GET", url, **options)
    assert response.status == 200, f"{url} answered {response.status}"
    return response


@contextmanager
def with_redis() -> Iterator[Site]:
    """The scratch site with a Redis of its own, and none of its services started."""
    with ExitStack() as stack:
        redis = Redis(SCRATCH).start()
        stack.callback(redis.stop)
        site = Site(SCRATCH, DATABASE_URL="", REDIS_URL=redis.url)
        stack.callback(site.close)
        yield site


@contextmanager
def one_process() -> Iterator[Site]:
    signed_in()  # or the first start would make an admin
    site = Site(SCRATCH, DATABASE_URL="")
    try:
        yield site.start()
    finally:
        site.close()


@contextmanager
def services() -> Iterator[Site]:
    """As deploy/ runs it, but on SQLite and without nginx."""
    with with_redis() as site:
        site.start_unit("web")
        for queue in ("ratings", "slow"):
            site.start_unit("worker@", queue)
        site.start_unit("schedule")
        wait_for(lambda: is_listening(site.port), "the pages")
        yield site


class Scorekeeper:
    def __init__(self, site: Site, slug: str) -> None:
        self.desk, self.table = f"{site.url}/desk/{slug}/scores/", f"{site.url}/{slug}/"
        cookies = f"sessionid={signed_in().cookies['sessionid'].value}; csrftoken={CSRF_TOKEN}"
        self.headers = AS_THE_DESK | {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN}

    def save(self, game: Game, *score: object) -> None:
        fields = {name: str(value) for name, value in score_form(game, *score).items()}
        answer = http.request("POST", f"{self.desk}?date={game.date}", fields=fields, headers=self.headers)
        assert "Not saved" not in answer.json()["row"], answer.data

    def games_shown(self) -> int:
        """By the public page's own count, as a fan sees it."""
        return int(re.search(rb"Includes ([\d,]+) counted", get(self.table).data)[1].replace(b",", b""))


class Load(NamedTuple):
    per_second: float
    slowest_hundredth: float  # in seconds
    slowest: float


def under_load(url: str, seconds: int) -> Load:
    script = SCRATCH / "report.lua"
    script.write_text(
        "done = function(total, latency) local e = total.errors "
        "print(total.requests / total.duration * 1e6, latency:percentile(99) / 1e6, latency.max / 1e6, "
        "e.status + e.timeout + e.read) end"
    )
    options = ["--threads=1", f"--connections={READERS}", f"--duration={seconds}", "--header=Accept-Encoding: gzip"]
    done = subprocess.run(
        [need("wrk"), *options, f"--script={script}", url], capture_output=True, text=True, check=True
    )
    *figures, failures = map(float, done.stdout.splitlines()[-1].split())
    assert not failures, done.stdout
    return Load(*figures)
