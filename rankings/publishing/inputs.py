"""A season in the database, as the engine takes it."""

from typing import Any

import numpy as np

from rankings.engine import season as engine
from rankings.engine.arrays import Ints, positions
from rankings.engine.games import NO_GAMES, NO_TIME, Games
from rankings.engine.sports import Sport
from rankings.models.game import RESULT_FIELDS, GameQuerySet, Stage, result_of
from rankings.models.publication import Tuning
from rankings.models.season import Season

FIELDS = ("pk", "home", "away", "date", "time", "number", "neutral", "overtimes", "best_of", "stage", *RESULT_FIELDS)
OUTCOMES = {"home": 1.0, "away": -1.0, "": 0.0}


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
    rows = list(games.results().values_list(*FIELDS))
    if not rows:
        return NO_GAMES, NO_GAMES
    stored: dict[str, Any] = dict(zip(FIELDS, zip(*rows, strict=True), strict=True))
    winners, forfeited = zip(*(result_of(sport, *row[-len(RESULT_FIELDS) :]) for row in rows), strict=True)
    columns = {
        "id": np.array(stored["pk"]),
        "home": positions(np.array(stored["home"]), team_ids),
        "away": positions(np.array(stored["away"]), team_ids),
        "day": np.array([date.toordinal() for date in stored["date"]]),
        "minute": np.array([NO_TIME if time is None else 60 * time.hour + time.minute for time in stored["time"]]),
        "number": np.array(stored["number"]),
        "neutral": np.array(stored["neutral"]),
        "home_score": np.array(stored["home_score"], float),
        "away_score": np.array(stored["away_score"], float),
        "outcome": np.array([OUTCOMES[winner] for winner in winners]),
        "overtime": np.array(stored["overtimes"]) > 0,
        "best_of": np.array([best_of or 0 for best_of in stored["best_of"]]),
        "postseason": np.array([stage == Stage.POSTSEASON for stage in stored["stage"]]),
    }
    rated, by_forfeit = (columns["home"] >= 0) & (columns["away"] >= 0), np.array(forfeited, bool)
    counted, forfeits = (
        Games.in_order(**{name: values[which] for name, values in columns.items()})
        for which in (rated & ~by_forfeit, rated & by_forfeit)
    )
    return counted, forfeits
