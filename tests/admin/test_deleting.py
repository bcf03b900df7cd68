import pytest
from django.apps import apps
from django.db import connection
from django.db.models import CASCADE, DO_NOTHING, SET_NULL
from django.test.utils import CaptureQueriesContext

from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.models.inbox import FanNote, Report
from rankings.models.ledger import LedgerEntry
from rankings.models.people import Coach
from rankings.models.publication import Publication
from rankings.models.team import School
from rankings.scores.brackets import bracket_from_ranking
from rankings.scores.bulk import delete_rows
from rankings.scores.invitations import invite
from tests.admin.forms import change_url
from tests.builders import make_game, make_league, make_live_season, make_season, play_round_robin, rated

MODELS = list(apps.get_app_config("rankings").get_models())


def furnish(league, user):
    """Two rated seasons, and something of most kinds that can belong to them."""
    play_round_robin(make_season(league, 2020))
    play_round_robin(season := make_live_season(league))
    game = make_game(league, "Ash", "Birch", date=season.end)
    rated(season)
    bracket_from_ranking(season, "Cup", season.end, 4)
    Report.objects.create(team=game.home, user=user, game=game, date=game.date, home=game.home, away=game.away)
    FanNote.objects.create(game=game, game_version=1)
    Coach.objects.create(user=user, team=game.home)
    invite(league, game.home)
    school = School.objects.get_or_create(slug="ash", name="Ash")[0]
    league.teams.filter(name="Ash").update(school=school)
    return {"league": league, "season": season, "team": game.home, "game": game, "school": school}


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in MODELS}


@pytest.mark.parametrize("kind", ["league", "season", "team", "game", "school"])
def test_the_same_rows_go_as_django_would_delete(admin_user, league, kind):
    furnish(make_league("other"), admin_user)
    row = furnish(league, admin_user)[kind]
    before, start = everything(), connection.savepoint()
    type(row).objects.filter(pk=row.pk).delete()
    expected = everything()
    connection.savepoint_rollback(start)
    delete_rows(type(row).objects.all(), [row.pk])
    assert everything() == expected != before
    connection.check_constraints()


def test_no_model_asks_for_a_kind_of_deletion_that_would_be_skipped():
    asked = {field.remote_field.on_delete for model in MODELS for field in model._meta.fields if field.is_relation}
    assert asked <= {CASCADE, SET_NULL, DO_NOTHING}


def test_a_deleted_season_stays_in_the_history_and_its_forecasts_on_record(admin_client, admin_user, league):
    season = furnish(league, admin_user)["season"]
    games, forecasts = set(season.games.values_list("pk", flat=True)), LedgerEntry.objects.count()
    admin_client.post(change_url(season, "delete"), {"post": "yes"})
    assert set(GameChange.objects.filter(after__isnull=True).values_list("game", flat=True)) == games
    assert (Game.objects.count(), LedgerEntry.objects.count()) == (30, forecasts)
    assert league.update_pending


def test_deleting_a_league_reads_no_game_and_locks_no_other_league(
    admin_client, league, season, django_capture_on_commit_callbacks
):
    play_round_robin(season)
    other = Publication.objects.filter(league=make_league("other")).values_list("page_version", flat=True)
    version = other.get()
    with django_capture_on_commit_callbacks(execute=True), CaptureQueriesContext(connection) as queries:
        admin_client.post(change_url(league, "delete"), {"post": "yes"})
        assert other.get() == version
    assert other.get() > version
    assert not [query for query in queries if query["sql"].startswith("SELECT") and "rankings_game" in query["sql"]]
    assert not Game.objects.exists()
