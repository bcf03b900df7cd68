import datetime as dt

import numpy as np
import pytest

from rankings.engine.methods import METHODS
from rankings.models.game import Stage, Status
from rankings.web.kit.numbers import record
from tests.builders import by_name, make_game, make_league, make_season, make_team, play_round_robin, rated


def ash(season):
    ranking = rated(season)
    place = [team.name for team in ranking.teams].index("Ash")
    shown = record(*ranking.records[place]).replace("–", "-")
    return shown, ranking.values("played")[place], ranking.values("elo")[place]


@pytest.mark.parametrize(
    "facts", [{"home_score": 70, "away_score": 50, "stage": Stage.EXHIBITION}, {}, {"status": Status.POSTPONED}]
)
def test_only_final_games_count(league, season, facts):
    make_game(league, "Ash", "Birch", **facts)
    assert ash(season) == ("0-0", 0, 1000)


def test_a_game_with_an_unrated_team_enters_nothing(league, season):
    make_team(season, "Visitors", rated=False)
    make_game(league, "Ash", "Visitors", 90, 30)
    assert ash(season) == ("0-0", 0, 1000)
    assert [team.name for team in rated(season).teams] == ["Ash"]


@pytest.mark.parametrize(
    ("sport", "facts", "expected"),
    [
        ("basketball", {"home_score": 2, "away_score": 0}, ("1-0", 0, 1000)),
        ("football", {"home_score": 0, "away_score": 1}, ("0-1", 0, 1000)),
        ("football", {"home_score": 2, "away_score": 0, "really_played": True}, ("1-0", 1, 1005)),
        ("soccer", {"home_score": 2, "away_score": 0}, ("1-0", 1, 1018.75)),
        ("soccer", {"home_score": 5, "away_score": 0, "forfeited_by": "home"}, ("0-1", 0, 1000)),
        ("volleyball", {"forfeited_by": "away"}, ("1-0", 0, 1000)),
        ("soccer", {"home_score": 1, "away_score": 1}, ("0-0-1", 1, 1000)),
        ("soccer", {"home_score": 1, "away_score": 1, "shootout_winner": "home"}, ("1-0", 1, 1000)),
    ],
)
def test_forfeits_ties_and_shoot_outs(db, sport, facts, expected):
    season = make_season(make_league(sport=sport))
    make_game(season.league, "Ash", "Birch", **facts)
    assert ash(season) == pytest.approx(expected)


def test_last_week_is_the_table_of_seven_days_before(season):
    play_round_robin(season)
    now, before = rated(season, dt.date(2024, 11, 25)), rated(season, dt.date(2024, 11, 18))
    assert now.values("last_week").tolist() == before.values("aasm_hca").tolist() != now.values("aasm_hca").tolist()


def test_a_group_that_holds_most_teams_comes_first_and_elo_stays_one_list(league, season):
    play_round_robin(season, "ABC")
    make_game(league, "Y", "Z", 70, 50)
    make_team(season, "Idle")
    ranking = rated(season)
    sections = [(section.kind, len(section.places)) for section in ranking.sections(METHODS["aasm_hca"])]
    assert sections == [("main", 3), ("unlinked", 2), ("unplayed", 1)]
    assert by_name(ranking, ranking.ranks("aasm_hca"))["Y"] == 1
    assert len(ranking.sections(METHODS["elo"])) == 1


def test_equal_groups_follow_the_division_order_and_elo_joins_them_once_settled(db):
    season = make_season(make_league(division_order="Upper\nLower"))
    for names, division in (("ABCD", "Lower"), ("WXYZ", "Upper")):
        for name in names:
            make_team(season, name, division=division)
        play_round_robin(season, names)
    settled, early = rated(season), rated(season, season.start + dt.timedelta(days=4))
    assert [section.divisions for section in settled.sections(METHODS["elo"])] == [["Upper"], ["Lower"]]
    assert np.sort(settled.ranks("elo")).tolist() == [1, 1, 2, 2, 3, 3, 4, 4]
    assert len(early.sections(METHODS["elo"])) == 1


def test_a_provisional_league_opens_on_a_method_with_a_preseason_value(db):
    season = make_season(make_league(default_method="aasm_hca", hidden_methods=["power"]))
    play_round_robin(season)
    assert (rated(season, season.start).opening_method.key, rated(season).opening_method.key) == ("elo", "aasm_hca")
