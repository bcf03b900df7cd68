"""What every change that can move a rating must call, in the transaction that makes the change."""

import datetime as dt

from rankings.engine.weeks import DAY
from rankings.models.season import Season
from rankings.publishing.marks import ALWAYS, add_marks
from rankings.tasks import TASK_FOR, wake


def mark_stale(league_id: int, since: dt.date = ALWAYS) -> None:
    """For a game on that date. Without a date, for a league's settings."""
    for kind in add_marks(league_id, since):
        wake(TASK_FOR[kind], league_id)


def mark_teams_stale(season: Season) -> None:
    """For a change to who is in a season, or to a division, conference, rated status or starting rating."""
    mark_stale(season.league_id, season.start)


def mark_season_stale(season: Season, old_start: dt.date | None = None) -> None:
    """For a season that is new, deleted or moved. Starting a day early has its own constants learned too."""
    mark_stale(season.league_id, min(season.start, old_start or season.start) - DAY)
