import datetime as dt
import itertools

import pytest
from django.db import connection

from rankings.formats.problems import BadFile, Question
from rankings.models.game import Game
from rankings.models.history import Changeset
from rankings.models.publication import StaleMark
from rankings.models.team import Membership
from rankings.scores.importing.export import games_csv, teams_csv
from rankings.scores.importing.plan import make_plan
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_league
from tests.scores.importing.files import HEADER, games, load, teams

RESULT = "2025-01-10,Ash,Elm,60,55"
LOG = "date,team,opponent,site,result"


def test_every_bad_row_is_listed_and_nothing_is_written(league):
    future = league.today() + dt.timedelta(days=2)
    with pytest.raises(BadFile) as refusal:
        load(league, HEADER, RESULT, "2025-01-11,Ash,ASH,3,4", "2025-01-12,Ash,Elm,x,4", f"{future},Ash,Elm,3,4")
    causes = dict(problem.split(": ", 1) for problem in refusal.value.problems)
    assert list(causes) == ["Line 3", "Line 4", "Line 5"]
    assert "itself" in causes["Line 3"]
    assert "future" in causes["Line 5"]
    assert not league.teams.exists()
    assert not league.seasons.exists()


def test_a_second_import_of_the_same_file_changes_nothing(league):
    rows = HEADER, RESULT, "2025-01-10,Elm,Ash,7,5", "2025-01-17,Elm,Fir,,"
    load(league, *rows, teams="team,division\nAsh,A\nElm,A")
    StaleMark.objects.all().delete()
    report = load(league, *rows, teams="team,division\nAsh,A\nElm,A")
    assert report["counts"] == {"new": 0, "changed": 0, "unchanged": 3, "skipped": 0}
    assert (Changeset.objects.count(), league.imports.count(), StaleMark.objects.count()) == (1, 1, 0)


def test_a_result_fills_in_its_scheduled_game_and_a_schedule_never_erases_it(league):
    load(league, HEADER, "2025-01-10,Ash,Elm,,")
    assert load(league, HEADER, RESULT)["counts"]["changed"] == 1
    report = load(league, "date,home,away,status", "2025-01-10,Elm,Ash,postponed")
    assert "never erases" in report["skipped"][0]["reason"]
    assert games(league, f"{HEADER},status") == [f"{RESULT},final"]


def test_a_column_that_a_file_lacks_resets_nothing(league):
    details = "neutral,overtimes,stage,time,in_standings"
    load(league, f"{HEADER},{details}", f"{RESULT},1,2,postseason,19:00,0")
    load(league, HEADER, "2025-01-10,Elm,Ash,56,60")
    assert games(league, f"{HEADER},{details}") == ["2025-01-10,Ash,Elm,60,56,1,2,postseason,19:00,0"]


def test_a_corrected_host_keeps_the_forfeit_with_the_team_that_gave_it(league):
    load(league, f"{HEADER},forfeited_by", "2025-01-10,Ash,Elm,2,0,Elm")
    load(league, HEADER, "2025-01-10,Elm,Ash,0,2")
    assert games(league, "home,status,forfeited_by") == ["Elm,forfeit,home"]


def test_row_order_never_changes_the_outcome(db):
    rows = [RESULT, "2025-01-10,elm,Ash,7,5", "2025-01-11,Elm,Fir,,"]
    outcomes = set()
    for number, order in enumerate(itertools.permutations(rows)):
        league = make_league(f"order-{number}")
        load(league, HEADER, *order)
        outcomes.add(games_csv(league) + teams_csv(league))
    assert len(outcomes) == 1


def test_two_meetings_with_different_scores_are_a_doubleheader_in_order_of_time(league):
    load(league, f"{HEADER},time", "2025-01-10,Ash,Elm,3,4,4pm", "2025-01-10,Ash,Elm,9,5,1pm")
    assert games(league, "game,home_score") == ["1,9", "2,3"]


def test_a_correction_finds_its_half_of_a_doubleheader_or_says_that_it_cannot(league):
    load(league, f"{HEADER},game", "2025-01-10,Ash,Elm,9,5,1", "2025-01-10,Ash,Elm,3,4,2")
    load(league, HEADER, "2025-01-10,Ash,Elm,3,4", "2025-01-10,Ash,Elm,9,6")
    assert games(league, "game,home_score,away_score") == ["1,9,6", "2,3,4"]
    with pytest.raises(BadFile, match=r"Line 2: .*game column"):
        load(league, HEADER, "2025-01-10,Ash,Elm,8,8")


@pytest.mark.parametrize(("answer", "count"), [("once", 1), ("both", 2)])
def test_identical_rows_are_queried(league, answer, count):
    rows = HEADER, RESULT, "2025-01-10,Elm,Ash,55,60"
    with pytest.raises(Question, match="Line 3 repeats line 2"):
        load(league, *rows)
    load(league, *rows, repeats=answer)
    assert len(games(league)) == count


