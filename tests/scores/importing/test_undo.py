import datetime as dt

import pytest

from rankings.models.game import Game
from rankings.models.team import Alias, School
from rankings.scores.brackets import bracket_from_ranking
from rankings.scores.importing.export import games_csv, teams_csv
from rankings.scores.importing.undo import undo
from rankings.scores.merge import merge_teams
from rankings.scores.write import RefusedError, save_games
from tests.builders import AUTHOR, rated
from tests.scores.importing.files import HEADER, games, load, teams

FIRST = "2025-01-10,Ash,Elm,60,55"


def everything(league):
    seasons = list(league.seasons.values_list("year", "start", "end", "has_team_list"))
    counts = league.teams.count(), Alias.objects.count(), School.objects.count()
    return games_csv(league), teams_csv(league), seasons, counts


def test_undo_puts_back_games_teams_aliases_and_seasons(league):
    load(league, HEADER, FIRST)
    before = everything(league)
    rows = "2025-01-10,Ash,Elm,50,55", "2025-02-10,Ashe,Fir,7,5", "2026-01-10,Oak,Ash,,"
    load(league, HEADER, *rows, teams="season,team,division,school\n2025,Ash,A,Ash High", aliases={"Ashe": "Ash"})
    assert rated(league.seasons.first()) is not None
    undo(league.imports.first())
    assert everything(league) == before
    assert league.update_pending


def test_undo_is_refused_whole_if_a_game_was_changed_since(league):
    load(league, HEADER, FIRST, "2025-01-11,Ash,Fir,7,5")
    game = Game.objects.get(home_score=7)
    game.home_score = 8
    save_games(league, [game], AUTHOR)
    with pytest.raises(RefusedError, match="changed since"):
        undo(league.imports.get())
    assert len(games(league)) == 2
    assert league.imports.get().state == "done"


def test_undo_leaves_the_teams_and_season_that_later_games_need(league):
    load(league, HEADER, FIRST)
    load(league, HEADER, "2025-01-11,Ash,Fir,7,5")
    undo(league.imports.last())
    assert games(league) == ["2025-01-11,Ash,Fir,7,5"]
    assert teams(league) == ["Ash,1", "Fir,1"]


def test_an_import_can_be_undone_after_its_misspelt_team_was_merged(league):
    load(league, HEADER, FIRST)
    before = games_csv(league), teams_csv(league)
    load(league, HEADER, "2025-01-10,Ashe,Elm,60,55", "2025-01-12,Ashe,Fir,7,5")
    merge_teams(league.teams.get(name="Ash"), league.teams.get(name="Ashe"), AUTHOR)
    undo(league.imports.first())
    assert (games_csv(league), teams_csv(league)) == before


def test_undoing_a_large_import_takes_one_line_of_the_public_log(league, season, client):
    load(league, HEADER, FIRST)
    load(league, HEADER, "2025-01-10,Ash,Elm,61,55")
    load(league, HEADER, *(f"2025-02-{day:02},Oak,Fir,70,{day}" for day in range(1, 26)))
    undo(league.imports.first())
    page = client.get("/metro/corrections/").text
    assert "25 games" in page
    assert "Feb 1, 2025 to Feb 25, 2025" in page
    assert "Ash 61, Elm 55" in page
    assert "Oak" not in page


def test_more_games_than_one_statement_holds_each_get_their_own_history_and_are_undone(league, monkeypatch):
    monkeypatch.setattr("rankings.scores.bulk.ROWS_PER_INSERT", 2)
    load(league, HEADER, *(f"2025-01-{day:02},Ash,Elm,70,{day}" for day in range(1, 4)))
    before = everything(league)
    load(league, HEADER, *(f"2025-01-{day:02},Ash,Elm,80,{day}" for day in range(1, 9)))
    history = league.imports.first().changeset.changes.values_list("game__away_score", "after")
    assert sorted((score, after["away_score"]) for score, after in history) == [(day, day) for day in range(1, 9)]
    undo(league.imports.first())
    assert everything(league) == before


def test_undo_leaves_a_bracket_that_was_made_since_with_its_season_and_teams(league):
    load(league, HEADER, FIRST, "2025-01-11,Ash,Fir,7,5")
    season = league.seasons.get()
    rated(season)
    bracket = bracket_from_ranking(season, "Cup", season.end, 2)
    entrants = sorted(bracket.entries.values_list("team__name", flat=True))
    undo(league.imports.get())
    assert games(league) == []
    assert (season.brackets.count(), teams(league, "team")) == (1, entrants)


def test_undo_removes_teams_whose_only_trace_is_a_forecast_of_a_game_to_come(league):
    load(league, HEADER, f"{league.today() + dt.timedelta(3)},Ash,Elm,,")
    rated(league.seasons.get())
    assert league.ledger.count() == 1
    undo(league.imports.get())
    assert not league.teams.exists()


def test_undo_keeps_a_school_that_was_there_before(league):
    School.objects.create(name="Ash High", slug="ash-high")
    load(league, HEADER, FIRST, teams="team,school\nAsh,Ash High\nElm,Elm High")
    undo(league.imports.get())
    assert [school.name for school in School.objects.all()] == ["Ash High"]


def test_a_result_stays_in_the_public_log_when_undoing_it_shortens_the_season(league, client):
    load(league, HEADER, "2024-01-10,Ash,Elm,1,5", FIRST, "2026-01-10,Ash,Elm,3,5")
    load(league, HEADER, "2025-01-09,Ash,Elm,81,55", "2025-01-11,Ash,Elm,82,55")
    undo(league.imports.first())
    pages = {year: client.get("/metro/corrections/", {"season": year}).text for year in (2024, 2025, 2026)}
    assert [("Ash 81" in page, "Ash 82" in page) for page in pages.values()] == [
        (False, False),
        (True, True),
        (False, False),
    ]
