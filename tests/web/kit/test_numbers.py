import datetime as dt

import pytest

from rankings.web.kit.numbers import day, number, percent, record, signed


@pytest.mark.parametrize(
    ("value", "text"), [(2.26, "+2.3"), (-2.26, "−2.3"), (-0.04, "0.0"), (0, "0.0"), (10, "+10.0")]
)
def test_a_signed_number_has_a_true_minus_and_no_sign_at_zero(value, text):
    assert signed(value) == text


@pytest.mark.parametrize("write", [number, signed, percent])
@pytest.mark.parametrize("value", [None, float("nan"), ""])
def test_an_unknown_value_is_a_dash(write, value):
    assert write(value) == "—"


@pytest.mark.parametrize(
    ("share", "digits", "text"),
    [(0.634, 0, "63%"), (0.999, 0, ">99%"), (0.001, 0, "<1%"), (1, 0, "100%"), (0, 0, "0%"), (0.99999, 1, ">99.9%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(share, digits, text):
    assert percent(share, digits) == text


def test_a_record_shows_ties_once_there_is_one_or_on_request():
    assert [record(3, 1), record(3.0, 1.0, 2.0), record(3, 1, show_ties=True)] == ["3–1", "3–1–2", "3–1–0"]


def test_a_date_has_its_year_or_its_weekday():
    assert [day(dt.date(2025, 3, 2)), day(dt.date(2025, 3, 2), False)] == ["Mar 2, 2025", "Sun Mar 2"]
