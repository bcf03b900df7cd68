import datetime as dt

from rankings.formats.dates import Day
from rankings.formats.seasons import divide_into_seasons
from rankings.formats.years import supply_years


def weekly(start, end):
    start, end = map(dt.date.fromisoformat, (start, end))
    return [start + dt.timedelta(days=days) for days in range(0, (end - start).days + 1, 7)]


def years(*parts, known=None):
    seasons = divide_into_seasons([date for part in parts for date in part], known or {})
    return [{seasons[date] for date in part} for part in parts]


def test_new_year_does_not_divide_a_season_and_a_short_summer_does():
    assert years(weekly("2014-08-08", "2015-05-24"), weekly("2015-08-07", "2016-05-17")) == [{2015}, {2016}]


def test_a_winter_break_does_not_divide_a_season():
    assert years(weekly("2023-08-20", "2023-11-26"), weekly("2024-03-03", "2024-06-02")) == [{2024}, {2024}]


def test_autumn_seasons_are_named_for_their_own_year():
    assert years(weekly("2022-08-26", "2022-12-03"), weekly("2023-08-25", "2023-12-02")) == [{2022}, {2023}]


def test_a_season_just_begun_does_not_take_the_name_of_the_one_before():
    assert years(weekly("2023-11-06", "2024-04-08"), weekly("2024-11-04", "2024-12-20")) == [{2024}, {2025}]


def test_games_in_or_just_after_a_known_season_join_it_whatever_its_name():
    known = {2019: (dt.date(2019, 9, 5), dt.date(2019, 12, 29))}
    assert years(weekly("2019-12-01", "2020-02-02"), known=known) == [{2019}]


def test_dates_without_a_year_turn_at_new_year_in_any_row_order():
    march, november = Day(None, 3, 1), Day(None, 11, 20)
    assert supply_years([march, november], 2026, None, winter=False) == {march: 2026, november: 2025}


def test_an_autumn_alone_is_placed_by_its_weekdays_or_else_by_the_sport():
    plain, thursday = Day(None, 11, 20), Day(None, 11, 20, weekday=3)
    assert supply_years([plain], 2026, None, winter=False) == {plain: 2026}
    assert supply_years([plain], 2026, None, winter=True) == {plain: 2025}
    assert supply_years([thursday], 2026, None, winter=False) == {thursday: 2025}


def test_a_known_seasons_dates_place_the_year():
    january = Day(None, 1, 12)
    assert supply_years([january], 2019, (dt.date(2019, 9, 5), dt.date(2020, 2, 2)), winter=False) == {january: 2020}
