"""The commands' CPU time from launch to exit, each on a site that holds one real league and nothing else."""

from collections.abc import Iterator

from benchmarks.figures import Figure, beside
from benchmarks.loading import SCRATCH, import_games, new_site, run
from benchmarks.samples import Sample, real
from rankings.backups.copying import LEFT_OUT

IDLE = "`rate` with nothing to do"


def measure() -> Iterator[Figure]:
    for slug in ("ncaa-men", "missouri-basketball"):
        for what, ours, baseline, theirs in _timings(real(slug)):
            yield beside(f"{what}, `{slug}`", ours, baseline, theirs)


def _timings(sample: Sample) -> Iterator[tuple[str, float, str, float]]:
    backup, dump = SCRATCH / "site.backup", SCRATCH / "site.json"
    with new_site():
        importing = import_games(sample).seconds
        rating, idle = _seconds("rate"), _seconds("rate")
        yield "`rate`, all seasons with tuning", rating, IDLE, idle
        for command in ("export_rankings", "backtest --csv"):
            yield f"`{command}`", _seconds(*command.split(), sample.slug), IDLE, idle
        yield (
            "`export_games`",
            _seconds("export_games", sample.slug),
            "`dumpdata`",
            _seconds("dumpdata", "rankings.Game"),
        )
        excluded = [f"--exclude={label}" for label in (*LEFT_OUT, "contenttypes", "auth.permission")]
        yield "`backup`", _seconds("backup", backup), "`dumpdata`", _seconds("dumpdata", *excluded, "--output", dump)
    with new_site():
        loading = _seconds("loaddata", dump)
    yield "`import_games`", importing, "`loaddata`", loading
    with new_site():
        yield "`restore`", _seconds("restore", backup), "`loaddata` and `rate`", loading + rating


def _seconds(*arguments: object) -> float:
    return run(*arguments).seconds
