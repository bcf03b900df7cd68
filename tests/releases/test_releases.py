"""What each release stored must open, whole, in this version."""

import csv
import gzip
import io
import json
from pathlib import Path

import pytest

from tests.processes import Site
from tests.releases.contents import COMMANDS

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/rows.json"))
# The published methods. Power may improve from one release to the next.
FIXED_COLUMNS = ("wins", "losses", "aasm_hca", "sos", "elo", "colley", "rpi")


def unpacked(release, name, target):
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(gzip.decompress((release / f"{name}.sqlite3.gz").read_bytes()))
    return target


def ratings(text):
    return [float(row[key]) for row in csv.DictReader(io.StringIO(text)) for key in FIXED_COLUMNS]


def assert_holds_all_of(release, site):
    rows = {(row["model"], row["pk"]): row["fields"] for row in json.loads(site.run(*COMMANDS["rows.json"]).stdout)}
    for row in json.loads((release / "rows.json").read_bytes()):
        assert rows[row["model"], row["pk"]].items() >= row["fields"].items()
    stored = ratings((release / "rankings.csv").read_text(encoding="utf-8"))
    assert ratings(site.run(*COMMANDS["rankings.csv"]).stdout) == pytest.approx(stored, abs=2e-6)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_database_migrates(release, tmp_path):
    site = Site(tmp_path, DATABASE_URL="")
    unpacked(release, "database", tmp_path / "data" / "fieldhouse.sqlite3")
    site.run("migrate")
    assert_holds_all_of(release, site)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_backup_restores(release, site, tmp_path):
    site.run("restore", unpacked(release, "backup", tmp_path / "site.backup"))
    assert_holds_all_of(release, site)
