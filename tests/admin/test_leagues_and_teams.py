import datetime as dt

import pytest
from django import forms
from django.utils import timezone

from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.models.inbox import Report
from rankings.models.league import League
from rankings.models.publication import Publication
from rankings.models.team import School, Team, name_key
from tests.admin.forms import Form, change_url, staff_client
from tests.builders import by_name, make_game, make_league, make_season, make_team, play_round_robin, rated


@pytest.fixture
def ash(season):
    """In a league that is played and published."""
    play_round_robin(season)
    rated(season)
    return Team.objects.get(name="Ash")


def names(season):
    return {team.name for team in rated(season).teams}


def test_the_form_has_every_setting_of_a_league(admin_client, league):
    shown = admin_client.get(change_url(league)).context["adminform"].form.fields
    assert set(shown) == set(forms.fields_for_model(League))


def test_a_setting_reruns_the_ratings(admin_client, league, season):
    make_game(league, "Ash", "Birch", 80, 40)
    gain = rated(season).values("elo")[0] - 1000
    Form(admin_client, change_url(league)).save(elo_k=150)  # twice basketball's own
    assert rated(season).values("elo")[0] - 1000 == pytest.approx(2 * gain)


def test_a_new_name_refreshes_the_pages_with_no_rerun(admin_client, league, season):
    rated(season)
    version = Publication.objects.get().page_version
    Form(admin_client, change_url(league)).save(name="Valley")
    assert (League.objects.get().name, league.update_pending) == ("Valley", False)
    assert Publication.objects.get().page_version != version


def test_methods_are_hidden_by_ticking_them_but_not_the_opening_one(admin_client, league):
    Form(admin_client, change_url(league)).save(hidden_methods=["elo"])
    league.refresh_from_db()
    assert league.hidden_methods == ["elo"]
    assert "cannot open on a method" in Form(admin_client, change_url(league)).refused(default_method="elo").text


def test_the_sport_is_fixed_once_there_are_games(admin_client, league, season):
    Form(admin_client, change_url(league)).save(sport="football")
    make_game(league, "Ash", "Birch")
    assert "already has football games" in Form(admin_client, change_url(league)).refused(sport="soccer").text


def test_a_season_that_moves_later_is_stale_from_its_old_start(admin_client, league, season):
    rated(season)
    Form(admin_client, change_url(season)).save(start="2024-12-01")
    assert min(league.stale_marks.values_list("since", flat=True)) < dt.date(2024, 11, 1)


def test_a_season_cannot_repeat_a_year_or_leave_out_its_games(admin_client, league, season, ash):
    make_season(league, 2026)
    form = Form(admin_client, change_url(season))
    assert "already has a season of that year" in form.refused(year=2026).text
    assert "must include its games" in form.refused(start="2025-03-01").text
    assert "required" in form.refused(year="").text


def test_a_new_team_gets_an_address_an_alias_and_its_season(admin_client, league, season):
    make_team(season, "St Marys")
    rated(season)
    rows = {"memberships-0-season": season.pk, "memberships-0-division": "D2", "aliases-0-name": "SMU"}
    Form(admin_client, "/admin/rankings/team/add/").save(rows, name="St.  Mary's")
    team = Team.objects.get(name="St. Mary's")
    assert team.slug == "st-marys-2"
    assert {alias.name for alias in team.aliases.all()} == {"St. Mary's", "SMU"}
    assert rated(season).listings[team.pk].division == "D2"
    assert "St. Mary's" in names(season)


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ({"name": "BIRCH"}, "already means Birch"),
        ({"aliases-1-name": "birch"}, "already means Birch"),
        ({"memberships-0-name": "Birch"}, "already means Birch"),
        ({"aliases-1-name": "A sh"}, "already listed"),
        ({"aliases-0-DELETE": "on"}, "own name"),
        ({"memberships-0-DELETE": "on"}, "has games in 2024–25"),
        ({"memberships-1-division": "D1"}, "required"),
    ],
)
def test_a_change_that_would_confuse_a_team_is_refused(admin_client, ash, entered, message):
    assert message in Form(admin_client, change_url(ash)).refused(entered).text


def test_a_team_stays_in_its_league_and_that_leagues_seasons(admin_client, league, season, ash):
    other = make_season(make_league("other"))
    Form(admin_client, change_url(ash)).save(league=other.league_id)
    assert Team.objects.get(pk=ash.pk).league == league
    assert (
        "duplicate data for season"
        in Form(admin_client, change_url(ash)).refused({"memberships-1-season": season.pk}).text
    )
    new = Form(admin_client, "/admin/rankings/team/add/")
    assert "another league" in new.refused({"memberships-0-season": other.pk}, league=league.pk, name="Oak").text


