"""Every page, chart, API call and desk action, through all of Django and none of the page cache."""

from collections.abc import Iterator

from benchmarks.figures import Figure, duration
from benchmarks.samples import generated, real
from benchmarks.visits import visit_all

LIMITS = {"public pages": 0.1, "charts": 0.15, "API calls": 0.1, "desk pages and actions": 0.1}


def measure() -> Iterator[Figure]:
    samples = {"30 teams": generated(30)} | {f"`{slug}`": real(slug) for slug in ("ncaa-men", "missouri-basketball")}
    leagues = {name: visit_all(sample) for name, sample in samples.items()}
    for name, visits in leagues.items():
        for kind, limit in LIMITS.items():
            times = sorted(
                ((visit.seconds, what) for what, visit in visits.items() if visit.kind == kind), reverse=True
            )
            listed = [timed for timed in times if timed[0] >= limit] or times[:1]
            measured = ", ".join(f"{duration(seconds)} (`{what}`)" for seconds, what in listed)
            what = f"Slowest of {len(times)} uncached {kind}, {name}"
            yield Figure(what, measured, f"under {duration(limit)}", times[0][0] < limit)
