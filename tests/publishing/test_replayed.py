import datetime as dt

import numpy as np
import pytest

from rankings.engine.games import Matchups
from rankings.engine.horizons import WEEK
from rankings.engine.methods import predictors
from rankings.engine.sports import SPORTS
from rankings.publishing.backtest import replayed
from rankings.publishing.history import table_as_of
from tests.builders import make_league, make_season, play_round_robin, rated


@pytest.mark.parametrize("sport", SPORTS)
def test_a_weekly_forecast_is_what_the_table_of_the_sunday_before_says(db, sport):
    season = make_season(league := make_league(sport=sport))
    games = play_round_robin(season)
    rated(season)
    weekly = {who.key: said for who, said in replayed(season, league.methods, WEEK).forecasts.items()}
    for place, game in enumerate(games):
        table = table_as_of(season, game.date - dt.timedelta(days=game.date.isoweekday()))
        home, away = (table.places(np.array([team])) for team in (game.home_id, game.away_id))
        for predictor in predictors(league.sport_rules):
            alone = predictor.predict(table, Matchups(home, away, np.array([False])))
            np.testing.assert_allclose(np.array(weekly[predictor.key])[:, place], np.ravel(alone), atol=1e-12)
