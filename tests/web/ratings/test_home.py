from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.builders import make_game, make_league, make_season, rated
from tests.web.ratings.reading import words


def test_an_empty_site_says_how_to_begin(db, client):
    assert "No leagues yet" in words(client.get("/"))


def test_each_league_shows_its_top_teams_by_the_method_it_opens_on(triangle, client):
    triangle.league.default_method = "aasm_hca"
    triangle.league.save()
    make_league("demo", is_demo=True)
    page = words(client.get("/"))
    assert "1 Ash 4–1 +6.00 2 Birch 2–2 0.00 3 Cedar 1–4 −6.00 Adjusted margin, through Nov 12, 2024" in page
    assert "Demo Simulated Basketball Leaders appear here" in page


def test_public_pages_are_the_same_for_everyone(triangle, client):
    for path in ("/", "/metro/", "/metro/methods/", "/nowhere/"):
        response = client.get(path)
        assert not response.cookies
        assert "Cookie" not in response.get("Vary", "")


def test_a_pending_update_is_mentioned_once_with_its_league(triangle, client):
    assert "pending" not in words(client.get("/"))
    make_game(triangle.league, "Ash", "Birch", 70, 60, triangle.start)
    page = words(client.get("/"))
    assert page.count("pending") == 1
    assert f"An update is pending for {triangle.league.name}." in page


def test_more_leagues_cost_no_more_queries(triangle, client):
    with CaptureQueriesContext(connection) as few:
        client.get("/")
    asked = len(few)
    for slug in ("east", "west"):
        league = make_league(slug)
        season = make_season(league)
        make_game(league, f"{slug} winner", "Birch", 70, 60, season.start)
        rated(season)
    with CaptureQueriesContext(connection) as many:
        page = words(client.get("/"))
    assert len(many) == asked
    assert all(name in page for name in ("1 Ash", "1 east winner", "1 west winner"))
