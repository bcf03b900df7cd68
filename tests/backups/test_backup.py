import io
import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError, call_command
from django.db import connection

from rankings.backups import automatic
from rankings.demo import leagues
from rankings.demo.extras import add_extras
from rankings.demo.plans import PLANS
from rankings.models.game import Game
from rankings.models.league import League
from rankings.models.ledger import LedgerEntry
from rankings.publishing.catch_up import catch_up
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_game, make_league

pytestmark = pytest.mark.django_db(transaction=True)

REBUILT = ["rankings.snapshot", "rankings.publication", "rankings.stalemark"]


def output_of(*command, **options):
    output = io.StringIO()
    call_command(*command, stdout=output, stderr=io.StringIO(), **options)
    return output.getvalue()


def test_a_restore_brings_back_every_row_and_the_same_ratings(tmp_path, monkeypatch):
    monkeypatch.setattr(leagues, "PLANS", [PLANS[2]])
    (league,) = leagues.load_demo()
    catch_up(league.pk)
    add_extras(league)
    User.objects.create_user("clerk").user_permissions.add(Permission.objects.get(codename="change_game"))
    assert LedgerEntry.objects.exists()
    before = output_of("dumpdata", exclude=REBUILT), output_of("export_rankings", league.slug)

    output_of("backup", tmp_path / "site.backup")
    League.objects.all().delete()
    make_league("newer")
    output_of("restore", tmp_path / "site.backup", "--overwrite")

    assert (output_of("dumpdata", exclude=REBUILT), output_of("export_rankings", league.slug)) == before


def test_after_a_restore_nothing_new_takes_the_id_of_a_deleted_game_or_team(tmp_path, league, season):
    deleted = make_game(league, "Ash", "Birch", 60, 50)
    save_games(league, [], AUTHOR, deleted=[deleted])
    league.teams.all().delete()
    output_of("backup", tmp_path / "site.backup")
    League.objects.all().delete()
    if connection.vendor == "sqlite":
        connection.cursor().execute("DELETE FROM sqlite_sequence")  # as on a new site
    output_of("restore", tmp_path / "site.backup")
    new = make_game(league, "Cedar", "Dogwood", 60, 50)
    assert new.pk > deleted.pk
    assert min(new.home_id, new.away_id) > max(deleted.home_id, deleted.away_id)


def test_a_bad_restore_says_why_and_changes_nothing(tmp_path, league, season):
    good, cut, other, newer = (tmp_path / name for name in ("good", "cut", "other", "newer"))
    output_of("backup", good)
    make_game(league, "Ash", "Birch", 60, 50)
    cut.write_bytes(good.read_bytes()[:20_000])
    other.write_text("date,home,away\n")
    newer.write_bytes(good.read_bytes())
    with closing(sqlite3.connect(newer)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'rankings', '9999_future', '2040-01-01')")

    with pytest.raises(CommandError, match="--overwrite"):
        output_of("restore", good)
    for path, cause in {
        cut: "damaged",
        other: "not a Fieldhouse",
        newer: "newer",
        tmp_path / "none": "No such",
    }.items():
        with pytest.raises(CommandError, match=cause):
            output_of("restore", path, "--overwrite")
    assert Game.objects.count() == 1


def test_a_backup_never_replaces_another_kind_of_file(tmp_path, league):
    (tmp_path / "games.csv").write_text("date,home,away\n")
    with pytest.raises(CommandError, match="left alone"):
        output_of("backup", tmp_path / "games.csv")


@pytest.mark.parametrize("redis_url", ["", "redis://127.0.0.1/0"])
def test_daily_backups_rotate_unless_there_are_both_postgresql_and_redis(tmp_path, settings, league, redis_url):
    settings.DATA_FOLDER, settings.REDIS_URL = tmp_path, redis_url
    (tmp_path / "backups").mkdir()
    for day in range(10, 24):
        (tmp_path / "backups" / f"daily-2020-01-{day}.sqlite3").touch()
    automatic.daily_backup()
    kept = sorted(path.name for path in (tmp_path / "backups").iterdir())
    oldest = 10 if connection.vendor == "postgresql" and redis_url else 11
    assert (len(kept), kept[0]) == (14, f"daily-2020-01-{oldest}.sqlite3")
