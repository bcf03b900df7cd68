import itertools
import re

import pytest

from rankings.scores.merge import merge_teams
from rankings.scores.write import save_games
from rankings.web.odds.seeding import MOST_TEAMS
from tests.builders import AUTHOR, make_team, new_game, rated
from tests.web.odds.conftest import day
from tests.web.odds.reading import download, figures

PAGE = "/metro/seeding/"


def test_the_sheet_gives_records_for_any_set_of_teams(client, race):
    summary = download(client, PAGE, "records-and-ratings", teams="ash,birch,dogwood")
    records = figures(summary, "Overall wins", "Overall losses", "In group wins", "In group losses")
    assert records == {"Ash": (3, 1, 1, 1), "Birch": (3, 1, 1, 1), "Dogwood": (2, 1, 1, 1)}
    assert all(summary["Ash"][f"{label} rank"] for label in ("Power", "AASM+HCA", "Elo", "Colley", "RPI", "SOS"))


@pytest.mark.parametrize(("method", "label"), [("power", "Power"), ("elo", "Elo"), ("aasm_hca", "AASM+HCA")])
def test_the_rating_that_orders_the_sheet_is_the_first_on_it(client, race, method, label):
    rows = list(download(client, PAGE, "records-and-ratings", method=method).values())
    assert next(header for header in rows[0] if header.endswith(" rank")) == f"{label} rank"
    assert [row[f"{label} rank"] for row in rows] == list("123456")


def test_the_head_to_head_grid_reads_along_a_row(client, race):
    grid = figures(download(client, PAGE, "head-to-head", conference="East"), "Birch wins", "Birch losses")
    assert grid == {"Ash": (1, 0), "Birch": (0, 0), "Cedar": (0, 1)}


def test_common_opponents_are_those_that_both_have_played(client, race):
    # Both played Cedar and Dogwood. Their own game, Elm and the unrated Visitors are left out.
    grid = download(client, PAGE, "common-opponents", teams="ash,birch")
    assert figures(grid, "Birch wins", "Birch losses")["Ash"] == (1, 1)
    assert figures(grid, "Ash wins", "Ash losses")["Birch"] == (2, 0)
    page = client.get(PAGE, {"teams": "ash,birch"}).text
    assert '<span class="good">2–0</span>' in page
    assert '<span class="bad">1–1</span>' in page


def test_a_hidden_method_is_not_on_the_sheet(client, league, race):
    league.hidden_methods = ["elo"]
    league.save()
    assert "Elo" not in download(client, PAGE, "records-and-ratings")["Ash"]


def test_ticked_teams_become_one_short_address(client, race):
    assert client.get(PAGE, {"team": ["elm", "ash"]}).url == f"{PAGE}?teams=ash%2Celm"


def test_an_unknown_team_is_left_out_with_a_notice_and_too_many_are_refused(client, race):
    assert "1 of the teams in this address is not rated" in client.get(PAGE, {"teams": "ash,nobody"}).text
    assert client.get(PAGE, {"teams": ",".join(map(str, range(MOST_TEAMS + 1)))}).status_code == 400


def test_sixteen_teams_print_on_one_page_with_nothing_cut_off(live_server, page, season):
    names = [f"Saint Bartholomew Consolidated Academy {number}" for number in range(16)]
    games = [
        new_game(season.league, names[home], names[away], 60 + (home * away) % 7, 63, day(1 + (home < away)))
        for home, away in itertools.permutations(range(16), 2)
    ]  # some end level, which makes the widest records
    save_games(season.league, games, AUTHOR)
    rated(season)
    page.goto(live_server.url + PAGE)
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})  # A4 inside its margins
    assert page.evaluate("document.documentElement.scrollWidth") == 700
    assert page.evaluate("[...document.querySelectorAll('td')].every(cell => cell.scrollWidth <= cell.clientWidth)")


def test_a_shared_sheet_follows_a_team_through_a_merge(client, season, race):
    merge_teams(race[1].away, make_team(season, "Cedar HS"), AUTHOR)
    assert set(download(client, PAGE, "records-and-ratings", teams="ash,cedar-hs")) == {"Ash", "Cedar"}
