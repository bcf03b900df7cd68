"""The uncached table of a 364-team league, against django-tables2 with its stock template, in CPU time."""

import csv
import datetime as dt
import io
import os
import random
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.test import RequestFactory
from django.utils.safestring import SafeString

TEAMS, ROUNDS, REPEATS = 364, 12, 9
TARGET = 10
LEAGUE = "bench"


def write_games(path: Path) -> None:
    chance, names = random.Random(1), [f"College {number}" for number in range(TEAMS)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["date", "home", "away", "home_score", "away_score"])
        for week in range(ROUNDS):
            chance.shuffle(names)
            for home, away in zip(names[::2], names[1::2], strict=True):
                loser, lead = chance.randint(50, 75), chance.randint(1, 25)
                scores = chance.sample([loser, loser + lead], 2)
                writer.writerow([dt.date(2024, 11, 4) + dt.timedelta(weeks=week), home, away, *scores])


def start_site(folder: Path) -> None:
    sys.path.insert(0, str(Path(__file__).parent.parent))
    os.environ.update(
        DJANGO_SETTINGS_MODULE="rankings.config.settings", FIELDHOUSE_DATA=str(folder), DATABASE_URL="", REDIS_URL=""
    )
    django.setup()
    assert folder.resolve() == settings.DATA_FOLDER, "the benchmark must not write to a real site"
    write_games(folder / "games.csv")
    quiet = {"stdout": io.StringIO(), "stderr": io.StringIO()}
    call_command("migrate", **quiet)
    call_command("import_games", LEAGUE, str(folder / "games.csv"), sport="basketball", **quiet)
    call_command("rate", **quiet)


def milliseconds(*jobs: Callable[[], object]) -> list[float]:
    """Each job's best time. They take turns, so that a busy moment slows all alike."""
    rounds = [[timeit.timeit(job, timer=time.process_time, number=1) for job in jobs] for _ in range(REPEATS)]
    return [1000 * min(times) for times in zip(*rounds, strict=True)]


def measure() -> list[float]:
    """The times of the whole page, of its table, and of a stock table that is handed the same cells ready-made."""
    # Not at the top: importing these reads the settings, which must first point at the scratch folder.
    import django_tables2 as tables

    from rankings.web.kit.tables import value_reader
    from rankings.web.ratings.rankings import rankings

    request = RequestFactory().get(f"/{LEAGUE}/?method=aasm_hca")
    rankings(request, LEAGUE)
    ours = request.__dict__.pop("drawn_tables")["rankings"]
    assert len(ours.data) == TEAMS
    rows = [
        {bound.name: SafeString(bound.column.html(value_reader(bound)(row), row)) for bound in ours.columns}
        for row in ours.data
    ]

    def stock() -> str:
        return tables.Table(rows, extra_columns=[(name, tables.Column()) for name in rows[0]]).as_html(request)

    return milliseconds(lambda: rankings(request, LEAGUE), lambda: ours.as_html(request), stock)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        start_site(Path(folder))
        page, table, stock = measure()
    print(f"Stock template, {TEAMS} teams: {stock:.1f} ms. The target is {TARGET} times as fast.")
    print(f"Our table: {table:.1f} ms, {stock / table:.1f} times as fast.")
    print(f"The whole uncached page, queries included: {page:.1f} ms, {stock / page:.1f} times as fast.")
    sys.exit(stock / table < TARGET)


if __name__ == "__main__":
    main()
