import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.scores.merge import merge_teams
from rankings.scores.write import save_games
from rankings.web.odds.picks import MOST_PICKS
from tests.builders import AUTHOR, by_name, make_game, make_league, make_season, make_team, play_round_robin, rated
from tests.web.odds.conftest import day
from tests.web.odds.reading import download, figures

PAGE = "/metro/what-if/"


def margins_shown(client, picks):
    return [int(margin) for margin in re.findall(r"<small>by (\d+)</small>", client.get(PAGE, picks).text)]


def test_the_ratings_are_those_that_entering_the_picked_scores_gives(client, season):
    play_round_robin(season)
    games = [make_game(season.league, *pair, date=day(date)) for *pair, date in (("Ash", "Fir", 5), ("Elm", "Ash", 20))]
    before = by_name(ranking := rated(season), ranking.values("power"))
    picks = {f"g{game.pk}": "away" for game in games}
    imagined = figures(download(client, PAGE, "ratings", **picks), "Power")
    for game, margin in zip(games, margins_shown(client, picks), strict=True):
        game.home_score, game.away_score = 50, 50 + margin
    save_games(season.league, games, AUTHOR)
    real = by_name(ranking := rated(season), ranking.values("power"))
    assert imagined == {name: pytest.approx((real[name],), abs=1e-3) for name in ("Ash", "Elm", "Fir")}
    assert real["Fir"] > before["Fir"] + 0.5


def test_a_picked_upset_is_closer_than_a_picked_favorites_win(client, race):
    (favorite,), (upset,) = (margins_shown(client, {f"g{race[1].pk}": side}) for side in ("home", "away"))
    assert favorite > upset >= 1


def test_picking_every_game_settles_the_title(client, race):
    picks = {f"g{game.pk}": side for game, side in zip(race, ("home", "home", "away"), strict=False)}
    table = download(client, PAGE, "title-odds", conference="East", **picks)
    assert figures(table, "Title", "Record wins") == {"Ash": (0.5, 3), "Birch": (0.5, 3), "Cedar": (0, 0)}
    standings = download(client, "/metro/standings/", "standings", conference="East")
    assert figures(table, "Before") == figures(standings, "Title")


def test_a_pick_made_on_another_conferences_page_still_counts(client, race):
    assert set(download(client, PAGE, "ratings", conference="West", **{f"g{race[0].pk}": "home"})) == {"Ash", "Birch"}


def test_nothing_is_stored(client, race):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(PAGE, {"conference": "East", f"g{race[0].pk}": "home"}).status_code == 200
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_forms_blank_picks_are_dropped_from_the_address(client, race):
    assert client.get(PAGE, {"conference": "East", "g1": "", "g2": "home"}).url == f"{PAGE}?conference=East&g2=home"


def test_a_shared_address_still_opens_once_a_picked_game_is_played(client, league, race):
    picks = {f"g{game.pk}": "home" for game in race[:2]}
    race[0].home_score, race[0].away_score = 50, 60
    save_games(league, [race[0]], AUTHOR)
    assert "1 of the picks in this address is left out" in client.get(PAGE, picks).text
    assert set(download(client, PAGE, "ratings", **picks)) == {"Ash", "Cedar"}


def test_a_teams_link_opens_its_conference_with_its_own_games(client, race):
    page = client.get(PAGE, {"team": "cedar"}, follow=True).text
    assert re.findall("<legend>(.*?)</legend>", page) == ["Cedar at Ash", "Birch at Cedar"]
    assert "Title odds" in page


def test_a_merged_teams_link_opens_the_team_that_it_became(client, season, race):
    merge_teams(race[1].away, make_team(season, "Cedar HS"), AUTHOR)
    page = client.get(PAGE, {"team": "cedar-hs"}, follow=True).text
    assert re.findall("<legend>(.*?)</legend>", page) == ["Cedar at Ash", "Birch at Cedar"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"g1": "maybe"}, "must be one of"),
        ({"g1": "tie"}, "must be one of"),
        ({f"g{number}": "home" for number in range(MOST_PICKS + 1)}, f"up to {MOST_PICKS} games"),
    ],
)
def test_bad_picks_are_refused_with_the_reason(client, race, query, reason):
    response = client.get(PAGE, query)
    assert response.status_code == 400
    assert reason in response.text


@pytest.mark.parametrize(("sport", "side"), [("soccer", "tie"), ("volleyball", "away")])
def test_a_game_can_be_picked_before_any_has_been_played(client, db, sport, side):
    season = make_season(make_league(sport=sport))
    game = make_game(season.league, "Ash", "Birch")
    rated(season)
    change = figures(download(client, PAGE, "ratings", **{f"g{game.pk}": side}), "Change")
    assert change["Birch"] > (0,) > change["Ash"]  # even a tie is a good result away from home


@pytest.mark.django_db(transaction=True)
def test_listing_one_teams_games_keeps_the_picks_that_were_not_sent_yet(page, live_server, race):
    page.goto(f"{live_server.url}{PAGE}?conference=East")
    page.check(f"[name=g{race[0].pk}][value=home]")
    page.select_option("[name=team]", "cedar")
    page.click("text=List")
    page.wait_for_url("**team=cedar**")
    assert page.is_checked(f".picks [name=g{race[0].pk}][value=home]")
    assert "You have picked 1 game." in page.inner_text("main")
