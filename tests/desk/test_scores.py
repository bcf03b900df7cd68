"""The score desk through its plain forms, as it works without JavaScript."""

import datetime as dt
import re

import pytest

from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.scores.write import save_games
from tests.builders import AUTHOR, OPENING_DAY, make_game, make_team, new_game, play_round_robin, rated
from tests.desk.people import PASSWORD, form_with, scorekeeper, staff
from tests.web.reading import queries

DESK = f"/desk/metro/scores/?date={OPENING_DAY}"


@pytest.fixture
def keeper(season):
    return scorekeeper(season.league)


@pytest.fixture
def game(season):
    return make_game(season.league, "Ash", "Birch")


def line(client, url=DESK):
    return form_with(client.get(url), "Save")


def adder(client):
    return form_with(client.get(DESK), "Add game")


def facts(*names):
    return list(Game.objects.order_by("pk").values_list(*names))


def test_a_score_is_saved_under_its_authors_name(keeper, game):
    line(keeper).send(away_score="48", home_score=" 61 ")
    assert facts("home__name", "home_score", "away_score", "status") == [("Ash", 61, 48, "final")]
    assert GameChange.objects.latest("pk").changeset.username == "keeper"


@pytest.mark.parametrize(
    ("away", "home", "button", "expected"),
    [
        ("70", "72ot", None, {"home_score": 72, "overtimes": 1}),
        ("70 2 OT", "72", None, {"away_score": 70, "overtimes": 2}),
        ("70", "72", "Overtime", {"status": "final", "overtimes": 1}),
        ("50so", "50", None, {"shootout_winner": "away"}),
        ("", "f", None, {"status": "forfeit", "forfeited_by": "home"}),
        ("", "", "Birch forfeits", {"status": "forfeit", "forfeited_by": "away"}),
        ("p", "", None, {"status": "postponed"}),
        ("3", "", "Postponed", {"status": "postponed", "away_score": None}),
        ("", "", "Cancelled", {"status": "cancelled"}),
        ("0", "2 r", None, {"home_score": 2, "really_played": True}),
    ],
)
def test_each_way_for_a_game_to_end_is_one_action(keeper, game, away, home, button, expected):
    line(keeper).send(button, away_score=away, home_score=home)
    assert Game.objects.values(*expected).get() == expected


def test_two_nil_reads_as_a_forfeit_until_it_is_marked_as_played(keeper, game):
    page = line(keeper).send(away_score="0", home_score="2")
    page = form_with(page, "Forfeit by Birch").send("Really played")
    assert "Forfeit by" not in page.text
    line(keeper).send()
    assert facts("really_played") == [(True,)]


def test_a_corrected_score_keeps_its_overtime_and_clearing_takes_everything_back(keeper, game):
    line(keeper).send(away_score="70", home_score="72 ot")
    line(keeper).send(home_score="73")
    assert facts("home_score", "overtimes") == [(73, 1)]
    line(keeper).send("Clear")
    assert facts("status", "home_score", "overtimes") == [("scheduled", None, 0)]


@pytest.mark.parametrize(
    ("away", "home", "reason"),
    [
        ("48", "", "home score is missing"),
        ("-3", "5", "is not a score"),
        ("5o", "44", "is not a score"),
        ("²", "5", "is not a score"),
        ("4861", "5", "cannot be above"),
        ("f", "f", "say different things"),
        ("ot", "", "Enter the score before"),
        ("3so", "5", "ended level"),
    ],
)
def test_a_refused_score_says_why_and_keeps_what_was_typed(keeper, game, away, home, reason):
    again = form_with(line(keeper).send(away_score=away, home_score=home), reason)
    assert (again.fields["away_score"], again.fields["home_score"]) == (away, home)
    assert facts("status") == [("scheduled",)]


