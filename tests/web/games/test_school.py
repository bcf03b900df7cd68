import datetime as dt

from rankings.models.team import School, Team
from tests.builders import make_game, make_league, make_live_season, rated
from tests.web.ratings.reading import words


def test_a_school_shows_each_sport_with_its_record_rank_and_games(client, db):
    for sport, score in (("football", (21, 7)), ("soccer", (0, 3))):
        season = make_live_season(league := make_league(sport, sport))
        make_game(league, "Ash", "Birch", *score, season.start)
        make_game(league, "Cedar", "Ash", date=league.today() + dt.timedelta(days=1))
        rated(season)
    Team.objects.filter(name="Ash").update(school=School.objects.create(name="Ash High", slug="ash-high"))
    football, soccer = words(client.get("/schools/ash-high/")).split("Soccer", 1)
    assert all(text in football for text in ("Record 1–0", "rank 1 of 3", "Last W 21–7 vs Birch", "at Cedar"))
    assert all(text in soccer for text in ("Record 0–1", "rank 3 of 3", "Last L 0–3 vs Birch"))
    assert 'href="/schools/ash-high/"' in client.get("/soccer/teams/ash/").text


def test_an_unknown_school_is_not_found(client, db):
    assert client.get("/schools/nowhere/").status_code == 404
