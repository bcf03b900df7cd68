"""Rerun a league's ratings from its earliest stale date, and swap the result in at once."""

import datetime as dt
from collections.abc import Iterator
from contextlib import ExitStack

from django.db import transaction

from rankings.engine.replay import replay, resume
from rankings.engine.table import Table
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.snapshot import Snapshot
from rankings.publishing.inputs import load_season
from rankings.publishing.ledger_writing import write_ledger
from rankings.publishing.marks import ALWAYS, Job, Kind
from rankings.publishing.moment import one_moment
from rankings.publishing.opening_odds import keep_opening_odds

SNAPSHOTS_PER_INSERT = 20  # keeps a statement to a few megabytes


def publish(league_id: int) -> bool:
    """Do one run, and say whether there was anything to do."""
    with ExitStack() as run:
        # Marks and games are read together, or a correction in between would leave older days that lack it standing.
        with one_moment():
            job = Job.owed(league_id, Kind.RATINGS)
            if job is None:
                return False
            run.enter_context(job.recording_failure())  # it writes, so must outlast the moment
            league = League.objects.get(pk=league_id)
            reruns = list(_reruns(league, job.since))
        with transaction.atomic():
            if not job.settle():
                return True
            for season, kept_through, snapshots in reruns:
                season.snapshots.filter(date__gt=kept_through).delete()
                Snapshot.objects.bulk_create(snapshots, SNAPSHOTS_PER_INSERT)
            keep_opening_odds(league, job.since)
    job.log(f"Published {league.slug}")
    # When scores come faster than runs, the next run writes it. Holding the lock now would only keep them waiting.
    if not league.stale_marks.filter(kind=Kind.RATINGS).exists():
        write_ledger(league, job.since)
    return True


def _reruns(league: League, since: dt.date) -> Iterator[tuple[Season, dt.date, list[Snapshot]]]:
    """For each stale season: the last day that still stands, and the snapshots that follow it."""
    earlier = league.seasons.filter(end__lt=since).last()
    final: Table | None = None
    for season in league.seasons.filter(end__gte=since):
        inputs = load_season(season)
        standing = _last_table(season, before=since) if since > season.start else None
        if standing and standing.team_ids.tolist() == inputs.teams.ids.tolist():
            kept_through, tables = standing.date, resume(inputs, standing)
        else:
            kept_through, tables = ALWAYS, replay(inputs, final or (_last_table(earlier) if earlier else None))
        final, snapshots = standing, []
        for final in tables:
            snapshots.append(Snapshot.of(season.pk, final))
        yield season, kept_through, snapshots


def _last_table(season: Season, before: dt.date = dt.date.max) -> Table | None:
    snapshot = season.snapshots.filter(date__lt=before).order_by("date").last()
    return snapshot.table() if snapshot else None