def test_the_same_game_number_twice_is_refused(league):
    with pytest.raises(BadFile, match="Line 3: the same game twice"):
        load(league, f"{HEADER},game", f"{RESULT},1", "2025-01-10,Ash,Elm,61,55,1")


def test_a_fixture_and_its_result_at_the_same_hour_are_one_game(league):
    load(league, f"{HEADER},time", "2025-01-10,Elm,Ash,,,8pm", f"{RESULT},8pm")
    assert games(league) == [RESULT]


def test_a_game_logged_from_both_sides_is_one_game(league):
    both_sides = ["Ash,Elm,H,W 60-55", "Elm,Ash,A,L 55-60", "Elm,Ash,A,W 7-5", "Ash,Elm,H,L 5-7"]
    report = load(league, LOG, *(f"2025-01-10,{row}" for row in both_sides))
    assert sorted(games(league)) == ["2025-01-10,Ash,Elm,5,7", RESULT]
    assert report["counts"]["skipped"] == 2


def test_logs_that_disagree_on_the_score_are_refused_and_on_the_host_are_neutral(league):
    with pytest.raises(BadFile, match=r"Line 2: the score differs .* line 3"):
        load(league, LOG, "2025-01-10,Ash,Elm,H,W 60-55", "2025-01-10,Elm,Ash,A,L 56-60")
    report = load(league, LOG, "2025-01-10,Ash,Elm,H,W 60-55", "2025-01-10,Elm,Ash,H,L 55-60")
    assert games(league, "neutral") == ["1"]
    assert "disagree on the host" in report["warnings"][0]


def test_a_file_that_names_no_host_leaves_a_stored_games_site_alone(league):
    load(league, HEADER, "2025-01-10,Elm,Ash,,")
    load(league, "date,winner,loser,score", "2025-01-10,Ash,Elm,60-55", "2025-01-11,Ash,Fir,9-5")
    assert games(league, "home,home_score,neutral") == ["Elm,55,0", "Ash,9,1"]


def test_games_go_to_the_season_of_their_dates_and_widen_it(season):
    load(season.league, HEADER, RESULT, "2025-05-03,Ash,Elm,5,4", "2025-11-20,Ash,Elm,5,4", "2026-01-20,Ash,Elm,5,4")
    assert games(season.league, "season") == ["2025", "2025", "2026", "2026"]
    season.refresh_from_db()
    assert (str(season.start), str(season.end)) == ("2024-11-01", "2025-05-03")


@pytest.mark.parametrize(
    ("row", "cause"), [("2025,2015-01-10", "cannot be in the 2025 season"), ("2024,2025-01-12", "seasons overlap")]
)
def test_a_date_that_does_not_fit_its_season_names_its_line(league, row, cause):
    rows = [f"{start},Ash,Elm" for start in ("2024,2024-01-10", "2025,2025-01-10", "2025,2025-01-11", row)]
    with pytest.raises(BadFile, match=f"Line 5: .*{cause}"):
        load(league, "season,date,home,away", *rows)


def test_a_placeholder_date_and_a_team_playing_twice_are_flagged_not_refused(db):
    league = make_league(sport="football")
    ring = [f"2013-08-01,Team {n},Team {(n + 1) % 12},14,7" for n in range(12)]
    report = load(league, HEADER, *ring, "2013-09-06,Sarcoxie,Ash,7,3", "2013-09-06,Sarcoxie,Elm,7,3")
    assert "2013-08-01 looks like a placeholder date" in report["warnings"][0]
    assert "Sarcoxie" in report["warnings"][1]
    assert len(games(league)) == 14


@pytest.mark.parametrize(
    ("sport", "rows"),
    [
        (
            "basketball",
            [
                "2025,2025-01-10,'=Ash,'@Elm,2,0,1,0,postseason,2,19:30,final,,,,1,0",
                '2025,2025-01-11,#1 Stars,"Fir, the ""Big""",,,0,0,regular,1,00:00,forfeit,home,,,0,1',
                "2025,2025-01-12,TBA,'@Elm,,,0,0,exhibition,1,,postponed,,,,0,1",
                "2025,2025-01-13,'=Ash,'@Elm,4,4,0,3,regular,1,,final,,away,,0,1",
            ],
        ),
        ("volleyball", ["2025,2025-01-10,'=Ash,'@Elm,2,0,0,0,regular,1,,final,,,3,0,1"]),
    ],
)
def test_export_then_import_is_a_full_round_trip(db, sport, rows):
    first, second = make_league("first", sport), make_league("second", sport)
    header = games_csv(first).strip()
    listing = "season,team,conference,division,rated,starting_rating,known_as,school\n"
    listing += "2025,#1 Stars,East,A,1,1050.25,Old Stars,Star High\n2025,TBA,,,0,,,\n2026,TBA,West,B,1,,,"
    load(first, header, *rows, teams=listing)
    assert games_csv(first).splitlines()[1:] == rows
    assert first.teams.filter(name__in=["=Ash", "@Elm"]).count() == 2
    load(second, games_csv(first), teams=teams_csv(first))
    assert (games_csv(second), teams_csv(second)) == (games_csv(first), teams_csv(first))
    assert "#1 Stars,1050.25,Old Stars,Star High" in teams(second, "team,starting_rating,known_as,school")


