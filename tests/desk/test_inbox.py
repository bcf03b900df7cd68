import datetime as dt

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rankings.models.game import Game
from rankings.models.imports import Feed, HeldChange
from rankings.models.inbox import FanNote
from rankings.models.team import Membership
from rankings.scores import fan_notes
from rankings.scores.entry import Entry
from rankings.scores.reports import submit
from rankings.scores.states import state_of
from rankings.scores.write import save_games
from tests.builders import (
    AUTHOR,
    OPENING_DAY,
    by_name,
    make_game,
    make_league,
    make_live_season,
    make_season,
    make_team,
    new_game,
    play_round_robin,
    rated,
)
from tests.desk.people import form_with, scorekeeper, signed_in

INBOX = "/desk/metro/inbox/"


def day(number):
    return OPENING_DAY + dt.timedelta(days=number)


@pytest.fixture
def admin(db):
    return signed_in("boss", is_staff=True, is_superuser=True)


def found(client, url=INBOX):
    return {section["kind"].key: section["page"].paginator.count for section in client.get(url).context["sections"]}


def test_a_clean_season_has_nothing_to_check(admin, season):
    play_round_robin(season)
    rated(season)
    assert found(admin) == {}


def test_a_score_is_overdue_from_the_day_after_and_can_be_cancelled_in_one_click(admin, league):
    make_live_season(league)
    make_game(league, "Cedar", "Elm", date=league.today())
    late = make_game(league, "Ash", "Birch", date=league.today() - dt.timedelta(days=1))
    assert found(admin) == {"overdue": 1}
    form_with(admin.get(INBOX), "Birch at Ash").send("Cancelled")
    assert (Game.objects.get(pk=late.pk).status, found(admin)) == ("cancelled", {})


@pytest.mark.parametrize(
    ("sport", "second", "days_later", "is_duplicate"),
    [
        ("basketball", ("Ash", "Birch", 5, 3), 1, True),
        ("basketball", ("Birch", "Ash", 3, 5), 1, True),
        ("soccer", ("Birch", "Ash", 5, 3), 0, True),
        ("basketball", ("Ash", "Birch", 5, 3), 2, False),
        ("basketball", ("Ash", "Birch", 5, 4), 1, False),
        ("baseball", ("Ash", "Birch", 5, 3), 1, False),
        ("baseball", ("Birch", "Ash", 3, 5), 1, True),
        ("softball", ("Birch", "Ash", 5, 3), 0, False),
    ],
)
def test_the_same_score_again_is_a_duplicate_but_a_series_is_not(admin, sport, second, days_later, is_duplicate):
    league = make_season(make_league(sport=sport)).league
    make_game(league, "Ash", "Birch", 5, 3)
    make_game(league, *second, day(days_later), number=1 if days_later else 2)
    assert ("duplicate" in found(admin)) == is_duplicate


def test_either_copy_of_a_duplicate_can_be_deleted(admin, league, season):
    first, _ = (make_game(league, "Ash", "Birch", 61, 48, day(number)) for number in (0, 1))
    form_with(admin.get(INBOX), "Birch and Ash").send("Delete the second")
    assert list(Game.objects.all()) == [first]


def test_a_reversed_score_is_found_and_swapped_once_however_often_it_is_clicked(admin, season):
    play_round_robin(season)
    game = make_game(season.league, "Ash", "Fir", 50, 80, day(60))
    rated(season)
    item = form_with(admin.get(INBOX), "Fir 80 at Ash 50")
    item.send("Swap the scores"), item.send("Swap the scores")
    assert (Game.objects.get(pk=game.pk).home_score, found(admin)) == (80, {})


@pytest.mark.parametrize(("sport", "expected"), [("football", {"twice": 1}), ("softball", {})])
def test_playing_twice_in_a_day_is_queried_only_where_it_is_unusual(admin, sport, expected):
    league = make_season(make_league(sport=sport)).league
    make_game(league, "Ash", "Birch", 21, 7), make_game(league, "Cedar", "Ash", 14, 3)
    assert found(admin) == expected


def test_two_schools_under_one_name_are_still_flagged_a_season_later(admin, league, season):
    for number in range(0, 28, 7):
        make_game(league, "Ash", "Birch", 21, 7, day(number)), make_game(league, "Cedar", "Ash", 14, 3, day(number))
    make_season(league, 2026)
    assert "Ash played more than once on 4 days in 2024–25" in admin.get(INBOX).text


def test_a_misspelt_team_links_to_its_merge(admin, season):
    play_round_robin(season)
    game = make_game(season.league, "Dogwod", "Ash", 50, 60, day(60))
    right = season.league.teams.get(name="Dogwood")
    assert f"/desk/metro/merge/?keep={right.pk}&amp;drop={game.home_id}" in admin.get(INBOX).text


@pytest.mark.parametrize("games", [[("St. Mary", "Saint Mary")], [("St. Mary", "Ash"), ("Saint Mary", "Birch")]])
def test_alike_names_that_met_or_played_apart_on_one_day_are_two_teams(admin, league, season, games):
    for teams in games:
        make_game(league, *teams, 50, 40)
    assert found(admin) == {}


