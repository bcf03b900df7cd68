import datetime as dt

import numpy as np
import pytest

from rankings.engine.sports import SPORTS
from rankings.models.game import RESULT_FIELDS, Game
from rankings.publishing.game_lines import RARE_TYPES, day_numbers, outcomes_of, read_lines, sorted_by
from tests.builders import OPENING_DAY, make_game, make_league, make_season


def day(number):
    return OPENING_DAY + dt.timedelta(number)


def test_a_rare_value_lands_on_its_own_game(db):
    league = make_league(sport="volleyball")
    make_season(league)
    # Entered latest first, so that ids and dates run opposite ways.
    make_game(league, "Ash", "Elm", 2, 1, day(2), best_of=3, stage="postseason", time=dt.time(19, 30))
    make_game(league, "Ash", "Elm", 3, 0, day(1), number=2, in_standings=False, neutral=True)
    make_game(league, "Ash", "Elm", date=day(0))
    fields = ("date", "time", "home_id", "home_score", "neutral", *RARE_TYPES)
    lines = sorted_by(read_lines(Game.objects.all(), *fields), "date")
    assert day_numbers(lines).tolist() == [day(number).toordinal() for number in range(3)]
    assert lines[["time", "neutral", "number", "stage", "in_standings"]].tolist() == [
        (1440, False, 1, "regular", True),
        (1440, True, 2, "regular", False),
        (1170, False, 1, "postseason", True),
    ]
    np.testing.assert_equal(lines.best_of, [np.nan, np.nan, 3])
    np.testing.assert_equal(lines.home_score, [np.nan, 3, 2])


def test_no_games_give_no_lines(db):
    for games in (Game.objects.all(), Game.objects.none()):
        assert len(read_lines(games, "date", "time", "stage")) == 0


@pytest.mark.parametrize(
    ("sport", "facts", "outcome", "by_forfeit"),
    [
        ("basketball", {}, 0, False),
        ("basketball", {"home_score": 50, "away_score": 61}, -1, False),
        ("basketball", {"home_score": 2, "away_score": 0}, 1, True),
        ("basketball", {"home_score": 2, "away_score": 0, "really_played": True}, 1, False),
        ("basketball", {"status": "forfeit", "forfeited_by": "away"}, 1, True),
        ("basketball", {"status": "forfeit", "forfeited_by": "home", "home_score": 70, "away_score": 50}, -1, True),
        ("soccer", {"home_score": 2, "away_score": 0}, 1, False),
        ("soccer", {"home_score": 1, "away_score": 1}, 0, False),
        ("soccer", {"home_score": 1, "away_score": 1, "shootout_winner": "away"}, -1, False),
    ],
)
def test_a_game_has_one_result_alone_or_among_many(db, sport, facts, outcome, by_forfeit):
    league = make_league(sport=sport)
    make_season(league)
    game = make_game(league, "Ash", "Elm", **facts)
    outcomes, forfeits = outcomes_of(read_lines(Game.objects.all(), *RESULT_FIELDS), SPORTS[sport])
    assert (outcomes.tolist(), forfeits.tolist()) == ([outcome], [by_forfeit])
    assert game.result(SPORTS[sport]) == ({1: "home", -1: "away", 0: ""}[outcome], by_forfeit)
