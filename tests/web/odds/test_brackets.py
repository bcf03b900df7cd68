import datetime as dt
from unittest.mock import patch

import pytest

from rankings.models.game import Game
from rankings.models.publication import StaleMark
from rankings.models.team import Team
from rankings.publishing.forecasts import forecast_games
from rankings.publishing.opening_odds import keep_opening_odds
from rankings.publishing.tournament import Tournament
from rankings.scores.brackets import bracket_from_ranking, lines_of, save_bracket
from rankings.scores.draw_text import read_draw
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_game, make_team, play_round_robin, rated
from tests.web.odds.reading import download, figures

START = dt.date(2025, 3, 1)
PAGE = "/metro/brackets/2025/cup/"


@pytest.fixture
def cup(season):
    """Ash hosts Dogwood and Birch hosts Cedar, then a neutral final."""
    play_round_robin(season)
    rated(season)
    bracket = bracket_from_ranking(season, "Cup", START, 4, hosted_rounds=[2])
    save_bracket(bracket, read_draw(season.league, "Ash\nBirch\nCedar\nDogwood"))
    return bracket


def play(cup, *facts, days=0, stage="postseason", **more):
    game = make_game(cup.season.league, *facts, date=START + dt.timedelta(days), stage=stage, **more)
    rated(cup.season)
    return game


def finalists(client, **query):
    return {
        name for name, (chance,) in figures(download(client, PAGE, "chances", **query), "Final").items() if chance == 1
    }


def opening_odds(cup):
    return list(cup.entries.values_list("opening_odds", flat=True))


def correct_an_old_score(cup):
    game = Game.objects.filter(home__name="Ash", stage="regular").first()
    game.away_score += 40
    save_games(cup.season.league, [game], AUTHOR)


@pytest.mark.parametrize(
    "result",
    [
        {"home_score": 50, "away_score": 60},
        {"home_score": 50, "away_score": 50, "shootout_winner": "away"},
        {"forfeited_by": "home"},
        {"home_score": 0, "away_score": 2},
    ],
)
def test_a_score_a_shoot_out_or_a_forfeit_fills_the_bracket(client, cup, result):
    play(cup, "Ash", "Dogwood", **result)
    assert finalists(client) == {"Dogwood"}
    assert finalists(client, date="2025-02-28") == set()


@pytest.mark.parametrize("when", [{"stage": "regular"}, {"stage": "exhibition"}, {"days": -1}, {"days": 11}])
def test_a_meeting_outside_the_tournament_fills_nothing(client, cup, when):
    cup.end = START + dt.timedelta(10)
    cup.save()
    play(cup, "Ash", "Dogwood", 50, 60, **when)
    assert finalists(client) == set()


def test_a_tie_waits_for_its_replay(client, cup):
    play(cup, "Ash", "Dogwood", 50, 50)
    assert finalists(client) == set()
    play(cup, "Dogwood", "Ash", 50, 60, days=2)
    assert finalists(client) == {"Ash"}


def test_a_game_played_before_the_semifinals_cannot_be_the_final(cup):
    play(cup, "Ash", "Birch", 60, 50)
    play(cup, "Ash", "Dogwood", 60, 50, days=1)
    play(cup, "Birch", "Cedar", 60, 50, days=1)
    ids = dict(Team.objects.values_list("name", "pk"))
    assert Tournament.as_of(cup).pairings() == [(ids["Ash"], ids["Birch"], True)]


def test_the_champion_is_named_and_a_correction_moves_the_bracket(client, cup):
    semifinal = play(cup, "Ash", "Dogwood", 60, 50)
    play(cup, "Birch", "Cedar", 50, 60)
    play(cup, "Ash", "Cedar", 50, 60, days=3)
    assert "<dt>Champion</dt><dd>Cedar</dd>" in client.get(PAGE).text
    semifinal.away_score = 70
    save_games(cup.season.league, [semifinal], AUTHOR)
    assert finalists(client) == {"Cedar", "Dogwood"}


def test_a_scheduled_game_has_the_chance_that_its_own_page_gives(client, league, cup):
    game = play(cup, "Dogwood", "Ash")
    play(cup, "Birch", "Cedar", 50, 90)
    shown = figures(download(client, PAGE, "chances"), "Final")["Dogwood"]
    assert shown == pytest.approx((forecast_games(league, [game])[game.pk].home_win_if_decided,), abs=1e-4)


def test_opening_odds_follow_the_ratings_until_the_first_result_and_are_then_kept(client, cup):
    when_drawn = opening_odds(cup)
    play(cup, "Ash", "Fir", 40, 80, days=-2, stage="regular")
    on_the_eve, shown = opening_odds(cup), figures(download(client, PAGE, "chances"), "Title", "Final")
    assert on_the_eve[0][0] < when_drawn[0][0]
    correct_an_old_score(cup)
    play(cup, "Birch", "Cedar", 60, 50)
    correct_an_old_score(cup)
    rated(cup.season)
    cup.refresh_from_db()
    cup.name = "Renamed"
    save_bracket(cup, lines_of(cup))
    assert opening_odds(cup) == on_the_eve
    assert figures(download(client, PAGE, "before-the-tournament"), "Title", "Final") == shown