@pytest.mark.parametrize(("button", "is_rated"), [("Rate this team", True), ("It is an outside opponent", False)])
def test_a_team_that_was_not_on_the_list_is_rated_or_left_outside(admin, league, button, is_rated):
    make_team(make_season(league, has_team_list=True), "Ash")
    game = make_game(league, "Ash", "Yew", 61, 48)
    form_with(admin.get(INBOX), "Yew has 1 game").send(button)
    assert Membership.objects.values_list("rated", "needs_review").get(team=game.away) == (is_rated, False)


def test_a_scorekeeper_cannot_rate_a_team(league):
    make_team(make_season(league, has_team_list=True), "Ash")
    game = make_game(league, "Ash", "Yew", 61, 48)
    form_with(scorekeeper(league).get(INBOX), "Yew has 1 game").send(fix="rate")
    assert not Membership.objects.get(team=game.away).rated


def test_a_failed_feed_and_its_held_changes_are_listed(admin, league, season):
    game = make_game(league, "Ash", "Birch", 61, 48)
    feed = Feed.objects.create(league=league, url="https://example.org/scores.csv", failure="It answered 404.")
    HeldChange.objects.create(feed=feed, game=game, before=state_of(game), after=state_of(game) | {"home_score": 16})
    page = admin.get(INBOX)
    assert "It answered 404." in page.text
    form_with(page, "Birch 48 at Ash 16").send("Dismiss")
    assert HeldChange.objects.get().dismissed


def test_a_dismissal_lasts_until_it_is_taken_back(admin, league, season):
    make_game(league, "Ash", "Birch")
    page = form_with(admin.get(INBOX), "Birch at Ash").send("Dismiss")
    assert found(admin) == {}
    form_with(page, "Bring back").send(restore="")
    assert found(admin) == {"overdue": 1}


def test_a_long_list_is_capped_and_paged(admin, league, season):
    save_games(league, [new_game(league, "Ash", "Birch", date=day(number)) for number in range(45)], AUTHOR)
    pages = [admin.get(INBOX + query).text for query in ("", "?kind=overdue", "?kind=overdue&page=2")]
    assert [page.count("Enter the score") for page in pages] == [5, 40, 5]
    assert admin.get(INBOX + "?kind=nonsense").status_code == 404


def send_note(game, address="192.0.2.1", **typed):
    return Client(REMOTE_ADDR=address).post(f"/metro/games/{game.pk}/report/", typed or {"text": "Wrong"})


def test_a_fans_note_stays_text_and_its_score_is_one_click_away(admin, league, season):
    game = make_game(league, "Ash", "Birch", 61, 48)
    send_note(game, home_score=61, away_score=58, text="<b>I was there</b>")
    assert Game.objects.get().away_score == 48
    form_with(admin.get(INBOX), "<b>I was there</b>").send("Use their score")
    assert (Game.objects.get().away_score, found(admin)) == (58, {})


def test_the_note_page_is_never_cached_and_wants_something_said(client, league, season):
    game = make_game(league, "Ash", "Birch", 61, 48)
    assert "no-store" in client.get(f"/metro/games/{game.pk}/report/")["Cache-Control"]
    for typed in ({"text": " "}, {"home_score": 3}, {"text": "x" * 501}, {"text": "\0"}):
        assert "errorlist" in send_note(game, **typed).text
    assert not FanNote.objects.exists()


def test_notes_are_limited_for_each_address_and_for_the_league(league, season, monkeypatch):
    monkeypatch.setattr(fan_notes, "MOST_FOR_ONE_LEAGUE", 11)
    game = make_game(league, "Ash", "Birch", 61, 48)
    assert [send_note(game).status_code for _ in range(11)] == [302] * 10 + [429]
    assert [send_note(game, f"192.0.2.{host}").status_code for host in (2, 3)] == [302, 429]
    assert "192.0.2" not in str(list(FanNote.objects.values()))


def test_reports_of_unscheduled_games_take_no_query_each(admin, league, season):
    def queries_after_reports_on(days):
        for number in days:
            game = new_game(league, "Ash", "Birch", date=day(number))
            submit(game.home, admin.user, game, Entry(61, 48))
        with CaptureQueriesContext(connection) as captured:
            assert found(admin) == {"report": days.stop}
        return len(captured)

    assert queries_after_reports_on(range(5)) >= queries_after_reports_on(range(5, 12))


def test_a_swap_so_large_that_it_turns_the_ratings_round_is_still_found(admin, season):
    for number, (home, away) in enumerate([("Ash", "Elm"), ("Elm", "Fir"), ("Ash", "Fir")]):
        make_game(season.league, home, away, 70, 50, day(7 * number))
    make_game(season.league, "Ash", "Fir", 20, 130, day(30))
    ranking = rated(season)
    power = by_name(ranking, ranking.values("power"))
    assert power["Fir"] > power["Ash"] + ranking.table.figures["power_home"]
    assert "Fir 130 at Ash 20" in admin.get(INBOX, {"kind": "reversed"}).text


@pytest.mark.parametrize(("score", "warned"), [((50, 80), True), ((80, 50), False)])
def test_a_coachs_report_that_looks_swapped_says_so_before_it_is_approved(admin, season, score, warned):
    play_round_robin(season)
    game = make_game(season.league, "Ash", "Fir", date=day(60))
    rated(season)
    submit(game.home, User.objects.create(username="ann"), game, Entry(*score))
    assert ("The scores may be swapped. The ratings expected Ash" in admin.get(INBOX).text) == warned
