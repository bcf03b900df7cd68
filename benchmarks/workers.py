"""Many leagues rebuilt by one Celery worker, and by two."""

from collections.abc import Iterator

from celery import Celery

from benchmarks.figures import Figure, duration, elapsed
from benchmarks.live import with_redis
from benchmarks.loading import load
from benchmarks.samples import generated
from rankings.config.celery import CONFIG
from rankings.models.publication import StaleMark
from rankings.publishing.marks import ALWAYS, add_marks
from rankings.tasks import publish_league
from tests.processes import wait_for

LEAGUES, TEAMS, ROUNDS = 8, 100, 2
CLOSE_TO_TWICE = 1.7


def measure() -> Iterator[Figure]:
    sample = generated(TEAMS, years=(2025,))
    ids = [load(sample._replace(slug=f"league-{number}")).league.pk for number in range(LEAGUES)]
    with (
        with_redis() as site,
        Celery(config_source=CONFIG | {"broker_url": site.env["REDIS_URL"]}, set_as_current=False) as sender,
    ):

        def rebuild() -> None:
            for league_id in ids:
                add_marks(league_id, ALWAYS)
                sender.send_task(publish_league.name, [league_id])
            wait_for(lambda: not StaleMark.objects.filter(league__in=ids, kind=StaleMark.Kind.RATINGS), "the workers")

        times = []
        for _ in range(2):
            site.start_unit("worker@", "ratings")
            rebuild()  # while the new worker starts
            times.append(min(elapsed(rebuild) for _ in range(ROUNDS)))
    one, two = times
    measured = f"{one / two:.2f} times: {duration(two)} against {duration(one)}"
    yield Figure(
        f"Two workers on {LEAGUES} leagues",
        measured,
        f"close to twice one ({CLOSE_TO_TWICE})",
        one / two >= CLOSE_TO_TWICE,
    )
