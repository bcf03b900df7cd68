import datetime as dt
import re
from xml.etree import ElementTree

import pytest

from rankings.models.game import Game
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_game, make_league, make_season, make_team, rated
from tests.web.reading import download, words


def coming(season, home="Cedar", away="Birch", **more):
    game = make_game(season.league, home, away, date=season.league.today() + dt.timedelta(days=2), **more)
    rated(season)
    return game


@pytest.mark.parametrize("sport", ["basketball", "soccer", "volleyball"])
def test_the_game_the_matchup_the_scoreboard_and_both_teams_give_the_same_chance(client, under_way, sport):
    game = coming(under_way(sport))
    [listed] = download(client, "/metro/scores/", date=game.date, table="coming")
    for team, side in (("Cedar", "Home"), ("Birch", "Away")):
        chance = float(listed[f"{side} chance"])
        assert float(download(client, f"/metro/teams/{team.lower()}/", table="remaining")[0]["Win"]) == chance
        for path, query in ((game.get_absolute_url(), {}), ("/metro/matchup/", {"home": "cedar", "away": "birch"})):
            assert f"{team} {chance:.0%}" in words(client.get(path, query))
            outcomes = download(client, path, table="outcomes", **query)
            wins = sum(float(row["Chance"]) for row in outcomes if row["Outcome"].startswith(team))
            assert wins == pytest.approx(chance, abs=1e-3)
            assert ("Tie" in [row["Outcome"] for row in outcomes]) == (sport == "soccer")


@pytest.mark.parametrize(
    ("sport", "score", "more", "title"),
    [
        ("basketball", (68, 70), {"overtimes": 1}, "Birch 70, Ash 68 (OT)"),
        ("basketball", (2, 0), {}, "Ash over Birch by forfeit"),
        ("baseball", (2, 0), {"overtimes": 3}, "Ash 2, Birch 0 (extra innings)"),
        ("soccer", (), {"forfeited_by": "home"}, "Birch over Ash by forfeit"),
        ("soccer", (1, 1), {"shootout_winner": "home"}, "Ash 1, Birch 1 (shoot-out)"),
        ("volleyball", (1, 1), {}, "Birch 1, Ash 1"),
        ("football", (), {"neutral": True, "status": "postponed"}, "Birch vs Ash"),
    ],
)
def test_the_title_tells_how_the_game_ended(client, db, sport, score, more, title):
    season = make_season(league := make_league(sport=sport))
    url = make_game(league, "Ash", "Birch", *score, **more).get_absolute_url()
    rated(season)
    assert f"<title>{title}, Nov 4, 2024" in client.get(url).text
    assert client.get(f"{url}margins.svg").status_code == 200


def test_only_a_game_with_a_result_can_have_a_wrong_score(client, under_way):
    season = under_way()
    assert "Report a wrong score" in words(client.get(season.games.first().get_absolute_url()))
    assert "Report a score or a mistake" in words(client.get(coming(season).get_absolute_url()))


def test_a_best_of_three_has_only_its_own_scores(client, under_way):
    game = coming(under_way("volleyball"), best_of=3)
    outcomes = [row["Outcome"] for row in download(client, game.get_absolute_url(), table="outcomes")]
    assert outcomes == ["Birch 2–0", "Birch 2–1", "Cedar 2–1", "Cedar 2–0"]


@pytest.mark.parametrize(("sets", "outcomes"), [((1, 0), 2), ((1, 1), 4), ((0, 2), 4), ((3, 1), 6)])
def test_a_played_match_of_no_given_length_has_the_scores_of_the_length_it_shows(client, under_way, sets, outcomes):
    season = under_way("volleyball")
    game = make_game(season.league, "Cedar", "Birch", *sets, season.league.today())
    rated(season)
    assert len(download(client, game.get_absolute_url(), table="outcomes")) == outcomes


def test_the_published_forecast_outlasts_a_correction(client, under_way):
    season = under_way()
    league, game = season.league, coming(season)
    said = re.search(r"Expected margin (.+?) give", words(client.get(game.get_absolute_url())))[1]
    yesterday = league.today() - dt.timedelta(days=1)
    # Let the game's day come and go.
    Game.objects.filter(pk=game.pk).update(date=yesterday, status="final", home_score=60, away_score=50)
    league.ledger.update(date=yesterday, frozen_at=dt.datetime.combine(yesterday, dt.time(), league.zone))
    earlier = season.games.of_team(game.home_id).in_order().first()
    earlier.home_score = 200
    save_games(league, [earlier], AUTHOR)
    rated(season)
    replayed, published = words(client.get(game.get_absolute_url())).split("Published before the game")
    assert f"{said}. This forecast was frozen" in published
    assert f"Expected margin {said}" not in replayed
    assert "not published at the time" in words(client.get(earlier.get_absolute_url()))


def test_common_opponents_and_the_series_stop_before_the_game(client, league, season):
    make_season(league, 2024)
    make_game(league, "Birch", "Ash", 61, 60, dt.date(2024, 1, 5))
    results = [("Ash", "Cedar", 70, 60), ("Cedar", "Birch", 55, 50), ("Ash", "Elm", 70, 60), ("Ash", "Birch", 80, 40)]
    results.append(("Birch", "Elm", 70, 60))
    games = [make_game(league, *facts, dt.date(2024, 11, day)) for day, facts in enumerate(results, 1)]
    rated(season)
    url = games[3].get_absolute_url()
    assert download(client, url, table="common-opponents") == [
        {"Opponent": "Cedar", "Birch": "L 50–55 (away)", "Ash": "W 70–60 (home)", "Difference": "15.0"}
    ]
    assert "Birch leads the series 1–0." in words(client.get(url))
    assert "The series is tied at 1–1." in words(client.get("/metro/matchup/?home=ash&away=birch"))


def test_only_the_methods_that_the_league_shows_have_a_say(client, under_way):
    game = coming(season := under_way(), "Fir", "Ash")
    season.league.hidden_methods = ["aasm_hca"]
    season.league.save()
    rows = download(client, game.get_absolute_url(), table="opinions")
    assert [(row["Method"], row["Picks"]) for row in rows] == [
        (key, "Ash") for key in ("Power", "Elo", "Colley", "RPI")
    ]
    assert all(float(row["Chance"]) > 0.5 for row in rows[:2])


def test_a_game_with_an_unrated_team_has_no_forecast(client, under_way):
    make_team(season := under_way(), "Outsider", rated=False)
    url = coming(season, "Ash", "Outsider").get_absolute_url()
    assert "A game with an unrated team has no forecast" in words(client.get(url))
    assert client.get(f"{url}margins.svg").status_code == 404


def test_names_stay_text_on_the_page_and_in_its_charts(client, under_way):
    name = "<i>$a$ & b"
    game = coming(under_way(), name)
    for url in (game.get_absolute_url(), f"/metro/scores/?date={game.date}", "/metro/matchup/"):
        assert "<i>" not in client.get(url).text
    for chart in ("margins", "ratings"):
        assert name in ElementTree.fromstring(client.get(f"{game.get_absolute_url()}{chart}.svg").text).itertext()


def test_a_game_is_only_at_its_own_leagues_address(client, league, season):
    game = make_game(league, "Ash", "Birch")
    make_league("other")
    assert client.get(f"/metro/games/{game.pk}/").status_code == 200
    assert client.get(f"/other/games/{game.pk}/").status_code == 404
    assert client.get(f"/metro/games/{10**30}/").status_code == 404
