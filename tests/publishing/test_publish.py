import datetime as dt

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rankings.models.game import Game
from rankings.models.publication import Publication
from rankings.models.snapshot import Snapshot
from rankings.publishing import publish as publishing
from rankings.publishing.catch_up import catch_up
from rankings.publishing.history import rated_games, slim_tables
from rankings.publishing.marks import ALWAYS, add_marks, discard_outdated
from rankings.publishing.ranking import Ranking
from rankings.scores.write import save_games
from tests.builders import AUTHOR, OPENING_DAY, by_name, make_game, make_season, play_round_robin, rated


def everything_published():
    tables = [snapshot.table() for snapshot in Snapshot.objects.order_by("date")]
    return {
        (table.day, part, key): values
        for table in tables
        for part in ("teams", "figures", "games")
        for key, values in getattr(table, part).items()
    }


def assert_same_as_from_scratch(league):
    published = everything_published()
    Snapshot.objects.all().delete()
    add_marks(league.pk, ALWAYS)
    catch_up(league.pk)
    from_scratch = everything_published()
    assert published.keys() == from_scratch.keys()
    for key, values in from_scratch.items():
        np.testing.assert_allclose(published[key], values, rtol=1e-9, atol=1e-7, err_msg=str(key))


def test_a_score_is_pending_until_it_is_published(league, season):
    make_game(league, "Ash", "Birch", 68, 60)
    assert league.update_pending
    ranking = rated(season)
    assert not league.update_pending
    assert ranking.through == OPENING_DAY
    assert by_name(ranking, ranking.values("elo")) == pytest.approx({"Ash": 1015, "Birch": 985})


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(pick=st.integers(0, 23), change=st.sampled_from(["score", "date", "delete"]))
def test_a_run_from_the_stale_date_equals_a_run_from_scratch(league, season, pick, change):
    if not Game.objects.exists():
        play_round_robin(season, "ABCD")
        play_round_robin(make_season(league, 2026), "ABCDE", seed=2)
        catch_up(league.pk)
    game = Game.objects.in_order()[pick]
    game.home_score += 11 * (change == "score")
    game.date += dt.timedelta(days=40 * (change == "date"))
    save_games(league, [] if change == "delete" else [game], AUTHOR, [game] if change == "delete" else [])
    catch_up(league.pk)
    assert_same_as_from_scratch(league)


def test_days_before_a_change_are_not_rebuilt(league, season):
    play_round_robin(season)
    rated(season)
    before = set(season.snapshots.values_list("pk", flat=True))
    make_game(league, "Ash", "Birch", 50, 70, dt.date(2025, 3, 1))
    rated(season)
    assert before < set(season.snapshots.values_list("pk", flat=True))


def test_a_slow_run_never_replaces_a_newer_one(league, season, monkeypatch):
    game = make_game(league, "Ash", "Birch", 68, 60)
    load_season = publishing.load_season

    def overtaken(stale_season):
        inputs = load_season(stale_season)
        monkeypatch.undo()
        game.home_score = 52
        save_games(league, [game], AUTHOR)
        publishing.publish(league.pk)
        return inputs

    monkeypatch.setattr(publishing, "load_season", overtaken)
    publishing.publish(league.pk)
    ranking = Ranking.as_of(season)
    assert by_name(ranking, ranking.values("elo"))["Ash"] == pytest.approx(985)


def test_a_failed_run_keeps_the_last_table_and_records_its_cause(league, season, monkeypatch):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    make_game(league, "Ash", "Birch", 70, 60, number=2)
    monkeypatch.setattr(publishing, "resume", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        publishing.publish(league.pk)
    assert Ranking.as_of(season).table.figures["games"] == 1
    assert "ZeroDivisionError" in league.stale_marks.get().failure


def test_tables_of_another_engine_version_are_rebuilt(league, season):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    Publication.objects.update(engine_version=0)
    discard_outdated()
    assert Ranking.as_of(season) is None
    assert rated(season).through == OPENING_DAY


def test_history_reads_single_columns_and_each_games_step(league, season):
    make_game(league, "Ash", "Birch", 68, 60)
    rated(season)
    opening, after = slim_tables(season.snapshots.all(), ["elo"])
    assert (opening.teams["elo"].tolist(), after.teams["elo"].tolist()) == ([1000, 1000], pytest.approx([1015, 985]))
    assert rated_games(season.snapshots.all())["elo_change"] == pytest.approx([15])
