import pytest

from rankings.formats.likeness import look_alikes
from rankings.formats.problems import BadFile
from rankings.formats.teams import is_team_list, read_teams


def test_a_team_list_states_only_the_columns_that_it_has():
    (record,) = read_teams(b"Members\nSeason,School,Class,Rated,Starting Rating\n2025-26,Ash,4A,Yes,1050.5").records
    assert (record.season, record.name) == (2026, "Ash")
    assert record.facts == {"division": "4A", "rated": True, "starting_rating": 1050.5}


def test_a_list_of_bare_names_is_a_team_list():
    assert is_team_list(b"team\nAsh\nElm")
    assert [record.name for record in read_teams(b"team\nAsh\nElm").records] == ["Ash", "Elm"]


def test_a_log_of_games_is_not_a_team_list():
    assert not is_team_list(b"date,team,opponent,conference\n2024-01-05,Ash,Elm,East")


def test_bad_rows_and_a_missing_header_are_named():
    assert read_teams(b"team,rated\nAsh,maybe").problems == [
        'Line 2: rated is "maybe"; it should be 1 or 0 (yes or no).'
    ]
    with pytest.raises(BadFile, match='"team" column'):
        read_teams(b"Ash,East\nElm,West")


@pytest.mark.parametrize(
    ("name", "other", "alike"),
    [
        ("Missouri State", "Missouri St.", True),
        ("Saint Marys HS", "St. Mary's", True),
        ("Springfeild", "Springfield", True),
        ("Missouri S&T", "Missouri St.", False),
        ("Parkway North", "Parkway South", False),
        ("TSV Schmiden 2", "TSV Schmiden 3", False),
        ("C Washington", "Washington", False),
    ],
)
def test_misspellings_look_alike_and_neighbours_do_not(name, other, alike):
    assert list(look_alikes([name], [other, "Elm"])) == ([(name, other)] if alike else [])


@pytest.mark.parametrize("cell", ["1050.5", "1050,5", "1,050.5", "1.050,5", "1 050,5"])
def test_a_starting_rating_is_read_with_either_decimal_mark(cell):
    assert read_teams(f"team;starting rating\nAsh;{cell}".encode()).records[0].facts == {"starting_rating": 1050.5}
