import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.scores.write import save_games
from tests.admin.forms import Form, change_url, staff_client
from tests.builders import (
    AUTHOR,
    OPENING_DAY,
    make_game,
    make_league,
    make_live_season,
    make_season,
    make_team,
    new_game,
    play_round_robin,
    rated,
)
from tests.web.reading import queries

LIST, ADD = "/admin/rankings/game/", "/admin/rankings/game/add/"
DAY = dt.timedelta(days=1)


@pytest.fixture
def pairing(season):
    return {"date": OPENING_DAY, "home": make_team(season, "Ash").pk, "away": make_team(season, "Birch").pk}


@pytest.fixture
def schedule(season):
    return [make_game(season.league, home, away) for home, away in [("Ash", "Birch"), ("Cedar", "Dogwood")]]


def typed(form, game, home, away):
    row = next(
        name.removesuffix("id")
        for name, value in form.fields.items()
        if name.endswith("-id") and value == [str(game.pk)]
    )
    return {f"{row}home_score": home, f"{row}away_score": away, "_save": "Save"}


def scores():
    return list(Game.objects.order_by("pk").values_list("home_score", "away_score"))


def change_elsewhere(game, home, away):
    game.home_score, game.away_score = home, away
    save_games(game.season.league, [game], AUTHOR)


def test_a_new_result_is_recorded_and_rated(admin_client, season, pairing):
    rated(season)
    Form(admin_client, ADD).save(pairing, home_score=60, away_score=50)
    assert Game.objects.get().status == "final"
    assert GameChange.objects.get().changeset.username == "admin"
    assert rated(season).values("asm").tolist() == [10, -10]


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ({"home_score": -1, "away_score": 5}, "cannot be negative"),
        ({"home_score": 60}, "away score is missing"),
        ({"home_score": "x", "away_score": 5}, "whole number"),
        ({"home_score": 10**30, "away_score": 5}, "cannot be above"),
        ({"date": "2023-01-01"}, "No season of Metro includes"),
        ({"status": "forfeit"}, "must name the side"),
        ({"home": ""}, "required"),
    ],
)
def test_an_impossible_game_is_refused_in_plain_words(admin_client, pairing, entered, message):
    assert message in Form(admin_client, ADD).refused(pairing | entered).text
    assert not Game.objects.exists()


def test_a_team_cannot_play_itself_or_the_same_game_twice(admin_client, pairing):
    form = Form(admin_client, ADD)
    assert "cannot play itself" in form.refused(pairing, away=pairing["home"]).text
    form.save(pairing)
    assert "already have game 1" in form.refused(pairing, home=pairing["away"], away=pairing["home"]).text
    form.save(pairing, number=2)


def test_volleyball_scores_and_future_results_are_checked(admin_client):
    season = make_live_season(make_league(sport="volleyball"))
    today = season.league.today()
    game = make_game(season.league, "Ash", "Birch", date=today)
    form = Form(admin_client, change_url(game))
    assert "No volleyball match can end 25-20" in form.refused(home_score=25, away_score=20).text
    assert "dated in the future" in form.refused(home_score=3, away_score=1, date=today + DAY).text


def test_a_game_cannot_move_to_another_league(admin_client, schedule):
    other = make_season(make_league("other"))
    strangers = {"home": make_team(other, "Oak").pk, "away": make_team(other, "Pine").pk}
    assert "must belong to Metro" in Form(admin_client, change_url(schedule[0])).refused(strangers).text


def test_scores_are_entered_and_taken_back_in_the_list(admin_client, schedule):
    form = Form(admin_client, LIST)
    form.save(typed(form, schedule[0], 60, 50) | typed(form, schedule[1], 0, 7))
    assert scores() == [(60, 50), (0, 7)]
    form = Form(admin_client, LIST)
    form.save(typed(form, schedule[0], "", ""))
    assert Game.objects.get(pk=schedule[0].pk).status == "scheduled"


def test_one_bad_row_saves_nothing_and_keeps_what_was_typed(admin_client, schedule):
    form = Form(admin_client, LIST)
    again = form.refused(typed(form, schedule[0], 60, 50) | typed(form, schedule[1], 70, ""))
    assert "away score is missing" in again.text
    assert scores() == [(None, None), (None, None)]
    again.save(typed(again, schedule[1], 70, 40))
    assert scores() == [(60, 50), (70, 40)]


