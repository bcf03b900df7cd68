"""Each fault breaks something, lets the traffic meet it, and mends only what a machine's init system would."""

import datetime as dt
import itertools
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone
from redis import Redis

from rankings.backups.copying import opened
from rankings.models.imports import Import
from rankings.models.publication import StaleMark
from rankings.publishing.catch_up import catch_up
from rankings.publishing.marks import ALWAYS, add_marks
from rankings.scores.importing.steps import PLANNING_TO_SAVE
from tests.faults import checks
from tests.faults.traffic import NO_ANSWER
from tests.processes import Site, wait_for

BOTH, SQLITE, POSTGRESQL = ("sqlite", "postgresql"), ("sqlite",), ("postgresql",)
GAMES_IN_AN_IMPORT = 190
LONG_OUTAGE_SECONDS = 12  # past the workers' socket timeout


class Fault(NamedTuple):
    inject: Callable
    setups: tuple[str, ...]
    refusals: tuple[int, ...] = ()  # the answers that it excuses
    without_redis: bool = False
    scorekeepers: int = 2


FAULTS = {}


def fault(*facts, **more):
    def register(inject):
        FAULTS[inject.__name__] = Fault(inject, *facts, **more)
        return inject

    return register


@fault(BOTH, (NO_ANSWER,))
def worker_killed_in_a_run(night):
    can_hold = night.setup.name == "postgresql"
    with _while_storing() if can_hold and night.chance.random() < 0.5 else _while_computing(night):
        night.setup.kill_workers()
    night.traffic.ending.set()  # so that no later score wakes the new worker, which must find the work itself
    night.setup.start_worker()


@fault(BOTH, (NO_ANSWER,))
def server_killed_in_an_import(night):
    """Tries again if the import was quicker than the kill."""
    while True:
        record = _previewed_import(night)
        state = Import.objects.filter(pk=record.pk)
        with ThreadPoolExecutor() as pool:
            pool.submit(night.traffic.request, record.get_absolute_url(), {"action": "import"})
            wait_for(state.filter(progress=PLANNING_TO_SAVE).exclude(state="preview").exists, "the import", every=0.002)
            time.sleep(night.chance.uniform(0, 0.05))
            night.setup.kill_server()
        was_cut_short = state.filter(state="saving").exists()
        night.setup.start_server()
        if was_cut_short:
            return
        night.traffic.wait()


@fault(POSTGRESQL, without_redis=True)
def redis_stopped(night):
    """It comes back with the messages and pages that it had saved, which are then out of date."""
    redis = night.setup.redis
    Redis.from_url(redis.url).save()
    with _while_storing():
        redis.stop()
    _carry_on_without_redis(night)
    redis.start()
    wait_for(lambda: _has_loaded(redis), "Redis to load")
    (redis.folder / "dump.rdb").unlink()


@fault(POSTGRESQL, without_redis=True)
def redis_hung(night):
    with _paused(night.setup.redis.process):
        _carry_on_without_redis(night)


@fault(POSTGRESQL, without_redis=True)
def redis_restarted_empty(night):
    with _while_storing():  # so that the worker cannot acknowledge its task
        night.setup.redis.stop()
    _carry_on_without_redis(night)
    night.setup.redis.start()


@fault(POSTGRESQL, (503,))
def postgresql_restarted(night):
    night.setup.database.stop(night.chance.choice(["fast", "immediate"]))
    night.traffic.wait(status=503)
    night.setup.database.start()
    connection.close()


@fault(POSTGRESQL)
def tasks_repeated_and_shuffled(night):
    redis = Redis.from_url(night.setup.redis.url)
    with _paused(*night.setup.workers):
        wait_for(lambda: redis.llen("ratings") > 4, "messages to queue up")
        night.traffic.ending.set()
        night.messages += redis.rpop("ratings", 100)
        delivered = night.messages[-20:] * 2  # those of earlier rounds come again too
        night.chance.shuffle(delivered)
        redis.lpush("ratings", *delivered)
    wait_for(lambda: not redis.llen("ratings"), "the messages to be taken")


