import socket

import pytest
from celery import Celery
from django.db import OperationalError
from django.db.models import QuerySet

from rankings import tasks
from rankings.publishing import publish as publishing
from rankings.publishing.ranking import Ranking
from rankings.publishing.resting import Rest
from rankings.scores.write import save_games
from tests.builders import AUTHOR, OPENING_DAY, by_name, make_game, make_season, rated


def test_only_the_first_task_waits_on_a_silent_broker(db, monkeypatch, caplog, django_capture_on_commit_callbacks):
    monkeypatch.setattr(tasks, "broker_rest", Rest())
    with socket.create_server(("127.0.0.1", 0)) as silent:
        app = Celery(broker=f"redis://:hunter2@127.0.0.1:{silent.getsockname()[1]}", set_as_current=False)
        with django_capture_on_commit_callbacks(execute=True):
            for league_id in range(3):
                tasks.wake(app.tasks[tasks.publish_league.name], league_id)
    assert caplog.text.count("The broker is not taking tasks") == 1
    assert "hunter2" not in caplog.text


def test_the_sweep_tunes_a_league_whose_message_was_lost(league, season):
    make_season(league, 2026)
    assert league.stale_marks.filter(kind="tuning").exists()
    tasks.sweep_tuning()
    assert not league.stale_marks.filter(kind="tuning").exists()


def test_the_log_says_what_was_published(league, season, caplog):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    make_game(league, "Ash", "Birch", 70, 60, number=2)
    tasks.publish_league(league.pk)
    assert f"Published metro from {OPENING_DAY} in " in caplog.text


def test_a_failure_that_cannot_be_recorded_still_shows_its_own_cause(league, season, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(publishing, "replay", lambda *_: 1 / 0)
    monkeypatch.setattr(QuerySet, "update", full)
    with pytest.raises(ZeroDivisionError):
        tasks.publish_league(league.pk)


def test_a_correction_just_as_a_run_begins_is_in_all_of_its_table(league, season, monkeypatch):
    first = make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    make_game(league, "Birch", "Ash", 60, 50, OPENING_DAY.replace(day=20), stage="exhibition")
    one_moment = publishing.one_moment

    def after_a_correction():
        first.home_score = 52
        save_games(league, [first], AUTHOR)
        return one_moment()

    monkeypatch.setattr(publishing, "one_moment", after_a_correction)
    tasks.publish_league(league.pk)
    ranking = Ranking.as_of(season)
    assert by_name(ranking, ranking.values("elo"))["Ash"] == pytest.approx(985)