def test_an_old_list_leaves_alone_the_rows_that_were_not_typed_in(admin_client, schedule):
    form = Form(admin_client, LIST)
    change_elsewhere(schedule[0], 60, 50)
    form.save(typed(form, schedule[1], 70, 40))
    assert scores() == [(60, 50), (70, 40)]


@pytest.mark.parametrize("in_list", [True, False])
def test_two_people_on_one_game_get_a_conflict_and_may_then_insist(admin_client, schedule, in_list):
    form = Form(admin_client, LIST if in_list else change_url(schedule[0]))
    change_elsewhere(schedule[0], 60, 50)
    again = form.refused(typed(form, schedule[0], 61, 50) if in_list else {"home_score": 61, "away_score": 50})
    assert "Theirs: Ash 60, Birch 50. Yours: Ash 61, Birch 50." in again.text
    assert scores()[0] == (60, 50)
    again.save(_save="Save")
    assert scores()[0] == (61, 50)


def test_a_refused_list_keeps_scores_beside_their_teams_though_games_came_and_went(admin_client, league, schedule):
    form = Form(admin_client, LIST)
    make_game(league, "Elm", "Fir", date=OPENING_DAY + DAY)
    entered = typed(form, schedule[0], 60, 50) | typed(form, schedule[1], 70, 40)
    save_games(league, [], AUTHOR, [schedule[0]])
    again = form.refused(entered)
    assert "Someone else deleted" in again.text
    assert "Cedar" in again.text
    assert "Elm" not in again.text
    again.save(_save="Save")
    assert scores() == [(70, 40), (None, None)]


def test_a_bulk_action_is_all_or_nothing_and_marks_the_ratings_stale(admin_client, season, schedule):
    change_elsewhere(schedule[0], 60, 50)
    rated(season)
    chosen = {"index": 0, "_selected_action": [game.pk for game in schedule]}
    refusal = admin_client.post(LIST, chosen | {"action": "postpone"}, follow=True)
    assert "Nothing was saved. A postponed game cannot have a score" in refusal.text
    assert not Game.objects.filter(status="postponed").exists()
    admin_client.post(LIST, chosen | {"action": "stage_exhibition"})
    assert rated(season).values("wins").sum() == 0


def test_more_games_than_a_form_has_fields_can_be_deleted_and_stay_in_the_history(admin_client, league, season):
    days = [season.start + day * DAY for day in range(110)]
    pair = new_game(league, "Ash", "Birch")
    games = [Game(home=pair.home, away=pair.away, date=day, number=number) for day in days for number in range(1, 11)]
    save_games(league, games, AUTHOR)
    everything = {"action": "delete_selected", "index": 0, "select_across": 1, "_selected_action": games[0].pk}
    confirmation = Form(admin_client, LIST, admin_client.post(LIST, everything))
    assert "Games: 1,100" in confirmation.text
    confirmation.save()
    assert not Game.objects.exists()
    assert GameChange.objects.filter(after__isnull=True).count() == 1100


def test_the_list_runs_back_from_today_and_can_be_narrowed(admin_client, league):
    make_live_season(league)
    today = league.today()
    for home, days in [("Far", 9), ("Near", 1), ("Past", -3), ("Now", 0)]:
        make_game(league, home, "Guest", date=today + days * DAY)

    def homes(**query):
        return [game.home.name for game in admin_client.get(LIST, query).context["cl"].result_list]

    assert homes() == ["Now", "Past", "Near", "Far"]
    assert homes(day="due") == ["Now", "Past"]
    assert homes(q="guest, nEar") == ["Near"]
    assert homes(q=today.isoformat()) == ["Now"]
    assert homes(league=make_league("other").pk) == []
    assert homes(team=league.teams.get(name="Far").pk) == ["Far"]


def test_the_list_takes_no_more_queries_for_more_games(admin_client, season, schedule):
    queries(admin_client, LIST)
    few = queries(admin_client, LIST)
    play_round_robin(season, names=("Oak", "Pine", "Rowan", "Yew"))
    assert queries(admin_client, LIST) == few


def test_suggestions_match_any_name_within_a_league_and_are_for_staff(client, season):
    make_team(season, "Nash"), make_team(season, "Ashford"), make_team(make_season(make_league("other")), "Ash")
    url, staff = f"{LIST}teams/", staff_client("add_game")

    def suggested(**query):
        return [team["text"] for team in staff.get(url, query).json()["results"]]

    assert suggested(term="ash") == ["Ash · Other", "Ashford · Metro", "Nash · Metro"]
    assert suggested(term="ash", league=season.league_id) == ["Ashford · Metro", "Nash · Metro"]
    assert client.get(url).status_code == 302


