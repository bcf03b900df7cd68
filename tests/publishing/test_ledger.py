import datetime as dt
from functools import partial

import numpy as np
import pytest
from django.utils import timezone

from rankings.config.celery import app
from rankings.models.game import Game, Status
from rankings.models.ledger import LedgerEntry
from rankings.models.team import Team
from rankings.publishing.backtest import replayed
from rankings.publishing.forecasts import forecast_games
from rankings.publishing.ledger import frozen_forecast, published_forecasts
from rankings.publishing.ledger_writing import write_ledger
from rankings.publishing.marks import Job
from rankings.publishing.publish import publish
from rankings.scores.merge import merge_teams
from rankings.scores.revert import revert
from rankings.scores.staleness import mark_stale
from rankings.scores.write import save_games
from rankings.tasks import write_ledgers
from tests.builders import AUTHOR, make_game, rated
from tests.ledger_story import GAME_DAY, Story

DAY = dt.timedelta(days=1)


@pytest.fixture
def story(season, monkeypatch):
    return Story(season, monkeypatch)


def stored():
    return list(LedgerEntry.objects.order_by("pk").values())


def test_a_forecast_follows_the_ratings_until_the_start(story):
    first = LedgerEntry.objects.get().margin
    make_game(story.league, "Fir", "Ash", 99, 20, story.league.today())
    rated(story.season)
    shown = forecast_games(story.league, [story.game])[story.game.pk]
    story.go_to(GAME_DAY, "18:59")
    assert story.frozen() is None
    story.go_to(GAME_DAY, "19:00")
    assert story.frozen().forecast == shown
    assert shown.margin < first


def test_a_run_that_another_score_overtook_leaves_the_ledger_to_the_next(story, monkeypatch):
    first, settle = LedgerEntry.objects.get().margin, Job.settle
    make_game(story.league, "Fir", "Ash", 99, 20, story.league.today())
    with monkeypatch.context() as during_the_run:
        overtake = partial(make_game, story.league, "Fir", "Elm", 99, 20, story.league.today())
        during_the_run.setattr(Job, "settle", lambda job: overtake() and settle(job))
        publish(story.league.pk)
    assert LedgerEntry.objects.get().margin == first
    publish(story.league.pk)
    assert LedgerEntry.objects.get().margin == forecast_games(story.league, [story.game])[story.game.pk].margin < first


def test_a_game_with_no_time_freezes_at_the_leagues_midnight(story):
    story.edit(time=None)
    assert LedgerEntry.objects.get().frozen_at == dt.datetime(2025, 1, 10, 6, tzinfo=dt.UTC)


def test_no_correction_rerun_or_move_changes_a_frozen_forecast(story):
    story.play()
    before, said = stored(), story.frozen()
    story.edit(Game.objects.earliest("date"), home_score=150)
    mark_stale(story.league.pk)
    for change in ({"away_score": 90}, {"date": GAME_DAY - 2 * DAY}, {"neutral": True, "time": None}):
        story.edit(**change)
        write_ledgers()
        assert (stored(), story.frozen()) == (before, said)


def test_a_forecast_written_after_the_games_real_date_stays_on_record_but_is_not_scored(story, client):
    story.play()
    before = stored()
    story.edit(date=GAME_DAY - 9 * DAY)
    assert (stored(), story.frozen(), scored_margins(story)) == (before, None, [])
    assert "Date corrected (not counted)" in client.get("/metro/accuracy/published/").text


@pytest.mark.parametrize(("start", "counts"), [(dt.time(11), False), (dt.time(13), True), (None, False)])
def test_a_game_moved_to_the_day_its_forecast_was_written_keeps_it_if_it_started_later(story, start, counts):
    story.play()
    story.edit(date=GAME_DAY - 3 * DAY, time=start)
    assert (story.frozen() is not None) == bool(scored_margins(story)) == counts


def test_dating_a_played_game_later_by_mistake_does_not_displace_its_forecast(story):
    story.go_to(GAME_DAY + DAY)
    said = story.frozen()
    story.edit(date=GAME_DAY + 2 * DAY)
    story.go_to(GAME_DAY + 3 * DAY)
    story.edit(date=GAME_DAY, home_score=70, away_score=60)
    assert (len(stored()), story.frozen()) == (2, said)


def test_taking_a_result_back_and_replaying_the_game_later_buys_no_new_forecast(story):
    story.play()
    before = stored()
    story.edit(home_score=None, away_score=None, status=Status.SCHEDULED, date=GAME_DAY + 3 * DAY)
    assert stored() == before


@pytest.mark.parametrize("score", [(None, None), (50, 40)])
def test_a_game_entered_after_it_started_has_none(story, score):
    late = make_game(story.league, "Birch", "Elm", *score, story.league.today())
    rated(story.season)
    assert not LedgerEntry.objects.filter(game=late).exists()


