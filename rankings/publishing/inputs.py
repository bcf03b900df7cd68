"""A season in the database, as the engine takes it."""

import numpy as np

from rankings.engine import season as engine
from rankings.engine.arrays import Ints, positions
from rankings.engine.games import Games
from rankings.engine.sports import Sport
from rankings.models.game import RESULT_FIELDS, GameQuerySet, Stage
from rankings.models.publication import Tuning
from rankings.models.season import Season
from rankings.publishing.game_lines import day_numbers, outcomes_of, read_lines

FIELDS = ("date", "time", "number", "home_id", "away_id", "neutral", "overtimes", "best_of", "stage", *RESULT_FIELDS)


def load_season(season: Season) -> engine.Season:
    league, teams = season.league, load_teams(season)
    games, forfeits = load_games(season.games.all(), teams.ids, league.sport_rules)
    constants = Tuning.objects.filter(season=season).values_list("constants", flat=True).first()
    start = season.start.toordinal()
    return engine.Season(league.sport_rules, teams, games, forfeits, start, league.rules, constants or {})


def load_teams(season: Season) -> engine.Teams:
    rows = season.memberships.filter(rated=True).order_by("team_id")
    columns = list(zip(*rows.values_list("team", "division", "conference", "starting_rating"), strict=True))
    ids, divisions, conferences, starts = columns or [()] * 4
    return engine.Teams(
        np.array(ids, np.int64), np.array(divisions, str), np.array(conferences, str), np.array(starts, float)
    )


def load_games(games: GameQuerySet, team_ids: Ints, sport: Sport) -> tuple[Games, Games]:
    """The counted games among these teams, and the forfeits."""
    stored = read_lines(games.results(), *FIELDS)
    outcome, by_forfeit = outcomes_of(stored, sport)
    columns = {name: stored[name] for name in ("id", "number", "neutral", "home_score", "away_score")} | {
        "home": positions(stored.home_id, team_ids),
        "away": positions(stored.away_id, team_ids),
        "day": day_numbers(stored),
        "minute": stored.time,
        "outcome": outcome,
        "overtime": stored.overtimes > 0,
        "best_of": np.nan_to_num(stored.best_of),
        "postseason": stored.stage == Stage.POSTSEASON.value,
    }
    rated = (columns["home"] >= 0) & (columns["away"] >= 0)
    counted, forfeits = (
        Games.in_order(**{name: values[which] for name, values in columns.items()})
        for which in (rated & ~by_forfeit, rated & by_forfeit)
    )
    return counted, forfeits