@pytest.mark.parametrize("field", ["game", "version", "sides", "action", "answer", "newer_version", "home_score"])
@pytest.mark.parametrize("value", ["", "\0", "9" * 30])
def test_no_form_value_is_a_server_error(keeper, game, field, value):
    assert line(keeper).send(**{"away_score": "1", "home_score": "5", field: value}).status_code in (200, 400)


@pytest.mark.parametrize(("answer", "kept"), [("Keep theirs", 61), ("Replace with mine", 66)])
def test_two_people_on_one_game_get_a_conflict_and_a_choice(keeper, game, answer, kept):
    mine, theirs = line(keeper), line(scorekeeper(game.season.league, "other"))
    theirs.send(away_score="48", home_score="61")
    question = form_with(mine.send(away_score="48", home_score="66"), "other changed this game")
    assert "Birch 48 at Ash 61" in question.text
    assert facts("home_score") == [(61,)]
    question.send(answer)
    assert facts("home_score") == [(kept,)]


def test_a_save_that_is_sent_twice_is_saved_once_without_a_conflict(keeper, game):
    form = line(keeper)
    form.send("Overtime", away_score="70", home_score="72")
    assert "Not saved" not in form.send("Overtime", away_score="70", home_score="72").text
    assert facts("overtimes", "version") == [(1, 2)]


def test_a_score_is_not_given_to_the_wrong_team_after_the_sides_are_changed(keeper, game):
    form = line(keeper)
    game.home_id, game.away_id = game.away_id, game.home_id
    save_games(game.season.league, [game], AUTHOR)
    assert "teams or sides" in form.send(away_score="48", home_score="61").text
    assert facts("status") == [("scheduled",)]


@pytest.mark.parametrize(("answer", "score"), [("Yes, swap and save", (90, 40)), ("No, save as typed", (40, 90))])
def test_a_wildly_unlikely_result_asks_whether_the_scores_are_swapped(keeper, season, answer, score):
    play_round_robin(season)
    game = make_game(season.league, "Ash", "Fir", date=dt.date(2025, 2, 1))
    rated(season)
    page = line(keeper, f"/desk/metro/scores/?date={game.date}").send("Overtime", home_score="40", away_score="90")
    assert Game.objects.get(pk=game.pk).status == "scheduled"
    form_with(page, "Are the scores swapped?").send(answer)
    assert facts("home_score", "away_score", "overtimes")[-1] == (*score, 1)


def test_a_key_struck_twice_is_queried_even_when_the_favourite_wins(keeper, season):
    play_round_robin(season)
    game = make_game(season.league, "Ash", "Fir", date=dt.date(2025, 2, 1))
    rated(season)
    page = line(keeper, f"/desk/metro/scores/?date={game.date}").send(home_score="177", away_score="50")
    assert facts("home_score")[-1] == (None,)
    form_with(page, "Is this score right?").send("Save as typed")
    assert facts("home_score")[-1] == (177,)


def test_a_close_upset_is_saved_without_a_question(keeper, season):
    play_round_robin(season)
    game = make_game(season.league, "Cedar", "Dogwood", date=dt.date(2025, 2, 1))
    rated(season)
    line(keeper, f"/desk/metro/scores/?date={game.date}").send(home_score="55", away_score="58")
    assert facts("home_score")[-1] == (55,)


def test_typing_survives_an_expired_session(keeper, game):
    form = line(keeper)
    keeper.logout()
    sign_in = form_with(form.send(away_score="48", home_score="61"), "Sign in")
    form_with(sign_in.send(username="keeper", password=PASSWORD), "You were signed out").send()
    assert facts("home_score", "away_score") == [(61, 48)]


def test_a_game_is_added_once_by_any_spelling_of_its_teams(keeper, season):
    make_team(season, "Ash"), make_team(season, "Birch Hill")
    for _ in range(2):
        adder(keeper).send(away="birchhill", away_score="48", home="ASH", home_score="61")
    assert facts("home__name", "home_score", "away__name", "away_score") == [("Ash", 61, "Birch Hill", 48)]


