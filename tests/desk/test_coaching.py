import datetime as dt

import pytest

from rankings.config.celery import app
from rankings.models.game import Game
from rankings.models.history import Changeset
from rankings.models.inbox import Report
from rankings.models.people import Coach
from rankings.scores import reports
from rankings.scores.write import save_games
from tests.builders import AUTHOR, OPENING_DAY, make_game, make_live_season
from tests.desk.people import coach, form_with, scorekeeper

INBOX = "/desk/metro/inbox/"


@pytest.fixture
def game(season):
    return make_game(season.league, "Ash", "Birch")


@pytest.fixture
def ann(game):
    return coach("ann", game.home)


@pytest.fixture
def bob(game):
    return coach("bob", game.away)


@pytest.fixture
def keeper(league):
    return scorekeeper(league)


def report(client, team, game, ours="", theirs="", **more):
    url = f"/desk/metro/teams/{team}/report/{f'{game.pk}/' if game else ''}"
    return client.post(url, {"ours": ours, "theirs": theirs, **more}, follow=True)


def published():
    return list(Game.objects.filter(status="final").values_list("home__name", "home_score", "away_score"))


def set_score(game, home, away):
    game.home_score, game.away_score = home, away
    save_games(game.season.league, [game], AUTHOR)


def test_a_report_waits_until_the_other_coach_says_the_same(game, ann, bob):
    report(ann, "ash", game, 61, 48)
    assert published() == []
    assert "is published" in report(bob, "birch", game, 48, 61).text
    assert published() == [("Ash", 61, 48)]
    assert Changeset.objects.values_list("source", "username", "note").last() == ("report", "bob", "Agreed with ann")


def test_the_other_coach_agrees_with_one_tap_to_a_forfeit(game, ann, bob):
    report(bob, "birch", game, ending="home_forfeit")  # "We forfeited"
    form_with(ann.get("/desk/metro/teams/ash/"), "That is right").send()
    assert Game.objects.values_list("status", "forfeited_by").get() == ("forfeit", "away")


def test_agreeing_with_a_report_that_has_since_been_changed_publishes_nothing(game, ann, bob):
    report(ann, "ash", game, 61, 48)
    seen = form_with(bob.get("/desk/metro/teams/birch/"), "That is right")
    report(ann, "ash", game, 99, 48)
    assert "has been changed" in seen.send().text
    assert published() == []


def test_a_disagreement_goes_to_the_inbox_where_one_account_is_approved(game, ann, bob, keeper):
    report(ann, "ash", game, 61, 48)
    report(bob, "birch", game, 50, 61)
    assert published() == []
    page = form_with(keeper.get(INBOX), "The coaches disagree").send("Approve Birch’s report")
    assert published() == [("Ash", 61, 50)]
    assert "Nothing to check" in page.text
    assert "Declined" in ann.get("/desk/metro/teams/ash/").text


def test_one_person_coaching_both_teams_cannot_agree_with_themself(game):
    both = coach("both", game.home, game.away)
    report(both, "ash", game, 61, 48)
    report(both, "birch", game, 48, 61)
    assert (published(), Report.objects.count()) == ([], 2)


def test_two_coaches_of_one_team_are_not_an_agreement(game, ann):
    report(ann, "ash", game, 61, 48)
    report(coach("assistant", game.home), "ash", game, 61, 48)
    assert published() == []


def test_the_report_of_a_withdrawn_coach_no_longer_counts(game, ann, bob):
    report(ann, "ash", game, 61, 48)
    Coach.objects.filter(user=ann.user).delete()
    report(bob, "birch", game, 48, 61)
    assert published() == []


def test_a_declined_report_cannot_be_agreed_with(game, ann, bob, keeper):
    report(ann, "ash", game, 61, 48)
    form_with(keeper.get(INBOX), "ann, for Ash").send("Decline")
    report(bob, "birch", game, 48, 61)
    assert published() == []


