"""The harness's checks fail when a promise is broken."""

import numpy as np
import pytest

from rankings.models.game import Game
from rankings.models.snapshot import Snapshot
from rankings.scores.write import save_games
from tests.builders import AUTHOR, OPENING_DAY, make_game, rated
from tests.faults import checks
from tests.faults.traffic import Answer


@pytest.fixture
def game(league, season):
    """Ash 68, Birch 60, corrected to Ash 58."""
    game = make_game(league, "Ash", "Birch", 68, 60)
    game.home_score = 58
    save_games(league, [game], AUTHOR)
    return game


def told(game, *scores):
    return {(str(OPENING_DAY), game.home_id, game.away_id): list(scores)}


@pytest.mark.parametrize("scores", [[(68, 60), (58, 60), (59, 60)], [(58, 60)]], ids=["lost", "one too many"])
def test_history_must_hold_exactly_the_acknowledged_scores(game, scores):
    checks.no_score_is_lost_or_doubled(told(game, (68, 60), (58, 60)))
    with pytest.raises(AssertionError, match="told"):
        checks.no_score_is_lost_or_doubled(told(game, *scores))


def test_a_doubled_game_is_noticed(game):
    game.pk, game.number = None, 2
    Game.objects.bulk_create([game])
    with pytest.raises(AssertionError, match="Never acknowledged"):
        checks.no_score_is_lost_or_doubled(told(game, (68, 60), (58, 60)))


@pytest.mark.parametrize(
    "table",
    [{("Ash", 1, 0, 68), ("Birch", 1, 0, 60)}, {("Ash", 0, 1, 68), ("Birch", 1, 0, 60)}, {("Ash", 0, 1)}, set()],
    ids=["rows of two editions", "columns of two editions", "a row missing", "no table"],
)
def test_a_table_must_be_that_of_one_moment(game, season, table):
    names = {game.home_id: "Ash", game.away_id: "Birch"}
    whole = [frozenset({("Ash", 1, 0, 68), ("Birch", 0, 1, 60)}), frozenset({("Ash", 0, 1), ("Birch", 1, 0)})]
    checks.no_table_is_half_published(whole, season, names)
    with pytest.raises(AssertionError, match="no moment"):
        checks.no_table_is_half_published([frozenset(table)], season, names)


@pytest.mark.parametrize("answer", [Answer("GET", 500, 0.1, ""), Answer("POST", 503, 0.1, "Oops")])
def test_an_error_and_an_unexplained_refusal_are_noticed(answer):
    checks.every_answer_is_allowed([Answer("POST", 200, 0.1, "")], (200, 503))
    with pytest.raises(AssertionError, match="Answer"):
        checks.every_answer_is_allowed([answer], (200, 503))


def test_one_slow_save_is_noticed():
    with pytest.raises(AssertionError, match=r"took 1\.10 s"):
        checks.every_save_is_quick([0.1, 1.1, 0.9], limit=1)


def test_a_rating_that_is_off_in_the_sixth_decimal_is_noticed(game, league, season):
    table = rated(season).table
    checks.ratings_equal_a_run_from_scratch(league)
    table.teams["elo"] = table.teams["elo"] + np.array([1e-6, 0])
    season.snapshots.filter(date=OPENING_DAY).update(team_values=Snapshot.of(season.pk, table).team_values)
    with pytest.raises(AssertionError, match="elo on day"):
        checks.ratings_equal_a_run_from_scratch(league)
