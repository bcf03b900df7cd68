import datetime as dt

import pytest
from django.test import Client

from rankings.models.league import League
from rankings.scores.memberships import save_teams
from tests.admin.forms import Form, staff_client
from tests.builders import by_name, make_game, make_league, make_season, make_team, rated

NEW, NEXT, TEAMS = "/desk/leagues/new/", "/desk/metro/season/next/", "/desk/metro/season/2025/"
METRO = {"name": "Metro", "sport": "soccer", "start": "2024-11-01", "end": "2025-04-30"}


def listed(season):
    rows = season.memberships.values_list("team__name", "rated", "division", "conference", "starting_rating")
    return {name: tuple(facts) for name, *facts in rows}


def test_one_form_makes_a_league_and_its_season(admin_client):
    assert Form(admin_client, NEW).save(METRO).headers["Location"] == "/desk/metro/season/"
    assert League.objects.get().seasons.get().label == "2024–25"


@pytest.mark.parametrize(("name", "slug"), [("Metro", "metro-2"), ("Admin", "admin-2"), ("リーグ", "soccer")])
def test_a_new_league_gets_a_free_address(admin_client, league, name, slug):
    Form(admin_client, NEW).save(METRO, name=name)
    assert League.objects.latest("pk").slug == slug


@pytest.mark.parametrize(
    ("end", "message"), [("2024-10-01", "cannot end before"), ("", "or neither"), ("9999-01-01", "Check the years")]
)
def test_bad_dates_make_no_league(admin_client, end, message):
    assert message in Form(admin_client, NEW).refused(METRO, end=end).text
    assert not League.objects.exists()


def test_a_league_may_get_its_first_season_later(admin_client):
    Form(admin_client, NEW).save(METRO, start="", end="")
    assert NEXT in admin_client.get("/desk/metro/season/").text
    Form(admin_client, NEXT).save(METRO, year=2025, new_teams="Ash\n\n Birch \nash")
    assert set(listed(League.objects.get().seasons.get())) == {"Ash", "Birch"}


def test_next_season_carries_the_teams_over_with_the_changes(admin_client, league, season):
    ash = make_team(season, "Ash", division="D1", conference="North", starting_rating=1100)
    birch, cedar = make_team(season, "Birch", division="D1"), make_team(season, "Cedar")
    make_team(season, "Outsider", rated=False)
    before = listed(season)
    changes = {f"division-{birch.pk}": "D2", f"starting_rating-{birch.pk}": "900", f"plays-{cedar.pk}": None}
    form = Form(admin_client, NEXT)
    form.save(changes, new_teams="Dogwood")
    new = league.seasons.get(year=2026)
    assert (new.start, new.end) == (dt.date(2025, 11, 1), dt.date(2026, 4, 30))
    assert listed(new) == {
        ash.name: (True, "D1", "North", None),
        "Birch": (True, "D2", "", 900),
        "Dogwood": (True, "", "", None),
        "Outsider": (False, "", "", None),
    }
    assert listed(season) == before
    ranking = rated(new)
    assert by_name(ranking, ranking.values("elo"))["Birch"] == 900
    assert "already has a season of that year" in form.refused().text


def test_twelve_hundred_teams_fit_on_the_page_which_still_checks_for_forgery(admin_user, league, season):
    save_teams(season, [], [f"Team {number}" for number in range(1200)])
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    form = Form(client, NEXT)
    moved = {name: "D3" for name in form.fields if name.startswith("division-")}
    assert form.post(moved, csrfmiddlewaretoken=None).status_code == 403
    form.save(moved)
    assert league.seasons.get(year=2026).memberships.filter(division="D3").count() == 1200


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("starting_rating", "high", "Enter a number"),
        ("starting_rating", "nan", "Enter a number"),
        ("starting_rating", "9000", "less than or equal to 3000"),
        ("conference", "x" * 101, "at most 100"),
        ("conference", "\0", "Null"),
        ("plays", None, "It has games"),
    ],
)
def test_a_bad_row_saves_nothing_and_keeps_what_was_typed(admin_client, league, season, field, value, message):
    game = make_game(league, "Ash", "Birch")
    again = Form(admin_client, TEAMS).refused({f"{field}-{game.home_id}": value, f"division-{game.away_id}": '"><D2'})
    assert message in again.text
    assert again.fields[f"division-{game.away_id}"] == ['"><D2']
    assert listed(season)["Birch"][1] == ""


def test_two_admins_never_overwrite_each_other_silently(admin_client, season):
    ash, birch = make_team(season, "Ash"), make_team(season, "Birch")
    first, second, third = (Form(admin_client, TEAMS) for _ in range(3))
    first.save({f"division-{ash.pk}": "D1"})
    second.save({f"division-{birch.pk}": "D2"})
    assert [facts[1] for _, facts in sorted(listed(season).items())] == ["D1", "D2"]
    again = third.refused({f"division-{ash.pk}": "D3"})
    assert "Someone else has just made this D1" in again.text
    again.save()
    assert [facts[1] for _, facts in sorted(listed(season).items())] == ["D3", "D2"]


def test_rating_a_flagged_team_clears_its_flag_and_reruns_the_table(admin_client, db):
    season = make_season(make_league(), has_team_list=True)
    make_team(season, "Ash")
    game = make_game(season.league, "Ash", "Birch", 60, 50)
    rated(season)
    Form(admin_client, TEAMS).save({f"rated-{game.away_id}": "on"})
    assert rated(season).values("asm").tolist() == [10, -10]
    assert not season.memberships.filter(needs_review=True).exists()


def test_setting_up_needs_the_permissions(client, season):
    scorer = staff_client("add_game", "change_game")
    for url in (NEW, NEXT, TEAMS, "/desk/metro/season/"):
        assert scorer.post(url).status_code == 403
        assert client.get(url).status_code == 302


def test_saving_the_teams_with_none_edited_reruns_nothing(league, season):
    rated(season)
    save_teams(season, [])
    assert not league.update_pending
