import datetime as dt
import math

import pytest

from rankings.formats.outside import read_forecasts, read_ranking
from rankings.formats.problems import BadFile

HEADER = b"date,home,away,source,home_margin,home_win_probability\n"


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("Week 9 poll\n#,School\n1,Ash\nT2,Elm\n#,School\nT2,Fir", {"Ash": 1, "Elm": 2, "Fir": 2}),
        ("Team\tAdjEM\nFir\t-3.5\nAsh\t+21\nElm\t21", {"Ash": 1, "Elm": 1, "Fir": 3}),
        ("team\nElm\nAsh", {"Elm": 1, "Ash": 2}),
    ],
)
def test_a_ranking_comes_from_ranks_or_ratings_or_the_order(text, ranks):
    assert read_ranking(text.encode()) == ranks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rank,team\n1,Ash\n2,Ash", 'Line 3: "Ash" is listed twice'),
        ("rank,team\nfirst,Ash", "Line 2: the rank .* not a number"),
        ("rank,team\n1e99,Ash", "from 1 to"),
        ("rank,team\n1,", "name is missing"),
        ("rank,team", "at least one row"),
        ("1,Ash", "needs a header"),
    ],
)
def test_a_bad_ranking_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        read_ranking(text.encode())


def test_a_forecast_may_give_only_a_chance_and_leave_its_source_to_the_form():
    (forecast,) = read_forecasts(HEADER + b"2025-01-10,Ash,Fir,,,62%", "The paper")
    assert forecast[:5] == (2, "The paper", dt.date(2025, 1, 10), "Ash", "Fir")
    assert (math.isnan(forecast.margin), forecast.probability) == (True, 0.62)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2025-01-10,Ash,Fir,x,,", "neither"),
        ("2025-01-10,Ash,Fir,x,,62", "from 0 to 1"),
        ("2025-01-10,Ash,Fir,x,1e9,", "no game is won"),
        ("2025-01-10,Ash,Fir,,3,", "source name is missing"),
        ("soon,Ash,Fir,x,3,", "not a date"),
    ],
)
def test_a_bad_forecast_is_refused_with_its_line(row, cause):
    with pytest.raises(BadFile, match=f"Line 2: .*{cause}"):
        read_forecasts(HEADER + row.encode())


def test_the_real_rivals_are_read_whole(real_data):
    data = (real_data / "nfl" / "rivals.csv").read_bytes()
    assert len(read_forecasts(data)) == len(data.splitlines()) - 1


def test_a_polls_votes_and_closing_lines_are_not_teams():
    assert read_ranking(b"Rk,School\n1,Ash (12)\nT2,Elm\nOthers receiving votes: Fir 4\nDropped out: Oak") == {
        "Ash": 1,
        "Elm": 2,
    }