def test_unticking_rated_takes_a_team_out_of_the_table(admin_client, season, ash):
    Form(admin_client, change_url(ash)).save({"memberships-0-rated": None})
    assert names(season) == {"Birch", "Cedar", "Dogwood", "Elm", "Fir"}


def test_a_renamed_team_keeps_its_past_name_alias_and_address(admin_client, league, season, ash):
    later = make_season(league, 2026)
    make_team(later, "Ash")
    Form(admin_client, change_url(ash)).save({"memberships-1-division": "D1"}, name="Ash Valley")
    assert "Ash" in names(season)
    assert names(later) == {"Ash Valley"}
    known = league.team_ids_by_name()
    assert known[name_key("Ash")] == known[name_key("Ash Valley")] == ash.pk
    assert Team.objects.get(pk=ash.pk).slug == "ash"


def test_a_spelling_fix_changes_every_season(admin_client, league, season, ash):
    make_season(league, 2026)
    Form(admin_client, change_url(ash)).save(name="Ashe", renamed_since="")
    assert "Ashe" in names(season)


def test_a_school_refreshes_the_pages_without_rerunning_ratings(admin_client, league, ash):
    version = Publication.objects.get().page_version
    Form(admin_client, "/admin/rankings/school/add/").save(name="Ash High", slug="ash-high")
    assert Publication.objects.get().page_version > version
    assert not league.update_pending


def test_namesakes_in_the_chosen_leagues_are_tied_to_one_school(admin_client, league, ash):
    soccer, elsewhere = make_season(make_league("soccer", "soccer")), make_season(make_league("elsewhere"))
    namesake = make_team(soccer, "ASH")
    make_team(elsewhere, "Ash")
    action = {"action": "tie_to_schools", "index": 0, "_selected_action": [league.pk, soccer.league_id]}
    admin_client.post("/admin/rankings/league/", action)
    assert set(School.objects.get().teams.all()) == {ash, namesake}


@pytest.mark.parametrize(("model", "games_lost"), [("league", 30), ("season", 30), ("team", 10)])
def test_deleting_gives_counts_and_needs_only_that_permission(league, season, ash, model, games_lost):
    row = {"league": league, "season": season, "team": ash}[model]
    assert staff_client(f"change_{model}").get(change_url(row, "delete")).status_code == 403
    confirmation = Form(staff_client(f"delete_{model}"), change_url(row, "delete"))
    assert f"Games: {games_lost}<" in confirmation.text
    assert "Birch at" not in confirmation.text
    confirmation.save()
    assert Game.objects.count() == 30 - games_lost
    assert not type(row).objects.filter(pk=row.pk).exists()


@pytest.mark.parametrize("model", ["league", "season", "team"])
def test_what_belongs_to_a_deleted_row_in_several_ways_is_counted_once(admin_client, admin_user, season, ash, model):
    game = Game.objects.of_team(ash.pk).first()
    Report.objects.create(team=ash, user=admin_user, game=game, date=game.date, home=game.home, away=game.away)
    row = {"league": season.league, "season": season, "team": ash}[model]
    assert "Reports: 1<" in admin_client.get(change_url(row, "delete")).text


def test_deleting_teams_in_bulk_records_their_games_and_reruns_the_rest(admin_client, season, ash):
    idle = make_team(season, "Idle")
    rated(season)
    action = {"action": "delete_selected", "post": "yes", "_selected_action": [ash.pk, idle.pk]}
    admin_client.post("/admin/rankings/team/", action)
    assert GameChange.objects.filter(after__isnull=True).count() == 10
    ranking = rated(season)
    assert by_name(ranking, ranking.values("played")) == dict.fromkeys(["Birch", "Cedar", "Dogwood", "Elm", "Fir"], 8)


def test_the_first_page_warns_of_a_failed_run_and_offers_to_remove_a_demo(admin_client, league, season):
    notices = ("Metro could not be updated", "MemoryError", "Remove the demo")
    assert not any(words in admin_client.get("/admin/").text for words in notices)
    league.stale_marks.update(failed_at=timezone.now(), failure="MemoryError")
    make_league("sample", is_demo=True)
    assert all(words in admin_client.get("/admin/").text for words in notices)


def test_the_first_page_leads_to_the_guided_start_and_then_to_each_league(admin_client):
    assert 'href="/desk/leagues/new/"' in admin_client.get("/admin/").text
    make_league()
    assert 'href="/metro/"' in admin_client.get("/admin/").text
    assert admin_client.get("/admin/rankings/").status_code == 200
