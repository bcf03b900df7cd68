import pytest

from rankings.scores.teams import add_alias
from rankings.web.games.names import best_matches
from tests.builders import make_league, make_season, make_team
from tests.web.reading import download, words

NAMES = ["Arkansas", "Kansas St.", "Kansas", "Duke", "NE", "Kearney", "San José St.", "St. Mary's", "Elkhorn"]
NAMES += ["Elkhorn North", "Lincoln East", "Москва"]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("dkue", "Duke"),
        ("kearny", "Kearney"),
        ("kear", "Kearney"),
        ("KANSAS", "Kansas"),
        ("kansas state", "Kansas St."),
        ("san jose", "San José St."),
        ("st marys", "St. Mary's"),
        ("east lincoln", "Lincoln East"),
        ("Elkhorn North High School", "Elkhorn North"),
        ("москва", "Москва"),
    ],
)
def test_the_name_that_was_meant_comes_first(query, best):
    assert NAMES[best_matches(query, NAMES)[0]] == best


@pytest.mark.parametrize("query", ["zzzz", "%", "\0", " "])
def test_nothing_is_like_nonsense(query):
    assert best_matches(query, NAMES) == []


def test_a_team_is_found_once_in_each_league_and_by_its_alias(client, season):
    add_alias(make_team(season, "Riverside"), "Riverside Rockets")
    add_alias(make_team(make_season(make_league("state")), "Riverside"), "Old Mill")
    assert [row["League"] for row in download(client, "/search/", q="riversde")] == ["Metro", "State"]
    assert "Riverside Also known as Old Mill State" in words(client.get("/search/?q=old+mil"))


def test_a_query_stays_text_and_has_a_limit(client, db):
    assert "<script>" not in client.get("/search/", {"q": '"><script>'}).text
    response = client.get("/search/", {"q": "a" * 101})
    assert (response.status_code, "at most 100 characters" in response.text) == (400, True)
