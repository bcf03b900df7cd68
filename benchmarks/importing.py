"""Importing on the desk, and the commands `import_games` and `export_games` beside Django's own."""

import csv
import io
import os
import statistics
from collections.abc import Iterator
from unittest.mock import patch

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.browser import Browser, Meter, signed_in
from benchmarks.figures import Figure, beside, duration, elapsed, under
from benchmarks.loading import SCRATCH, import_games, load, run
from benchmarks.samples import Row, Sample, generated, real
from benchmarks.visits import count_queries, undone_afterwards
from rankings.models.imports import Import
from rankings.scores.importing.steps import advance

LIMIT = 0.1
ROUNDS = 3
FEW = 30  # about the most results that are imported within the request
# What an import writes, and so what `loaddata` is given.
MODELS = ("League", "Publication", "Season", "Team", "Alias", "Membership", "Game", "Changeset", "GameChange")


def measure() -> Iterator[Figure]:
    leagues = {f"`{slug}`": real(slug) for slug in ("ncaa-men", "missouri-basketball")}
    yield from on_the_desk({"30 teams": generated(30)} | leagues)
    for name, sample in leagues.items():
        yield from by_command(name, sample)


def on_the_desk(leagues: dict[str, Sample]) -> Iterator[Figure]:
    """The smallest league comes first."""
    files = {"a few results": _few, "a night's file": _tonight, "a season's file": _season_corrected}
    for kind, rows_of in files.items():
        queries = []
        for name, sample in leagues.items():
            browser = Browser(signed_in(), load(sample.under_way()).league, {})
            rows = rows_of(sample.under_way())
            with undone_afterwards():
                queries.append(_import_and_undo(browser, rows, count_queries))  # which also loads the templates
                rounds = [_import_and_undo(browser, rows, elapsed) for _ in range(ROUNDS)]
            seconds, step = max((statistics.median(times[step] for times in rounds), step) for step in rounds[0])
            what = f"Slowest of {len(rounds[0])} desk requests to import {kind} ({len(rows):,} games), {name}"
            yield under(what, seconds, LIMIT, f" ({step})")
        more = sorted({step for counts in queries for step in counts if counts[step] > queries[0][step]})
        yield Figure(f"Queries to import {kind} in a larger league", ", ".join(more) or "no more", "no more", not more)


def _few(sample: Sample) -> list[Row]:
    return _tonight(sample)[:FEW]


def _tonight(sample: Sample) -> list[Row]:
    today = min(game["date"] for game in sample.games if not game["home_score"])
    return [game | {"home_score": "70", "away_score": "65"} for game in sample.games if game["date"] == today]


def _season_corrected(sample: Sample) -> list[Row]:
    """Every result changes, so that there is the most to show, save and undo."""
    games = sample.last_season_alone().games
    return [game | {"overtimes": "9"} if game["home_score"] else game for game in games]


def _import_and_undo(browser: Browser, rows: list[Row], meter: Meter) -> dict[str, float]:
    """The meter's reading for each request. What a request leaves to the worker is done between them."""
    browser.meter, readings = meter, {}
    start = f"/desk/{browser.league.slug}/import/"
    browser.upload(start, {"file": SimpleUploadedFile("scores.csv", _as_csv(rows))})
    readings["uploading"] = browser.reading
    record = browser.league.imports.only("league").latest("pk")
    page = record.get_absolute_url()

    def visit(step: str, address: str, state: str = "", action: str = "") -> None:
        advance(record.pk)
        assert not state or Import.objects.filter(pk=record.pk, state=state).exists(), f"{step} needs it {state}"
        if action:
            browser.post(address, {"action": action})
        else:
            browser.get(address)
        readings[step] = browser.reading

    visit("the preview", page, Import.State.PREVIEW)
    visit("choosing columns", f"{page}?columns")
    visit("confirming", page, action="import")
    visit("the outcome", page, Import.State.DONE)
    visit("undoing", page, action="undo")
    visit("the list of imports", start, Import.State.UNDONE)
    visit("the feed's form", f"{start}feed/")
    return readings


def _as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def by_command(name: str, sample: Sample) -> Iterator[Figure]:
    """Each in a site of its own. The times are of CPU, and include the command's start-up."""
    fixture = SCRATCH / "fixture.json"
    with patch.dict(os.environ, FIELDHOUSE_DATA=str(SCRATCH / f"imported-{sample.slug}")):
        run("migrate")
        first, again = import_games(sample), import_games(sample)
        exporting, dumping = run("export_games", sample.slug), run("dumpdata", "rankings.Game")
        run("dumpdata", *(f"rankings.{model}" for model in MODELS), "--output", fixture)
    with patch.dict(os.environ, FIELDHOUSE_DATA=str(SCRATCH / f"loaded-{sample.slug}")):
        run("migrate")
        loading = run("loaddata", fixture)
    what = f"`import_games` of {len(sample.games):,} games, {name} (again, changing nothing: {duration(again.seconds)})"
    yield beside(what, first.seconds, "Django's `loaddata` of the same rows", loading.seconds)
    yield beside(f"`export_games`, {name}", exporting.seconds, "Django's `dumpdata`", dumping.seconds)
