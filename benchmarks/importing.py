"""Importing on the desk."""

import statistics
from collections.abc import Iterator

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.browser import Browser, Meter, signed_in
from benchmarks.figures import Figure, duration, elapsed
from benchmarks.loading import load
from benchmarks.samples import Row, Sample, as_csv, generated, real
from benchmarks.visits import count_queries, undone_afterwards
from rankings.models.imports import Import
from rankings.scores.importing.steps import advance

LIMIT = 0.1
ROUNDS = 3
FEW = 30  # about the most results that are imported within the request


def measure() -> Iterator[Figure]:
    # The smallest comes first.
    leagues = {"30 teams": generated(30)} | {f"`{slug}`": real(slug) for slug in ("ncaa-men", "missouri-basketball")}
    files = {"a few results": _few, "a night's file": _tonight, "a season's file": _season_corrected}
    for kind, rows_of in files.items():
        queries, times = [], []
        for name, sample in leagues.items():
            browser = Browser(signed_in(), load(sample.under_way()), {})
            rows = rows_of(sample.under_way())
            with undone_afterwards():
                queries.append(_import_and_undo(browser, rows, count_queries))  # which also loads the templates
                rounds = [_import_and_undo(browser, rows, elapsed) for _ in range(ROUNDS)]
            times += [(statistics.median(each[step] for each in rounds), f"{step}, {name}") for step in rounds[0]]
        seconds, where = max(times)
        more = sorted({step for counts in queries for step in counts if counts[step] > queries[0][step]})
        measured = f"{duration(seconds)} ({where}); more queries in a larger league: {', '.join(more) or 'none'}"
        what = f"Slowest of {len(queries[0])} desk requests to import {kind}"
        yield Figure(what, measured, f"under {duration(LIMIT)}; none", seconds < LIMIT and not more)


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
    browser.upload(start, {"file": SimpleUploadedFile("scores.csv", as_csv(rows))})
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
