"""A race as it would stand after some picked results. Nothing is stored."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from rankings.engine.season import Season, Teams
from rankings.engine.what_if import table_after, with_picks
from rankings.publishing.forecasts import short_matches
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking


def race_after(ranking: Ranking, race: Race, picks: Mapping[int, int]) -> Race:
    """`picks` gives outcomes by game id, for coming games between rated teams that are on the race's schedule."""
    if not picks:
        return race
    schedule = with_picks(race.schedule, picks, race.table, race.sport, short_matches(ranking.season))
    picked = schedule[np.isin(schedule.id, list(picks))]
    return replace(race, schedule=schedule, due={}, table=table_after(_as_published(ranking), race.table, picked))


def _as_published(ranking: Ranking) -> Season:
    """What Power needs of the season, read from the snapshots: quicker than the games, and in step with the table."""
    divisions, conferences = np.array([(team.division, team.conference) for team in ranking.teams]).T
    teams = Teams(ranking.table.team_ids, divisions, conferences, ranking.table.unknown())
    return Season(ranking.league.sport_rules, teams, ranking.games)
