import datetime as dt

import pytest

from rankings.engine.short_matches import margin_and_spread
from rankings.publishing.backtest import replayed
from rankings.publishing.forecasts import Pair, forecast_games, forecast_pairs
from rankings.publishing.history import rated_games
from tests.builders import make_game, make_league, make_season, make_team, play_round_robin, rated

LATE = dt.date(2025, 3, 1)


@pytest.mark.parametrize("sport", ["basketball", "soccer", "volleyball"])
def test_a_played_game_has_the_forecast_that_the_backtest_scores(db, sport):
    season = make_season(make_league(sport=sport))
    play_round_robin(season)
    rated(season)
    stored = rated_games(season.snapshots.all())
    forecasts = forecast_games(season.league, season.games.all())
    shown = [forecasts[int(game_id)] for game_id in stored["id"]]
    assert len(shown) == 30
    for part in ("margin", "spread", "tie", "home_score"):
        assert [getattr(each, part) for each in shown] == pytest.approx(stored[f"power_{part}"], nan_ok=True)
    assert [each.home_win_if_decided for each in shown] == pytest.approx(stored["power_probability"])


def test_a_short_match_has_one_margin_on_its_page_and_in_the_api_the_backtest_and_what_if(db, client):
    season = make_season(league := make_league(sport="volleyball"))
    play_round_robin(season)
    one_set = make_game(league, "Ash", "Fir", 1, 0, LATE, best_of=1)
    coming = make_game(league, "Ash", "Fir", date=LATE + dt.timedelta(1), best_of=1)
    rated(season)
    said = forecast_games(league, [one_set])[one_set.pk]
    assert said.margin == pytest.approx(2 * said.home_win_if_decided - 1)
    assert said.spread == pytest.approx((1 - said.margin**2) ** 0.5)
    (margins,) = (of.margin for who, of in replayed(season, league.methods).forecasts.items() if who.key == "power")
    assert margins[-1] == pytest.approx(said.margin)
    in_api = client.get(f"/api/v1/leagues/metro/games/{one_set.pk}").json()["forecast"]
    assert in_api["margin"] == pytest.approx(said.margin, abs=0.01)
    assert f"Ash by {said.margin:.1f}" in client.get(one_set.get_absolute_url()).text
    assert "<small>by 1</small>" in client.get("/metro/what-if/", {f"g{coming.pk}": "home"}).text


def test_an_even_best_of_three_has_four_equally_likely_margins():
    assert margin_and_spread(0.5, 3) == pytest.approx((0, 2.5**0.5))


def test_a_coming_game_is_forecast_from_the_latest_table_or_from_the_date_asked_for(league, season):
    play_round_robin(season)
    game = make_game(league, "Ash", "Fir", date=LATE)
    rated(season)
    assert forecast_games(league, [game])[game.pk].as_of == dt.date(2024, 11, 30)
    assert forecast_games(league, [game], dt.date(2024, 11, 10))[game.pk].as_of == dt.date(2024, 11, 10)


def test_a_result_changes_no_forecast_of_its_own_day(league, season):
    play_round_robin(season)
    second = make_game(league, "Ash", "Fir", date=LATE, number=2)
    rated(season)
    before = forecast_games(league, [second])
    make_game(league, "Ash", "Fir", 20, 90, LATE)
    rated(season)
    assert forecast_games(league, [second]) == before


def test_there_is_no_forecast_before_rating_or_with_an_unrated_team(league, season):
    make_team(season, "Outsider", rated=False)
    games = [make_game(league, "Ash", "Outsider"), make_game(league, "Ash", "Birch")]
    assert forecast_games(league, games) == {}
    rated(season)
    assert list(forecast_games(league, games)) == [games[1].pk]


def test_a_forecast_between_tiers_that_never_meet_says_so(league, season):
    play_round_robin(season)
    play_round_robin(season, ("U", "V", "W", "X", "Y", "Z"))
    ids = dict(league.teams.values_list("name", "pk"))
    pairs = [Pair(ids["Ash"], ids["Birch"]), Pair(ids["Ash"], ids["U"])]
    assert [each.unlinked for each in forecast_pairs(rated(season).table, league.sport_rules, pairs)] == [False, True]


def test_a_season_of_forecasts_takes_three_queries(league, season, django_assert_max_num_queries):
    games = play_round_robin(season)
    rated(season)
    with django_assert_max_num_queries(3):
        assert len(forecast_games(league, games)) == 30
