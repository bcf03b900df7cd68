"""Every page, chart, API call and action, through all of Django and none of the page cache.

An action is one request. The page that it leads to is timed as a page.
"""

from collections.abc import Iterator

from django.contrib.auth.hashers import make_password

from benchmarks.figures import Figure, beside, duration, elapsed
from benchmarks.samples import generated, real
from benchmarks.visits import ACCOUNTS, ADMIN, API, CHARTS, DESK, PUBLIC, Visit, visit_accounts, visit_all

LIMIT = 0.1
LIMITS = {PUBLIC: LIMIT, CHARTS: 0.15, API: LIMIT, DESK: LIMIT, ADMIN: LIMIT}


def measure() -> Iterator[Figure]:
    samples = {"30 teams": generated(30)} | {f"`{slug}`": real(slug) for slug in ("ncaa-men", "missouri-basketball")}
    for name, sample in samples.items():
        visits = visit_all(sample)
        for kind, limit in LIMITS.items():
            of_kind = {what: visit for what, visit in visits.items() if visit.kind == kind}
            yield _slowest(f"uncached {kind}, {name}", of_kind, limit)
    seconds, what = max((visit.seconds, what) for what, visit in visit_accounts(samples["30 teams"]).items())
    one_hash = elapsed(lambda: make_password("any password"))
    yield beside(f"Slowest of the {ACCOUNTS} ({what})", seconds, "one hash, which is slow on purpose", one_hash)


def _slowest(label: str, visits: dict[str, Visit], limit: float) -> Figure:
    """Names every one that is over the limit, or else the slowest."""
    times = sorted(((visit.seconds, what) for what, visit in visits.items()), reverse=True)
    listed = [timed for timed in times if timed[0] >= limit] or times[:1]
    measured = ", ".join(f"{duration(seconds)} (`{what}`)" for seconds, what in listed)
    return Figure(f"Slowest of {len(times)} {label}", measured, f"under {duration(limit)}", times[0][0] < limit)