def test_a_game_that_turns_out_to_have_been_played_before_its_forecast_has_none(story):
    story.edit(date=story.league.today() - DAY, home_score=50, away_score=40)
    assert stored() == []


def test_a_result_that_comes_in_before_the_listed_time_freezes_it_there(story):
    story.go_to(GAME_DAY, "15:00")
    story.edit(home_score=50, away_score=40)
    assert story.frozen().frozen_at == timezone.now()


def test_a_distant_game_is_written_once_it_comes_within_range(story):
    story.edit(date=GAME_DAY + 30 * DAY)
    assert stored() == []
    story.go_to(GAME_DAY + 25 * DAY)
    app.tasks[app.conf.beat_schedule["ledger"]["task"]]()
    assert LedgerEntry.objects.get().date == GAME_DAY + 30 * DAY


def test_a_periodic_run_with_nothing_new_leaves_the_cached_pages_alone(story):
    story.league.publication.refresh_from_db()
    before = stored(), story.league.publication.page_version
    story.go_to(GAME_DAY - DAY)
    write_ledgers()
    story.league.publication.refresh_from_db()
    assert (stored(), story.league.publication.page_version) == before


@pytest.mark.parametrize("status", [Status.POSTPONED, Status.CANCELLED])
def test_a_game_called_off_in_time_leaves_nothing_on_record(story, status):
    story.edit(status=status)
    assert stored() == []


def test_a_game_put_off_after_its_start_keeps_its_entry_and_is_scored_on_a_new_one(story):
    story.go_to(GAME_DAY, "20:00")
    first = stored()
    make_game(story.league, "Fir", "Ash", 99, 20, GAME_DAY - DAY)
    story.edit(date=GAME_DAY + 3 * DAY)
    assert story.frozen() is None
    story.play()
    assert stored()[:1] == first
    assert story.frozen().forecast.margin == stored()[1]["margin"] != first[0]["margin"]
    assert scored_margins(story) == [stored()[1]["margin"]]


def scored_margins(story):
    margins = published_forecasts(story.season, replayed(story.season, story.league.methods)).margin
    return margins[~np.isnan(margins)].tolist()


def test_a_new_opponent_gets_a_new_forecast_before_the_start_and_none_after(story):
    birch, elm = (Team.objects.get(name=name).pk for name in ("Birch", "Elm"))
    story.edit(away_id=birch)
    assert LedgerEntry.objects.get().away_id == birch
    story.play()
    story.edit(away_id=elm)
    assert (story.frozen(), scored_margins(story), LedgerEntry.objects.get().away_id) == (None, [], birch)


def test_swapping_the_sides_of_a_played_game_keeps_the_same_favorite(story):
    story.play()
    said = story.frozen().forecast
    story.edit(home_id=story.game.away_id, away_id=story.game.home_id)
    turned = story.frozen().forecast
    assert (turned.margin, turned.away_win, turned.away_score) == (-said.margin, said.home_win, said.home_score)
    assert scored_margins(story) == [-said.margin]


@pytest.mark.parametrize("by_revert", [True, False], ids=["reverted", "entered again"])
def test_deleting_a_game_does_not_erase_its_forecast(story, by_revert):
    story.play()
    said, deletion = story.frozen(), save_games(story.league, [], AUTHOR, [story.game])
    rated(story.season)
    if by_revert:
        revert(story.league, deletion.changes.all(), AUTHOR)
    else:
        make_game(story.league, "Ash", "Fir", 70, 60, GAME_DAY)
    rated(story.season)
    assert frozen_forecast(story.league, Game.objects.get(date=GAME_DAY)) == said


@pytest.mark.parametrize(("since", "found"), [(GAME_DAY, True), (GAME_DAY + DAY, False)])
def test_a_run_looks_for_deleted_games_forecasts_only_from_the_day_that_changed(story, since, found):
    story.play()
    save_games(story.league, [], AUTHOR, [story.game])
    again = make_game(story.league, "Ash", "Fir", 70, 60, GAME_DAY)
    write_ledger(story.league, since)
    assert bool(frozen_forecast(story.league, again)) == found
    write_ledgers()
    assert frozen_forecast(story.league, again)


@pytest.mark.parametrize("entered_twice", [False, True])
def test_a_forecast_follows_its_team_through_a_merge(story, entered_twice):
    story.play()
    said = story.frozen()
    twin = make_game(story.league, "Ash HS", "Fir", 70, 60, GAME_DAY if entered_twice else GAME_DAY - DAY).home
    merge_teams(twin, story.game.home, AUTHOR)
    rated(story.season)
    assert frozen_forecast(story.league, Game.objects.get(date=GAME_DAY)) == said
