import pytest

from tests.builders import make_game, make_team, play_round_robin, rated
from tests.web.reading import download, words

PAGE = "/metro/matchup/"
SITES = ("home", "neutral", "away")


def test_the_site_is_worth_the_home_advantage(client, league, season):
    for number in (1, 2, 3):
        make_game(league, "Ash", "Birch", 74, 60, number=number)
        make_game(league, "Birch", "Ash", 60, 66, number=number + 3)
    rated(season)
    said = [download(client, PAGE, home="ash", away="birch", site=site, table="opinions") for site in SITES]
    assert [(rows[1]["Picks"], rows[1]["By"]) for rows in said] == [("Ash", "14.0"), ("Ash", "10.0"), ("Ash", "6.0")]


def test_tiers_that_never_meet_get_no_forecast_and_a_real_game_between_them_is_called_a_guess(client, under_way):
    play_round_robin(season := under_way(), "UVWXYZ")
    game = make_game(season.league, "Ash", "U", date=season.end)
    rated(season)
    page = words(client.get(PAGE, {"home": "ash", "away": "u"}))
    assert "cannot be compared" in page
    assert "%" not in page
    assert client.get(f"{PAGE}margins.svg?home=ash&away=u").status_code == 404
    for url in (game.get_absolute_url(), f"/metro/scores/?date={game.date}", "/metro/teams/ash/"):
        assert "a guess" in words(client.get(url))


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ({"home": "ash"}, 200, "Who would win?"),
        ({"home": "ash", "away": "ash"}, 200, "A team cannot play itself"),
        ({"home": "ash", "away": "outsider"}, 200, "Outsider is not rated"),
        ({"home": "ash", "away": "nobody"}, 404, "no team at this address"),
        ({"home": "ash", "away": "birch", "site": "moon"}, 400, "home, away or neutral"),
    ],
)
def test_a_choice_that_cannot_be_forecast_says_why(client, season, query, status, message):
    make_team(season, "Outsider", rated=False)
    make_game(season.league, "Ash", "Birch")
    rated(season)
    response = client.get(PAGE, query)
    assert (response.status_code, message in response.text) == (status, True)


def test_a_league_with_no_season_explains_itself(client, league):
    assert "no season yet" in words(client.get(PAGE))
