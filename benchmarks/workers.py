"""Many leagues rebuilt by one Celery worker, and by two."""

import time
from collections.abc import Iterator
from statistics import mean

import psutil
from celery import Celery

from benchmarks.figures import Figure, duration
from benchmarks.live import with_redis
from benchmarks.loading import load
from benchmarks.samples import generated
from rankings.config.celery import CONFIG
from rankings.models.publication import StaleMark
from rankings.publishing.marks import ALWAYS, add_marks
from rankings.tasks import publish_league
from tests.processes import wait_for

LEAGUES, TEAMS, ROUNDS = 16, 100, 4
CLOSE_TO_TWICE = 1.7


def measure() -> Iterator[Figure]:
    sample = generated(TEAMS, years=(2025,))
    ids = [load(sample._replace(slug=f"league-{number}")).pk for number in range(LEAGUES)]
    with (
        with_redis() as site,
        Celery(config_source=CONFIG | {"broker_url": site.env["REDIS_URL"]}, set_as_current=False) as sender,
    ):
        site.start_unit("worker@", "alone")
        pair = [psutil.Process(site.start_unit("worker@", "paired").pid) for _ in range(2)]

        def rebuild(queue: str) -> float:
            for league_id in ids:
                add_marks(league_id, ALWAYS)
            started = time.perf_counter()
            for league_id in ids:
                sender.send_task(publish_league.name, [league_id], queue=queue)
            wait_for(lambda: not StaleMark.objects.filter(league__in=ids, kind=StaleMark.Kind.RATINGS), "the workers")
            return time.perf_counter() - started

        rebuild("alone"), rebuild("paired")  # while the workers start
        used = _cpu_seconds(pair)
        # In turns, so that a busy moment slows both alike.
        one, two = map(mean, zip(*((rebuild("alone"), rebuild("paired")) for _ in range(ROUNDS)), strict=True))
        busy = (_cpu_seconds(pair) - used) / (len(pair) * ROUNDS * two)
    measured = f"{one / two:.2f} times: {duration(two)} against {duration(one)}, with each {busy:.0%} busy"
    yield Figure(
        f"Two workers on {LEAGUES} leagues",
        measured,
        f"close to twice one ({CLOSE_TO_TWICE})",
        one / two >= CLOSE_TO_TWICE,
    )


def _cpu_seconds(workers: list[psutil.Process]) -> float:
    return sum(worker.cpu_times().user + worker.cpu_times().system for worker in workers)