def test_an_unknown_name_is_queried_before_it_becomes_a_team(keeper, season):
    make_team(season, "Dogwood")
    page = adder(keeper).send(away="Dogwod", away_score="48", home="Yew", home_score="61")
    page = form_with(page, "No team is called “Dogwod”").send("Use Dogwood")
    assert season.league.teams.count() == 1
    form_with(page, "No team is called “Yew”").send("Add it as a new team")
    assert facts("home__name", "away__name") == [("Yew", "Dogwood")]


def test_adding_a_scheduled_game_the_other_way_round_fills_in_that_game(keeper, game):
    adder(keeper).send(away="Ash", away_score="61", home="Birch", home_score="48")
    assert facts("home__name", "home_score", "away_score") == [("Ash", 61, 48)]


def test_a_second_result_for_the_same_teams_must_be_confirmed_as_game_two(keeper, season):
    make_game(season.league, "Ash", "Birch", 61, 48)
    page = adder(keeper).send(away="Birch", away_score="50", home="Ash", home_score="40")
    assert facts("number") == [(1,)]
    for _ in range(2):
        form_with(page, "already have a result").send("They played again: add game 2")
    assert facts("number", "home_score") == [(1, 61), (2, 40)]


def edit(client, game, button=None, **changes):
    form = form_with(client.get(f"/desk/metro/scores/{game.pk}/"), "Save")
    return form.send(button, **{"home": game.home_id, "away": game.away_id, "stage": "regular"} | changes)


def test_a_postponed_game_goes_back_on_the_schedule_with_its_new_date(keeper, game):
    line(keeper).send("Postponed")
    edit(keeper, game, date="2024-11-20")
    assert facts("status", "date") == [("scheduled", dt.date(2024, 11, 20))]


def test_a_team_that_changes_sides_takes_its_score_along(keeper, season):
    game = make_game(season.league, "Ash", "Birch", 61, 48)
    edit(keeper, game, home=game.away_id, away=game.home_id)
    assert facts("home__name", "home_score") == [("Birch", 48)]


def test_an_edit_from_a_stale_page_is_a_conflict(keeper, game):
    line(keeper).send(away_score="48", home_score="61")
    assert "Someone else changed" in edit(keeper, game, "Delete this game", version=1).text
    assert Game.objects.exists()


def test_staff_delete_a_game_only_with_that_permission(keeper, game):
    assert edit(staff("add_game", "change_game"), game, delete="").status_code == 403
    edit(keeper, game, "Delete this game")
    assert not Game.objects.exists()


def test_a_day_outside_every_season_points_to_the_last_games(keeper, game):
    page = keeper.get("/desk/metro/scores/?date=2025-08-01").text
    assert "No season includes this day" in page
    assert f"?date={OPENING_DAY}" in page


def test_a_full_friday_takes_no_more_queries_than_one_game(keeper, game):
    league, few = game.season.league, queries(keeper, DESK)
    save_games(league, [new_game(league, f"Home {n}", f"Away {n}") for n in range(40)], AUTHOR)
    assert queries(keeper, DESK) <= few


def test_the_same_result_added_again_is_queried_and_can_be_a_second_game(keeper, game):
    for _ in range(2):
        page = adder(keeper).send(away="Birch", away_score="48", home="Ash", home_score="61")
    assert facts("number") == [(1,)]
    form_with(page, "Already entered").send("They played again: add game 2")
    assert facts("number", "home_score") == [(1, 61), (2, 61)]


@pytest.mark.parametrize(("sport", "order"), [("soccer", ["home", "away"]), ("football", ["away", "home"])])
def test_the_boxes_are_in_the_order_that_the_sport_says_a_score(keeper, league, game, sport, order):
    league.sport = sport
    league.save()
    assert re.findall(r'name="(\w+)_score"', keeper.get(DESK).text) == order * 2  # the game, then "Add a game"