def test_a_run_that_dies_before_the_opening_odds_is_done_again(cup):
    when_drawn = opening_odds(cup)
    with (
        patch("rankings.publishing.opening_odds.update_opening_odds", side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        play(cup, "Ash", "Fir", 40, 80, days=-2, stage="regular")
    rated(cup.season)
    assert opening_odds(cup)[0][0] < when_drawn[0][0]


def test_scores_from_the_eve_that_arrive_during_a_run_with_the_first_result_are_in_the_opening_odds(league, cup):
    when_drawn = opening_odds(cup)
    make_game(league, "Ash", "Fir", 40, 80, date=START - dt.timedelta(1))
    make_game(league, "Birch", "Cedar", 60, 50, date=START, stage="postseason")
    keep_opening_odds(league, cup.season.start)  # the end of a run that began before both
    rated(cup.season)
    cup.refresh_from_db()
    assert (cup.odds_date, cup.odds_are_final) == (START - dt.timedelta(1), True)
    assert opening_odds(cup)[0][0] < when_drawn[0][0]


def test_after_the_first_result_only_a_new_draw_changes_the_opening_odds_and_the_page_says_so(client, league, cup):
    play(cup, "Ash", "Dogwood", 60, 50)
    kept = opening_odds(cup)
    correct_an_old_score(cup)
    rated(cup.season)
    cup.refresh_from_db()
    cup.hosted_rounds, cup.start = [1], START - dt.timedelta(1)
    save_bracket(cup, [line._replace(region="North") for line in lines_of(cup)])
    cup.refresh_from_db()
    assert (opening_odds(cup), cup.hosted_rounds, lines_of(cup)[0].region) == (kept, [1], "North")
    assert "recalculated" not in client.get(PAGE).text
    save_bracket(cup, read_draw(league, "Ash\nBirch\nElm\nDogwood"))
    assert opening_odds(cup) != kept
    assert "recalculated on" in client.get(PAGE).text


def test_moving_the_first_day_past_every_result_opens_the_odds_again(cup):
    play(cup, "Ash", "Dogwood", 20, 90)
    kept = opening_odds(cup)
    cup.refresh_from_db()
    cup.start += dt.timedelta(7)
    save_bracket(cup, lines_of(cup))
    assert opening_odds(cup)[0][0] < kept[0][0]


def test_a_bracket_drawn_while_only_tuning_is_owed_gets_its_opening_odds(league, cup):
    StaleMark.objects.create(league=league, kind=StaleMark.Kind.TUNING, since=START)
    late = bracket_from_ranking(cup.season, "Plate", START, 4)
    rated(cup.season)
    assert sum(chances[0] for chances in opening_odds(late)) == pytest.approx(1)


def test_swapping_two_equal_seeds_changes_the_host(league, cup):
    for host, visitor in (("Ash", "Birch"), ("Birch", "Ash")):
        save_bracket(cup, read_draw(league, f"1. {host}\n1. {visitor}"))
        (game,) = Tournament.as_of(cup).pairings()
        assert Team.objects.get(pk=game.home_id).name == host


def test_a_bracket_drawn_afterwards_gets_its_opening_odds_from_the_eve(cup):
    on_the_eve = opening_odds(cup)
    play(cup, "Ash", "Dogwood", 30, 90)
    late = bracket_from_ranking(cup.season, "Cup", START, 4, hosted_rounds=[2])
    save_bracket(late, lines_of(cup))
    assert (late.slug, opening_odds(late)) == ("cup-2", on_the_eve)


def test_an_unrated_entrant_is_explained_and_names_stay_text(client, league, cup):
    make_team(cup.season, "<b>Visitors", rated=False)
    save_bracket(cup, read_draw(league, "<i>:\nAsh\n<b>Visitors\nWest:\nBirch"))
    page = client.get(PAGE).text
    assert "unknown team of this league: &lt;b&gt;Visitors" in page
    assert "<b>Visitors" not in page
    assert '"><i></' not in page


def test_a_bracket_outlives_the_deletion_of_its_teams(client, cup):
    play(cup, "Ash", "Dogwood", 60, 50)
    for names, text in ((["Birch"], "Chance of reaching each round"), (["Ash", "Cedar"], "Not ready yet")):
        Team.objects.filter(name__in=names).delete()
        assert text in client.get(PAGE, {"sort": names[0]}).text


def test_brackets_are_listed_and_a_wrong_address_is_not_found(client, cup):
    assert f'href="{PAGE}"' in client.get("/metro/brackets/").text
    assert client.get(f"/metro/brackets/{10**30}/cup/").status_code == 404


def test_a_fault_in_a_brackets_odds_does_not_hold_up_the_ratings(cup, caplog):
    before = rated(cup.season).table.figures["games"]
    with patch("rankings.publishing.opening_odds.reaching_chances", side_effect=ArithmeticError):
        play(cup, "Ash", "Dogwood", 70, 60, days=-2, stage="regular")
    assert rated(cup.season).table.figures["games"] == before + 1
    assert "opening odds" in caplog.text


def test_a_forfeit_that_was_entered_as_a_score_is_not_drawn_as_one(client, cup):
    play(cup, "Ash", "Dogwood", 0, 2)
    play(cup, "Birch", "Cedar", 61, 47)
    page = client.get(PAGE).text
    assert all(side in page for side in ("Ash</a> <b>L<", "Dogwood</a> <b>W<", "Birch</a> <b>61<", "Cedar</a> <b>47<"))
