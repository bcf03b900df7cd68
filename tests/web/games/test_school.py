import datetime as dt
import re

from rankings.models.team import School, Team
from tests.builders import make_game, make_league, make_live_season, rated
from tests.web.reading import queries, words


def add_sport(sport, score):
    """Ash High has played Birch, and visits Cedar tomorrow."""
    season = make_live_season(league := make_league(sport, sport))
    make_game(league, "Ash", "Birch", *score, season.start)
    make_game(league, "Cedar", "Ash", date=league.today() + dt.timedelta(days=1))
    rated(season)
    Team.objects.filter(name="Ash").update(school=School.objects.get_or_create(name="Ash High", slug="ash-high")[0])


def test_a_school_shows_each_sport_with_its_record_rank_and_games(client, db):
    add_sport("football", (21, 7))
    add_sport("soccer", (0, 3))
    football, soccer = words(client.get("/schools/ash-high/")).split("Soccer", 1)
    assert all(text in football for text in ("Record 1–0", "rank 1 of 3", "Last W 21–7 vs Birch", "at Cedar"))
    assert all(text in soccer for text in ("Record 0–1", "rank 3 of 3", "Last L 0–3 vs Birch"))
    assert 'href="/schools/ash-high/"' in client.get("/soccer/teams/ash/").text


def test_the_chance_in_a_next_game_is_the_one_on_the_teams_own_page(client, db):
    add_sport("football", (21, 7))
    add_sport("soccer", (0, 3))

    def chances(*paths):
        return [chance for path in paths for chance in re.findall(r"(\d+%) to win", words(client.get(path)))]

    football, soccer = chances("/football/teams/ash/", "/soccer/teams/ash/")
    assert chances("/schools/ash-high/") == [football, soccer]


def test_more_sports_cost_no_more_queries(client, db):
    add_sport("football", (21, 7))
    asked = queries(client, "/schools/ash-high/")
    add_sport("soccer", (0, 3))
    add_sport("volleyball", (3, 1))
    assert queries(client, "/schools/ash-high/") == asked


def test_a_team_that_is_in_no_season_or_not_rated_yet_still_has_a_card(client, season):
    school = School.objects.create(name="Ash High", slug="ash-high")
    make_game(season.league, "Ash", "Birch", 70, 60)
    Team.objects.create(league=make_league("state"), name="Ash", slug="ash")
    Team.objects.filter(name="Ash").update(school=school)
    page = words(client.get("/schools/ash-high/"))
    assert "Metro As Ash Record 1–0 Rank Not ranked" in page
    assert "State As Ash Record 0–0 Rank Not ranked" in page


def test_an_unknown_school_is_not_found(client, db):
    assert client.get("/schools/nowhere/").status_code == 404