def test_staff_who_may_only_view_can_read_but_not_write(season, schedule):
    viewer = staff_client("view_game", "view_team", "view_league", "view_season")
    for row in (schedule[0], schedule[0].home, season, season.league):
        assert viewer.get(change_url(row)).status_code == 200
        assert viewer.post(change_url(row)).status_code == 403
    assert viewer.get(LIST).status_code == 200
    assert viewer.post(LIST, {"_save": "Save"}).status_code == 403


@pytest.mark.parametrize("value", ["x", "\0", "-1", "9" * 30, "²", ""])
def test_no_query_or_form_value_breaks_a_page(admin_client, schedule, value):
    query = dict.fromkeys(["league", "season", "team", "day", "q", "o", "p", "term", "home", "school"], value)
    for page in ("game/", "game/teams/", "team/", "season/", "game/add/", "team/add/", "season/add/"):
        assert admin_client.get(f"/admin/rankings/{page}", query).status_code < 500
    for url in (LIST, ADD, *map(change_url, (schedule[0], schedule[0].home, schedule[0].season))):
        form = Form(admin_client, url)
        garbled = {name: value for name in form.fields if not name.endswith("_FORMS")}
        for fields in (garbled, {name: value for name in garbled if not name.endswith("-id")}):
            assert form.post(fields, _save="Save").status_code < 500
    action = {"action": "cancel", "index": 0, "_selected_action": value}
    assert admin_client.post(LIST, action).status_code < 500


def test_a_page_of_scores_is_one_change_to_each_league(admin_client, league, schedule):
    other = make_game(make_season(make_league("other")).league, "Oak", "Pine")
    form = Form(admin_client, LIST)
    form.save(typed(form, schedule[0], 60, 50) | typed(form, other, 3, 9) | typed(form, schedule[1], 70, 40))
    assert scores() == [(60, 50), (70, 40), (3, 9)]
    assert [each.changesets.latest("pk").changes.count() for each in (league, other.season.league)] == [2, 1]


def test_saving_more_scores_takes_no_more_queries(admin_client, league, schedule):
    games = [*schedule, *(make_game(league, f"Home {number}", f"Away {number}") for number in range(6))]

    def queries_to_save(some):
        form = Form(admin_client, LIST)
        entered = {name: value for game in some for name, value in typed(form, game, 60, 50).items()}
        with CaptureQueriesContext(connection) as captured:
            form.save(entered)
        return len(captured)

    assert queries_to_save(games[:2]) >= queries_to_save(games[2:])


@pytest.fixture
def mismatches(league, season):
    """Two coming games of the strongest teams, at home to the weakest."""
    play_round_robin(season)
    games = [make_game(league, *teams, date=season.end) for teams in [("Ash", "Fir"), ("Birch", "Elm")]]
    rated(season)
    return games


@pytest.mark.parametrize("in_list", [True, False])
def test_a_likely_swapped_score_is_questioned_once(admin_client, mismatches, in_list):
    form = Form(admin_client, LIST if in_list else change_url(mismatches[0]))
    again = form.refused(typed(form, mismatches[0], 40, 85) if in_list else {"home_score": 40, "away_score": 85})
    assert "Are the scores swapped? You typed Fir 85 at Ash 40. The ratings expected Ash to win" in again.text
    assert scores()[-2] == (None, None)
    again.save(_save="Save")
    assert scores()[-2] == (40, 85)
    Form(admin_client, change_url(mismatches[0])).save(overtimes=1)


def test_an_answer_holds_for_that_score_alone_and_outlasts_another_rows_error(admin_client, mismatches):
    first, second = mismatches
    form = Form(admin_client, LIST)
    form = form.refused(typed(form, second, 70, 65) | typed(form, first, 40, 85))
    assert form.text.count("You typed") == 1
    form = form.refused(typed(form, first, 385, 40))
    assert "Is this score right? You typed Fir 40 at Ash 385." in form.text
    form = form.refused(typed(form, second, 70, ""))
    assert "You typed" not in form.text
    form.save(typed(form, second, 70, 65))
    assert scores()[-2:] == [(385, 40), (70, 65)]


def test_a_refused_list_shows_each_games_stored_status_and_names_the_wrong_score(admin_client, schedule):
    form = Form(admin_client, LIST)
    page = form.refused(typed(form, schedule[0], 47, 690) | typed(form, schedule[1], 60, 50)).text
    assert "The away score is 690." in page
    assert page.count("Scheduled · Metro") == 2