def test_even_two_coaches_need_approval_to_replace_a_result(game, ann, bob, keeper):
    set_score(game, 60, 48)
    report(ann, "ash", game, 61, 48)
    assert "an admin will decide" in report(bob, "birch", game, 48, 61).text
    assert published() == [("Ash", 60, 48)]
    form_with(keeper.get(INBOX), "replaces what is published: Birch 48 at Ash 60").send("Approve Ash’s report")
    assert (published(), Report.objects.count()) == ([("Ash", 61, 48)], 0)


def test_approval_from_a_stale_page_does_not_overwrite_a_newer_result(game, ann, keeper):
    report(ann, "ash", game, 61, 48)
    seen = form_with(keeper.get(INBOX), "ann, for Ash")
    set_score(game, 60, 48)
    assert "Nothing was done" in seen.send("Approve").text
    assert published() == [("Ash", 60, 48)]


def test_a_report_that_the_desk_has_since_matched_needs_no_attention(game, ann, keeper):
    report(ann, "ash", game, 61, 48)
    set_score(game, 61, 48)
    assert "Nothing to check" in keeper.get(INBOX).text


def test_reports_that_the_desk_has_matched_use_up_no_limit_and_are_cleared_away(league, game, ann, monkeypatch):
    monkeypatch.setattr(reports, "MOST_WAITING", 2)
    differing, unplayed, refused = (make_game(league, "Ash", name) for name in ("Cedar", "Elm", "Fir"))
    report(ann, "ash", game, 61, 48), report(ann, "ash", differing, 61, 48)
    set_score(game, 61, 48), set_score(differing, 60, 48)
    report(ann, "ash", unplayed, 61, 48)
    assert "2 of your reports are waiting" in report(ann, "ash", refused, 61, 48).text
    app.tasks[app.conf.beat_schedule["reports"]["task"]]()
    assert {each.game for each in Report.objects.all()} == {differing, unplayed}


def test_a_report_still_waits_when_its_game_changes_sides_or_is_not_on_the_schedule(game, ann, keeper):
    report(ann, "ash", game, 61, 48)
    report(ann, "ash", None, 30, 20, opponent=game.away_id, site="home", date="2024-12-01", number=1)
    game.home, game.away = game.away, game.home
    save_games(game.season.league, [game], AUTHOR)
    page = keeper.get(INBOX).text
    assert "reports Ash 61 at Birch 48" in page
    assert "reports Birch 20 at Ash 30" in page


@pytest.mark.parametrize(
    ("sites", "count"), [(("home", "away"), 1), (("neutral", "neutral"), 1), (("home", "home"), 0)]
)
def test_an_unscheduled_game_is_made_when_both_coaches_report_it_alike(game, ann, bob, sites, count):
    day = {"date": "2024-12-01", "number": 1}
    report(ann, "ash", None, 61, 48, opponent=game.away_id, site=sites[0], **day)
    assert "Ash 61" in bob.get("/desk/metro/teams/birch/").text
    report(bob, "birch", None, 48, 61, opponent=game.home_id, site=sites[1], **day)
    assert len(published()) == count
    assert set(published()) <= {("Ash", 61, 48), ("Birch", 48, 61)}


def test_a_scheduled_game_reported_as_unlisted_is_not_doubled(game, ann, bob):
    report(ann, "ash", game, 61, 48)
    report(bob, "birch", None, 48, 61, opponent=game.home_id, site="home", date=OPENING_DAY, number=1)
    assert (published(), Game.objects.count()) == ([("Ash", 61, 48)], 1)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"ours": 61}, "Enter both scores"),
        ({"ours": 61, "theirs": 48, "ending": "home_shootout"}, "ended level"),
        ({"ending": "home_forfeit", "overtimes": 1}, "before marking overtime"),
    ],
)
def test_an_impossible_report_is_refused_with_its_reason(game, ann, typed, reason):
    assert reason in report(ann, "ash", game, **typed).text
    assert not Report.objects.exists()


def test_a_game_to_come_can_only_be_called_off(league):
    make_live_season(league)
    game = make_game(league, "Ash", "Birch", date=league.today() + dt.timedelta(3))
    form = form_with(coach("ann", game.home).get(f"/desk/metro/teams/ash/report/{game.pk}/"), "The game is")
    assert "ours" not in form.fields
    form.send(ending="cancelled")
    assert Report.objects.get().ending == "cancelled"
