"""What an admin does to many rows in one request, beside the plainest way to write the same rows."""

import csv
import io
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from django.db import connection, transaction

from benchmarks.admin_actions import forecasts_file, upload_forecasts
from benchmarks.browser import Browser, signed_in
from benchmarks.figures import Figure, beside, elapsed, under
from benchmarks.loading import SCRATCH, load
from benchmarks.pages import LIMIT
from benchmarks.samples import generated, real
from benchmarks.visits import undone_afterwards
from rankings.demo.extras import add_extras
from rankings.demo.leagues import load_demo
from rankings.models.league import League
from rankings.models.team import Team
from rankings.publishing.publish import publish
from rankings.scores.teams import find_or_add_teams

ROUNDS = 2
RowIds = dict[str, set[int]]  # by table


def measure() -> Iterator[Figure]:
    for name, sample in {"30 teams": generated(30), "`ncaa-men`": real("ncaa-men")}.items():
        browser = Browser(signed_in(), load(sample.under_way()), {})
        for model, row in {"season": browser.season, "league": browser.league}.items():
            yield _deleting(f"Deleting a {model}, {name}", browser, f"/admin/rankings/{model}/{row.pk}/delete/")
        with undone_afterwards():
            yield from _forecasts(name, browser)
            yield _tying_schools(name, browser)
    with undone_afterwards():
        for league in load_demo():
            publish(league.pk)
            add_extras(league)
        yield under("Asking to remove the demo", _opening(browser, "/admin/remove-demo/"), LIMIT)
        yield _deleting("Removing the demo", browser, "/admin/remove-demo/")


def _opening(browser: Browser, address: str) -> float:
    return min(elapsed(lambda: browser.get(address)) for _ in range(1 + ROUNDS))


def _deleting(what: str, browser: Browser, address: str) -> Figure:
    before, ours, theirs = _row_ids(), [], []
    for _ in range(ROUNDS):
        with undone_afterwards():
            browser.post(address, {"post": "yes"})
            ours.append(browser.reading)
            lost = {table: before[table] - left for table, left in _row_ids().items()}
        assert lost["rankings_game"], f"{address} deleted no game"
        with undone_afterwards():
            theirs.append(_plain_delete(lost))
    return beside(what, min(ours), f"SQLite's own `DELETE` of the {sum(map(len, lost.values())):,} rows", min(theirs))


def _row_ids() -> RowIds:
    read = connection.connection.execute
    tables = connection.introspection.table_names()
    return {table: {pk for (pk,) in read(f"SELECT rowid FROM {table}")} for table in tables}


def _plain_delete(rows: RowIds) -> float:
    lists = {table: json.dumps(sorted(ids)) for table, ids in rows.items() if ids}

    @transaction.atomic
    def delete() -> None:
        for table, ids in lists.items():
            connection.connection.execute(f"DELETE FROM {table} WHERE rowid IN (SELECT value FROM json_each(?))", [ids])

    return elapsed(delete)


def _forecasts(name: str, browser: Browser) -> Iterator[Figure]:
    games = browser.season.games.all()
    for what, some in {"a day's": games.filter(date=browser.league.today()), "a season's": games}.items():
        file, ours = forecasts_file(some), []
        for _ in range(1 + ROUNDS):
            upload = upload_forecasts(browser, file)
            ours.append(browser.reading)
        baseline = f"`csv` and SQLite to store its {some.count():,} rows unchecked"
        yield beside(f"Uploading {what} forecasts, {name}", min(ours), baseline, min(map(_plain_load, [file] * ROUNDS)))
    pages = f"/admin/rankings/outsideforecasts/{upload.pk}/change/", f"/{browser.league.slug}/accuracy/outside/"
    yield under(f"Slower of the two pages that show them, {name}", max(_opening(browser, url) for url in pages), LIMIT)


def _tying_schools(name: str, browser: Browser) -> Figure:
    twin = League.objects.create(slug="twin", name="Twin", sport="soccer")
    find_or_add_teams(twin, list(browser.league.teams.values_list("name", flat=True)))
    action = {"action": "tie_to_schools", "index": 0, "_selected_action": [browser.league.pk, twin.pk]}
    browser.post("/admin/rankings/league/", action)
    assert not twin.teams.filter(school=None).exists()
    teams = list(Team.objects.filter(league__in=(browser.league, twin)))
    theirs = elapsed(lambda: Team.objects.bulk_update(teams, ["school"]))
    baseline = f"Django's `bulk_update` of the {len(teams):,} teams"
    return beside(f"Tying two leagues' teams to schools, {name}", browser.reading, baseline, theirs)


def _plain_load(file: bytes) -> float:
    with closing(sqlite3.connect(SCRATCH / "forecasts.sqlite3")) as plain:
        plain.execute("CREATE TABLE IF NOT EXISTS forecast (date, home, away, margin, probability)")
        rows = csv.reader(io.StringIO(file.decode()))
        return elapsed(
            lambda: plain.executemany("INSERT INTO forecast VALUES (?, ?, ?, ?, ?)", rows) and plain.commit()
        )
