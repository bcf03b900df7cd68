import datetime as dt

import pytest
from django.db import IntegrityError, transaction

from rankings.models.game import Game, Status
from rankings.models.history import Changeset
from rankings.scores.revert import revert
from rankings.scores.write import ConflictError, RefusedError, save_games
from tests.builders import AUTHOR, make_game, make_league, make_live_season, make_season, new_game, rated


@pytest.mark.parametrize(
    ("sport", "facts", "cause"),
    [
        ("soccer", {"away": "Ash"}, "cannot play itself"),
        ("soccer", {"home_score": -1, "away_score": 2}, "negative"),
        ("soccer", {"home_score": 1}, "away score is missing"),
        ("soccer", {"home_score": 2, "away_score": 1, "shootout_winner": "home"}, "ended level"),
        ("soccer", {"home_score": 2, "away_score": 1, "status": Status.CANCELLED}, "cannot have a score"),
        ("soccer", {"status": Status.FORFEIT}, "name the side"),
        ("soccer", {"date": dt.date(2019, 1, 1)}, "No season"),
        ("basketball", {"home_score": 7065, "away_score": 3}, "above 400"),
        ("volleyball", {"home_score": 25, "away_score": 20}, "sets won"),
        ("volleyball", {"home_score": 2, "away_score": 2}, "No volleyball match"),
        ("volleyball", {"home_score": 0, "away_score": 0}, "No volleyball match"),
        ("volleyball", {"home_score": 2, "away_score": 1, "best_of": 5}, "No best-of-5"),
    ],
)
def test_an_impossible_game_is_refused_with_its_cause_and_nothing_is_saved(db, sport, facts, cause):
    league = make_season(make_league(sport=sport)).league
    games = [new_game(league, "Elm", "Fir"), new_game(league, **{"home": "Ash", "away": "Birch"} | facts)]
    with pytest.raises(RefusedError, match=cause):
        save_games(league, games, AUTHOR)
    assert not Game.objects.exists()


def test_a_result_cannot_be_in_the_future_but_a_schedule_can(league):
    make_live_season(league)
    tomorrow = league.today() + dt.timedelta(days=1)
    with pytest.raises(RefusedError, match="future"):
        make_game(league, "Ash", "Birch", 60, 50, tomorrow)
    assert make_game(league, "Ash", "Birch", date=tomorrow).status == Status.SCHEDULED


def test_a_season_stretches_to_a_game_just_outside_it(league, season):
    make_game(league, "Ash", "Birch", 68, 60, dt.date(2025, 5, 3))
    make_game(league, "Ash", "Birch", 60, 60, dt.date(2024, 10, 20))
    season.refresh_from_db()
    assert (season.start, season.end) == (dt.date(2024, 10, 20), dt.date(2025, 5, 3))
    assert rated(season).table.figures["games"] == 2


def test_the_same_game_from_the_other_side_is_refused_by_the_service_and_the_database(league, season):
    make_game(league, "Ash", "Birch", 60, 50)
    with pytest.raises(RefusedError, match="already have game 1"):
        make_game(league, "Birch", "Ash", 50, 60)
    with pytest.raises(IntegrityError), transaction.atomic():
        new_game(league, "Birch", "Ash", season=season).save()


def test_two_games_can_trade_numbers(league, season):
    first, second = make_game(league, "Ash", "Birch", 60, 50), make_game(league, "Ash", "Birch", 41, 40, number=2)
    first.number, second.number = 2, 1
    save_games(league, [first, second], AUTHOR)
    assert list(Game.objects.in_order().values_list("home_score", flat=True)) == [41, 60]


def test_the_second_of_two_editors_gets_a_conflict(league, season):
    mine = make_game(league, "Ash", "Birch")
    theirs = Game.objects.get()
    mine.home_score, mine.away_score, theirs.home_score, theirs.away_score = 60, 50, 50, 60
    save_games(league, [theirs], AUTHOR)
    with pytest.raises(ConflictError):
        save_games(league, [mine], AUTHOR)
    assert Game.objects.get().home_score == 50


def test_saving_an_unchanged_game_records_nothing(league, season):
    assert save_games(league, [make_game(league, "Ash", "Birch", 60, 50)], AUTHOR) is None


def test_a_deletion_is_a_correction_and_can_be_reverted(league, season):
    game = make_game(league, "Ash", "Birch", 60, 50, time=dt.time(19, 30))
    deletion = save_games(league, [], AUTHOR, deleted=[game])
    assert deletion.changes.get().is_correction
    revert(league, deletion.changes.all(), AUTHOR)
    assert Game.objects.values_list("pk", "home_score", "time").get() == (game.pk, 60, dt.time(19, 30))


def test_a_revert_never_erases_a_later_change(league, season):
    game = make_game(league, "Ash", "Birch")
    scheduling = Changeset.objects.get()
    game.home_score, game.away_score = 60, 50
    save_games(league, [game], AUTHOR)
    with pytest.raises(ConflictError, match="changed since"):
        revert(league, scheduling.changes.all(), AUTHOR)


def test_a_game_of_another_league_cannot_be_deleted_through_this_one(season):
    game = make_game(season.league, "Ash", "Elm")
    with pytest.raises(ConflictError):
        save_games(make_league("other"), [], AUTHOR, deleted=[game])
    assert Game.objects.count() == 1
