import datetime as dt
from xml.etree import ElementTree

import pytest

from rankings.charts.history import SeasonCourse, history_chart
from rankings.charts.style import new_axes
from rankings.charts.timeline import Line, draw_line, line_chart


def days(count, step=1):
    return [dt.date(2024, 11, 4) + dt.timedelta(index * step) for index in range(count)]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("name", ["<script>&", "$x^$", "_Under", "fill: #14569e 1.234", 'O"Neil'])
def test_a_name_stays_text_in_the_legend(name):
    assert name in texts(line_chart([Line(name, days(2), [1, 2]), Line("Other", days(2), [2, 1])]))


def test_a_control_character_in_a_name_does_not_break_the_image():
    with pytest.warns(UserWarning, match="Glyph"):
        assert "AB" in texts(line_chart([Line("A\x01B", days(2), [1, 2]), Line("Other", days(2), [2, 1])]))


@pytest.mark.parametrize(
    ("dates", "labels"),
    [
        (days(1), ["Nov 4"]),
        (days(22), ["Nov 4", "Nov 11", "Nov 18", "Nov 25"]),
        (days(140), ["Dec", "Jan", "Feb", "Mar"]),
        (days(50, 30), ["2025", "2026", "2027", "2028"]),
    ],
)
def test_dates_are_labelled_at_round_steps_that_fit_a_phone(dates, labels):
    assert texts(line_chart([Line("A", dates, range(len(dates)))]))[: len(labels)] == labels


def test_a_chart_of_nothing_is_still_an_image():
    assert "Rank" in texts(line_chart([Line("A", [], [])], "Rank"))


def test_ranks_are_whole_and_start_at_one():
    season = SeasonCourse(Line("2025", days(1), [20], [10], [30]), ranks=[2])
    assert texts(history_chart([season], "Power"))[-6:-2] == ["2025", "1", "2", "4"]


def test_the_same_chart_gives_the_same_bytes_and_follows_a_dark_screen():
    first, second = (line_chart([Line("A", days(3), [1, None, 3], [0, 1, 2], [2, 3, 4])]) for _ in range(2))
    assert first == second
    assert "stroke: var(--14569e" in first
    assert "--14569e:#7db4f5" in first.split("prefers-color-scheme:dark")[1]


def test_a_line_of_steps_has_no_slopes():
    axes = new_axes()
    drawn = draw_line(axes, Line("Ash", days(3, step=7), [1000, 1020, 990], steps=True))
    assert drawn.get_path().vertices[:, 1].tolist() == [1000, 1000, 1020, 1020, 990]
