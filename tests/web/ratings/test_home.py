import re

from rankings.models.league import League
from tests.builders import make_game, make_league, make_season, rated
from tests.web.reading import queries, words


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


def test_a_large_site_has_pages_of_cards_and_lists_every_league_on_each(triangle, client):
    for number in range(24):
        make_league(f"league-{number}", name=f"<League {number}>", association="State")
    first, second = client.get("/"), client.get("/?page=2")
    assert [page.text.count("league-card") for page in (first, second)] == [24, 1]
    assert "1 Ash" in words(first)
    for page in (first, second):
        directory = page.text.partition('id="leagues"')[2]
        assert all(f'<a href="/league-{n}/">&lt;League {n}&gt;</a>' in directory for n in range(24))
        assert '<a href="/metro/">Metro</a>' in directory
    League.objects.filter(slug="metro").update(is_demo=True)
    assert '<a href="/metro/">Metro (simulated)</a>' in client.get("/").text


def test_leaders_who_share_the_last_place_shown_are_chosen_by_name(season, client):
    for name in "GFEDCBA":
        make_game(season.league, f"Winner {name}", f"Loser {name}", 70, 60, season.start, neutral=True)
    rated(season)
    assert re.findall(r"1 Winner (\w)", words(client.get("/"))) == list("ABCDE")


def test_more_leagues_cost_no_more_queries(triangle, client):
    asked = queries(client, "/")
    for slug in ("east", "west"):
        league = make_league(slug)
        season = make_season(league)
        make_game(league, f"{slug} winner", "Birch", 70, 60, season.start)
        rated(season)
    assert queries(client, "/") == asked
    page = words(client.get("/"))
    assert all(name in page for name in ("1 Ash", "1 east winner", "1 west winner"))
