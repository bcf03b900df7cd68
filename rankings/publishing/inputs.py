"""A season in the database, as the engine takes it."""

import numpy as np

from rankings.engine import season as engine
from rankings.engine.arrays import Ints, positions
from rankings.engine.games import Games
from rankings.engine.sports import Sport
from rankings.models.game import GameQuerySet, Stage
from rankings.models.publication import Tuning
from rankings.models.season import Season
from rankings.publishing.game_columns import game_columns

AS_STORED = ("id", "day", "minute", "number", "neutral", "home_score", "away_score", "outcome")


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
    stored = game_columns(games.results(), sport, "overtimes", "best_of", "stage")
    columns = {name: stored[name] for name in AS_STORED}
    columns |= {
        "home": positions(stored["home"], team_ids),
        "away": positions(stored["away"], team_ids),
        "overtime": stored["overtimes"] > 0,
        "best_of": np.array([best_of or 0 for best_of in stored["best_of"]]),
        "postseason": stored["stage"] == Stage.POSTSEASON.value,
    }
    rated, by_forfeit = (columns["home"] >= 0) & (columns["away"] >= 0), stored["by_forfeit"]
    counted, forfeits = (
        Games.in_order(**{name: values[which] for name, values in columns.items()})
        for which in (rated & ~by_forfeit, rated & by_forfeit)
    )
    return counted, forfeits
