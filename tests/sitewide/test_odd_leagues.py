"""Every page copes with a league that has next to nothing in it."""

import datetime as dt
import re

import pytest

from rankings.models.game import Game
from rankings.publishing.catch_up import catch_up
from tests import builders
from tests.sitewide.addresses import with_variants
from tests.sitewide.reading import failure

NOT_FOR_READERS = re.compile(r"\b(nan|NaN|inf|Infinity|None(?! [a-z]|<.option))\b.{0,60}")


def no_season(league):
    pass


def no_teams(league):
    builders.make_live_season(league)


def one_team(league):
    builders.make_team(builders.make_live_season(league), "Ash", conference="North")


def only_a_schedule(league, **membership):
    season = builders.make_live_season(league)
    for name in ("Ash", "Birch"):
        builders.make_team(season, name, conference="North", **membership)
    builders.make_game(league, "Ash", "Birch", date=league.today())


def no_rated_team(league):
    only_a_schedule(league, rated=False)
    builders.make_game(league, "Birch", "Ash", 3, 1, date=league.today() - dt.timedelta(9))


def one_game(league):
    only_a_schedule(league)
    builders.make_game(league, "Birch", "Ash", 3, 1, date=league.today() - dt.timedelta(9))


def only_a_forfeit(league):
    only_a_schedule(league)
    yesterday = league.today() - dt.timedelta(1)
    builders.make_game(league, "Birch", "Ash", date=yesterday, status="forfeit", forfeited_by="home")


def only_a_goalless_tie(league):
    only_a_schedule(league)
    builders.make_game(league, "Birch", "Ash", 0, 0, date=league.today() - dt.timedelta(9))


def centuries_apart(league):
    for year, score in ((1800, (3, 0)), (2200, ())):
        season = builders.make_season(league, year, dt.date(year, 1, 1), dt.date(year, 12, 31))
        builders.make_team(season, "Ash", conference="North")
        builders.make_game(league, "Ash", "Birch", *score, date=season.start if score else season.end)


CASES = [
    (no_season, "football", True),
    (no_teams, "volleyball", True),
    (one_team, "basketball", True),
    (only_a_schedule, "baseball", True),
    (no_rated_team, "soccer", True),
    (one_game, "volleyball", True),
    (one_game, "football", False),
    (only_a_forfeit, "softball", True),
    (only_a_goalless_tie, "soccer", True),
    (centuries_apart, "football", True),
]


@pytest.mark.parametrize(("fill", "sport", "is_rated"), CASES)
def test_no_page_of_a_nearly_empty_league_fails(example, ask, fill, sport, is_rated):
    league = builders.make_league("odd", sport)
    fill(league)
    if is_rated:
        catch_up(league.pk)
    games = Game.objects.filter(season__league=league).values_list("pk", flat=True)
    urls = {
        re.sub(r"conference=[^&]*", "conference=North", re.sub(r"&?(division|date|g\d+)=[^&]*", "", url))
        .replace("/metro", "/odd")
        .split("%2Ccedar")[0]
        .replace(f"/{example.played.pk}", f"/{game}")
        for _, url in with_variants(example)
        for game in games or [0]
        if "/metro" in url or url in ("/", "/desk/", "/admin/")
    }
    answers = {url: ask(url, "admin") for url in sorted(urls)}
    assert answers["/odd/"].status_code == 200
    assert {url: cause for url, response in answers.items() if (cause := failure(response))} == {}
    pages = {url: response.text for url, response in answers.items() if response.status_code == 200}
    leaks = [f"{url}: {leak[0]}" for url, text in pages.items() if (leak := NOT_FOR_READERS.search(text))]
    assert not leaks, "\n".join(leaks)