def test_a_later_file_with_the_evening_game_does_not_overwrite_the_afternoons(league):
    load(league, f"{HEADER},time", "2025-01-10,Ash,Elm,9,5,1pm")
    load(league, f"{HEADER},time", "2025-01-10,Ash,Elm,3,4,6pm")
    assert games(league, "game,home_score") == ["1,9", "2,3"]


@pytest.mark.parametrize("host", ["Ash", "Yew"])
def test_a_doubleheaders_order_does_not_depend_on_the_teams_names(league, host):
    load(league, HEADER, f"2025-01-10,{host},Birch,9,1", f"2025-01-10,{host},Birch,2,8")
    assert games(league, "game,home_score") == ["1,2", "2,9"]


def test_a_scorekeeper_cannot_start_a_season(league):
    load(league, HEADER, "2025-01-10,Ash,Elm,60,55")
    with pytest.raises(BadFile, match="Line 2: 2019-01-11 would start a new season"):
        load(league, HEADER, "2019-01-11,Ash,Elm,60,55", games_only=True)
    assert load(league, HEADER, "2025-01-11,Ash,Elm,70,55", games_only=True)["counts"]["new"] == 1


def test_a_result_under_a_new_date_is_queried_only_if_the_file_repeats_the_season(league):
    others = "2025-01-11,Ash,Fir,7,5", "2025-01-12,Elm,Fir,9,5"
    load(league, HEADER, "2025-01-10,Ash,Elm,60,55", *others)
    assert "game of 2025-01-10" in load(league, HEADER, "2025-01-20,Ash,Elm,60,55", *others)["warnings"][0]
    assert load(league, HEADER, "2025-02-11,Ash,Fir,7,5")["warnings"] == []


def test_an_earlier_season_can_follow_the_autumn_of_a_later_one(league):
    load(league, HEADER, "2024-12-10,Ash,Elm,60,55")
    load(league, HEADER, "2023-12-10,Ash,Elm,61,55", "2024-01-20,Ash,Elm,62,55")
    assert games(league, "season") == ["2023", "2023", "2024"]


def save_a_score_during_planning(monkeypatch, save):
    """Returns a list of whether each plan was made in a transaction of the import's own."""
    depth, locked = len(connection.savepoint_ids), []

    def plan_and_be_overtaken(league, files):
        locked.append(len(connection.savepoint_ids) > depth)
        plan = make_plan(league, files)
        if len(locked) == 1:
            save()
        return plan

    monkeypatch.setattr("rankings.scores.importing.apply.make_plan", plan_and_be_overtaken)
    return locked


@pytest.mark.parametrize(
    ("meanwhile", "locked", "after"),
    [
        ((12, "Elm", "Fir"), [False], ["2025-01-11,Ash,Fir,7,5", "2025-01-12,Elm,Fir,70,60"]),
        ((11, "Ash", "Fir"), [False, True], ["2025-01-11,Ash,Fir,7,5"]),
    ],
    ids=["another game", "the same game"],
)
def test_an_import_plans_without_the_lock_and_again_if_overtaken(season, monkeypatch, meanwhile, locked, after):
    league = season.league
    load(league, HEADER, RESULT, "2025-01-20,Elm,Fir,,")
    ids, (day, home, away) = dict(league.teams.values_list("name", "pk")), meanwhile
    game = Game(date=dt.date(2025, 1, day), home_id=ids[home], away_id=ids[away], home_score=70, away_score=60)
    plans = save_a_score_during_planning(monkeypatch, lambda: save_games(league, [game], AUTHOR))
    load(league, HEADER, "2025-01-11,Ash,Fir,7,5")
    assert (plans, games(league)[1:-1]) == (locked, after)


def test_an_import_does_not_overwrite_a_division_that_was_set_while_it_planned(league, monkeypatch):
    load(league, HEADER, RESULT)
    save_a_score_during_planning(monkeypatch, lambda: Membership.objects.update(division="AA"))
    load(league, "team,conference", "Ash,North", "Elm,South")
    assert teams(league, "conference,division") == ["North,AA", "South,AA"]
