import itertools

import pytest

from rankings.formats.problems import BadFile
from rankings.models.publication import StaleMark
from rankings.models.team import Membership
from tests.scores.importing.files import HEADER, games, load, teams

RESULT = "2025-01-10,Springfield,Elm,60,55"
MISSPELT = "2025-01-11,Springfeild,Elm,50,45"


def test_names_match_whatever_their_case_and_spacing(league):
    load(league, HEADER, "2025-01-10,De Soto,Elm,60,55")
    load(league, HEADER, "2025-01-11,DESOTO,  elm ,50,45")
    assert teams(league) == ["De Soto,1", "Elm,1"]


def test_a_near_miss_is_only_suggested(league):
    load(league, HEADER, RESULT)
    assert load(league, HEADER, MISSPELT)["suggestions"] == [["Springfeild", "Springfield"]]
    assert league.teams.count() == 3


def test_a_confirmed_suggestion_is_remembered(league):
    load(league, HEADER, RESULT, MISSPELT, aliases={"Springfeild": "Springfield"})
    load(league, HEADER, "2025-01-12,springfeild,Elm,40,35")
    assert games(league, "home") == ["Springfield"] * 3


@pytest.mark.parametrize(("alias", "cause"), [({"Elm": "Springfield"}, "merge"), ({"Oak": "Nowhere"}, "such a team")])
def test_an_alias_cannot_take_a_teams_name_or_point_at_nothing(league, alias, cause):
    load(league, HEADER, RESULT)
    with pytest.raises(BadFile, match=cause):
        load(league, HEADER, RESULT, aliases=alias)


def test_once_a_season_has_a_list_an_unknown_name_is_unrated_and_flagged(league):
    load(league, "season,team", "2025,Springfield")
    assert "Elm" in load(league, HEADER, RESULT)["warnings"][0]
    assert teams(league, "season,team,rated") == ["2025,Elm,0", "2025,Springfield,1"]
    assert Membership.objects.get(needs_review=True).team.name == "Elm"
    load(league, "team,division", "Elm,A")
    assert teams(league) == ["Elm,1", "Springfield,1"]
    assert not Membership.objects.filter(needs_review=True).exists()


def test_without_a_list_names_with_few_games_are_only_proposed_as_outsiders(league):
    pairs = [*itertools.permutations(["Ash", "Birch", "Cedar", "Elm", "Fir"], 2), ("Ash", "Tourists")]
    rows = [f"2025-01-{day:02},{home},{away},60,55" for day, (home, away) in enumerate(pairs, 1)]
    assert load(league, HEADER, *rows)["outsiders"] == ["Tourists"]
    assert "Tourists,1" in teams(league)
    load(league, HEADER, *rows, accept_outsiders=True)
    assert [team for team in teams(league) if team.endswith("0")] == ["Tourists,0"]


def test_one_teams_log_proposes_no_outsiders(league):
    rows = [f"2025-01-{day:02},Ash,Team {day},60,55" for day in range(1, 20)]
    assert load(league, HEADER, *rows)["outsiders"] == []


def test_a_late_list_proposes_those_it_leaves_out_and_marks_the_ratings_stale(league):
    load(league, HEADER, RESULT)
    StaleMark.objects.all().delete()
    assert load(league, "team,division", "Springfield,A")["outsiders"] == ["Elm"]
    assert teams(league) == ["Elm,1", "Springfield,1"]
    assert league.update_pending


def test_a_list_keeps_what_it_has_no_column_for(league):
    load(league, "season,team,conference,rated,starting_rating", "2025,Ash,East,0,990")
    load(league, "season,team,division", "2025,Ash,A")
    assert teams(league, "conference,division,rated,starting_rating") == ["East,A,0,990.0"]


def test_a_bad_row_in_the_list_stops_the_games_too(league):
    with pytest.raises(BadFile, match=r"Team list, line 3: .*listed twice"):
        load(league, HEADER, RESULT, teams="team,division\nElm,A\nELM,B")
    assert games(league) == []


def test_chosen_columns_are_remembered_for_files_of_that_shape(league):
    columns = {"date": "Datum", "home": "Heim", "away": "Gast"}
    load(league, "Datum,Gast,Heim", "15.01.2025,Elm,Ash", columns=columns)
    load(league, "Datum,Gast,Heim", "16.01.2025,Elm,Fir")
    load(league, "date,home,away", "2025-01-17,Oak,Elm")
    assert games(league, "home") == ["Ash", "Fir", "Oak"]
