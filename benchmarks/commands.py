"""The commands, from launch to exit, on a site that holds the four seasons of ncaa-men and nothing else."""

from collections.abc import Iterator

from benchmarks.figures import Figure, beside, elapsed
from benchmarks.loading import SCRATCH
from benchmarks.samples import real_folder
from rankings.backups.copying import LEFT_OUT
from tests.processes import Site

LEAGUE = "ncaa-men"


def measure() -> Iterator[Figure]:
    site, folder = _new_site("commands"), real_folder(LEAGUE)
    site.run("import_games", LEAGUE, folder / "games.csv", "--teams", folder / "teams.csv", "--sport", "basketball")
    site.run("rate")
    idle = _seconds(site, "rate")
    for command in ("rate --rebuild", "export_rankings", "backtest", "backtest --csv"):
        yield beside(f"`{command}`", _seconds(site, *command.split(), LEAGUE), "`rate` with nothing to do", idle)
    yield from _backups(site)


def _backups(site: Site) -> Iterator[Figure]:
    backup, dump = SCRATCH / "site.backup", SCRATCH / "site.json"
    excluded = [f"--exclude={label}" for label in (*LEFT_OUT, "contenttypes", "auth.permission")]
    dumping = _seconds(site, "dumpdata", *excluded, "--output", dump)
    yield beside("`backup`", _seconds(site, "backup", backup), "Django's `dumpdata`", dumping)
    restored, loaded = _new_site("restored"), _new_site("loaded")
    loading = _seconds(loaded, "loaddata", dump) + _seconds(loaded, "rate", "--rebuild")
    yield beside("`restore`", _seconds(restored, "restore", backup), "`loaddata` and `rate --rebuild`", loading)


def _new_site(name: str) -> Site:
    site = Site(SCRATCH / name, DATABASE_URL="")
    site.run("migrate")
    return site


def _seconds(site: Site, *arguments: object) -> float:
    return elapsed(lambda: site.run(*arguments))