@fault(BOTH)
def two_workers_on_one_season(night):
    if night.setup.name == "sqlite":  # the second is `rate --rebuild`, as no other process can reach that broker
        for _ in range(3):
            add_marks(night.league.pk, ALWAYS)
            catch_up(night.league.pk)
        return
    if len(night.setup.workers) < 2:
        night.setup.start_worker()
    redis = Redis.from_url(night.setup.redis.url)
    wait_for(lambda: sum(client["cmd"] == "brpop" for client in redis.client_list()) > 2, "the second worker", 180)
    for worker in night.setup.workers:  # each in turn is overtaken
        night.traffic.wait()
        with _paused(worker):
            time.sleep(night.chance.uniform(0.3, 1))


@fault(SQLITE, scorekeepers=8)
def eight_writers(night):
    night.traffic.wait(40)


@fault(BOTH, (503,))
def disk_full(night):
    if night.setup.name == "sqlite":  # or its log would have room for hundreds of saves
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with night.setup.disk.full(night.setup.server_pids()):
        night.traffic.wait(status=503)
        night.traffic.wait(method="GET")
    assert any("disk is full" in answer.text for answer in night.traffic.answers), "No refusal named the disk"


@fault(BOTH)
def backup_under_load(night):
    """The restored site must hold the scores of one moment, no earlier than the backup's start."""
    site, before = night.setup.site, checks.history()
    backup, data = site.folder / "site.backup", site.folder / "restored"
    site.run("backup", backup)
    night.traffic.ending.set()
    (data / "fieldhouse.sqlite3").unlink(missing_ok=True)
    Site(site.folder, FIELDHOUSE_DATA=str(data), DATABASE_URL="", REDIS_URL="").run("restore", backup)
    with opened(data / "fieldhouse.sqlite3") as restored:
        count = max(len(before), len(checks.history(restored.alias)))
        checks.no_score_is_lost_or_doubled(checks.scores_by_game(checks.history()[:count]), restored.alias)


@contextmanager
def _while_storing():
    """Holds a run in the middle of the transaction that stores its tables."""
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'rankings_snapshot'::regclass"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("LOCK TABLE rankings_snapshot IN SHARE MODE")
        wait_for(lambda: cursor.execute(waiting).fetchone(), "a run to store its tables", every=0.005)
        yield


@contextmanager
def _while_computing(night):
    age = dt.timedelta(seconds=night.chance.uniform(0.06, 0.12))  # an idle worker starts within 0.05 s
    owed = StaleMark.objects.filter(kind="ratings")
    wait_for(lambda: owed.filter(created_at__lt=timezone.now() - age).exists(), "a run", every=0.005)
    yield


@contextmanager
def _paused(*processes):
    for process in processes:
        process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            process.send_signal(signal.SIGCONT)


def _carry_on_without_redis(night):
    if night.options.faults and night.chance.random() < 0.1:
        time.sleep(LONG_OUTAGE_SECONDS)
    night.traffic.wait(6)
    night.traffic.wait(method="GET")
    night.traffic.ending.set()  # the last scores' messages are lost, and no later score makes up for them


def _has_loaded(redis):
    return not Redis.from_url(redis.url).info("persistence")["loading"]


def _previewed_import(night):
    """A day of games for a league of its own, uploaded and waiting for the go-ahead."""
    date = night.archive.start + dt.timedelta(days=Import.objects.count())
    pairs = itertools.islice(itertools.combinations(night.names.values(), 2), GAMES_IN_AN_IMPORT)
    scores = (night.chance.sample(range(40, 90), 2) for _ in itertools.count())
    rows = [
        f"{date},{home},{away},{ours},{theirs}" for (home, away), (ours, theirs) in zip(pairs, scores, strict=False)
    ]
    night.traffic.request(
        "/desk/archive/import/", {"pasted": "\n".join(["date,home,away,home_score,away_score", *rows])}
    )
    record = Import.objects.latest("pk")
    wait_for(Import.objects.filter(pk=record.pk, state="preview").exists, "the preview")
    return record
