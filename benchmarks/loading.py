"""Getting a league into a site as its admin would, by `import_games` and `rate`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from django.conf import settings

from benchmarks.samples import Sample, as_csv
from rankings.models.league import League
from tests.processes import ROOT

SCRATCH = settings.DATA_FOLDER.parent
# A child starts with its parent's peak memory, so a small process stands between this one and the command.
LAUNCHER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(status)
"""


class Cost(NamedTuple):
    seconds: float  # of CPU
    megabytes: float  # at the peak


_loaded: set[str] = set()


def load(sample: Sample) -> League:
    """Into the site that this process uses, once however many parts ask."""
    if sample.slug not in _loaded:
        import_games(sample)
        run("rate", sample.slug)
        _loaded.add(sample.slug)
    return League.objects.get(slug=sample.slug)


@contextmanager
def new_site() -> Iterator[None]:
    """Commands that are run inside go to an empty site."""
    with TemporaryDirectory(dir=SCRATCH) as folder, patch.dict(os.environ, FIELDHOUSE_DATA=folder):
        run("migrate")
        yield


def import_games(sample: Sample) -> Cost:
    files = [SCRATCH / "games.csv", SCRATCH / "teams.csv"]
    for path, rows in zip(files, (sample.games, sample.teams), strict=True):
        path.write_bytes(as_csv(rows))
    return run("import_games", sample.slug, files[0], "--teams", files[1], "--sport", sample.sport)


def run(*arguments: object) -> Cost:
    command = [sys.executable, "-c", LAUNCHER, sys.executable, ROOT / "manage.py", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return Cost(*map(float, done.stdout.split()))
