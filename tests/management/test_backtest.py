import csv
import datetime as dt
import io

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from rankings.engine.horizons import HORIZONS
from rankings.models.game import Game
from rankings.publishing.backtest import replayed
from rankings.scores.write import save_games
from tests.builders import AUTHOR, OPENING_DAY, make_game, make_league, make_season, make_team, play_round_robin, rated

KEYS = ["power", "aasm_hca", "aasm", "asm", "aps", "apa", "elo", "wins_elo", "colley", "rpi"]


def backtest(*arguments):
    output = io.StringIO()
    call_command("backtest", *arguments, stdout=output)
    return output.getvalue()


def rows(slug="metro"):
    return list(csv.DictReader(io.StringIO(backtest(slug, "--csv"))))


def test_the_csv_has_a_row_for_each_counted_game_and_method_without_rating_first(league, season):
    make_team(season, "Outsider", rated=False)
    make_game(league, "Ash", "Birch", 70, 60)
    for day, game in enumerate([("Birch", "Ash", 50, 54), ("Ash", "Birch", 2, 0), ("Ash", "Outsider", 9, 8)], 1):
        make_game(league, *game, OPENING_DAY + dt.timedelta(days=day))
    lines = backtest("metro", "--csv").splitlines()
    assert lines[0] == "season,date,home,away,home_score,away_score,method,home_margin,home_win_probability"
    assert [line.split(",")[6] for line in lines[1:]] == KEYS * 2
    assert lines[2] == "2025,2024-11-04,Ash,Birch,70,60,aasm_hca,,"
    assert lines[14].startswith("2025,2024-11-05,Birch,Ash,50,54,asm,-20.000000,0.0")
    assert lines[19:] == [f"2025,2024-11-05,Birch,Ash,50,54,{key},," for key in ("colley", "rpi")]


def test_volleyball_leaves_the_points_methods_empty(db):
    play_round_robin(make_season(make_league(sport="volleyball")), ("Ash", "Birch", "Elm"))
    last_game = rows()[-len(KEYS) :]
    assert [row["method"] for row in last_game if not row["home_margin"]] == ["aps", "apa", "colley", "rpi"]


def test_the_summary_scores_one_season_if_asked(league, season):
    play_round_robin(season)
    play_round_robin(make_season(league, 2024), ("Ash", "Birch", "Elm"))
    assert backtest("metro").startswith("36 games")
    summary = backtest("metro", "--season", "2025")
    errors = [int(r["home_score"]) - int(r["away_score"]) - float(r["home_margin"]) for r in rows()[60::10]]
    assert f"{np.sqrt(np.mean(np.square(errors))):.2f} ±" in next(x for x in summary.splitlines() if "power" in x)
    with pytest.raises(CommandError, match="no 1999 season"):
        backtest("metro", "--season", "1999")


def test_a_league_without_games_says_so(league):
    assert "no counted games" in backtest("metro")
    assert rows() == []


@pytest.mark.parametrize(("horizon", "unchanged"), [("day", 11), ("week", 17), ("postseason", 20)])
def test_no_forecast_sees_a_result_from_after_its_horizon(league, season, horizon, unchanged):
    """A game a day from Friday the 1st. The postseason opens on Monday the 11th, and that game is changed."""
    play_round_robin(season)
    monday = dt.date(2024, 11, 11)
    Game.objects.filter(date__gte=monday).update(stage="postseason")

    def forecasts():
        rated(season)
        return np.array(list(replayed(season, league.methods, HORIZONS[horizon]).forecasts.values()))

    before, game = forecasts(), Game.objects.get(date=monday)
    game.home_score += 40
    save_games(league, [game], AUTHOR)
    same = np.isclose(before, forecasts(), equal_nan=True).all(axis=(0, 1))
    assert same.tolist() == [place < unchanged for place in range(len(same))]
