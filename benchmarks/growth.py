"""A league the size of ncaa-men and one ten times that, from one generator. Also the simulation's own target."""

from collections.abc import Iterator

import numpy as np

from benchmarks.figures import Figure, best_cpu_times, duration, under
from benchmarks.loading import Cost, import_games, load, new_site, run
from benchmarks.samples import NCAA_TEAMS, Sample, generated, real
from benchmarks.visits import peak_megabytes, visit_all
from rankings.engine.simulate import title_odds
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking

MOST_GROWTH = 12
# The small league's turns last a second each, so it takes more of them.
TURNS = (0, 0, 1, 0, 0, 1, 0, 0)
TARGET = f"at most {MOST_GROWTH} times"


def measure() -> Iterator[Figure]:
    yield under("10,000 simulated seasons of all of `ncaa-men`", _simulation(real("ncaa-men")).seconds, 1)
    samples = generated(NCAA_TEAMS), generated(10 * NCAA_TEAMS)
    # Means, as a short run can fall wholly within a quiet moment and a long one cannot.
    costs = np.array([_loading(samples[turn].under_way()) for turn in TURNS])
    runs = [costs[np.equal(TURNS, turn)].mean(axis=0) for turn in range(len(samples))]
    for step, what in enumerate(("import", "rating and tuning")):
        yield _growth(what, *(Cost(*means[step + 1] - means[0]) for means in runs))
    yield _growth("10,000 simulated seasons", *(_simulation(sample.under_way()) for sample in samples))
    small, large = (visit_all(sample, with_memory=True) for sample in samples)
    for label, field in (("time", "seconds"), ("memory", "megabytes")):
        growth = sorted((getattr(large[what], field) / getattr(small[what], field), what) for what in small)[::-1]
        listed = [grown for grown in growth if grown[0] > MOST_GROWTH] or growth[:1]
        measured = ", ".join(f"{times:.1f} times (`{what}`)" for times, what in listed)
        yield Figure(f"Ten times the league: {label} of the worst page", measured, TARGET, growth[0][0] <= MOST_GROWTH)
    more = [
        f"`{what}`: {small[what].queries} to {large[what].queries}"
        for what in small
        if large[what].queries > small[what].queries
    ]
    measured = ", ".join(more) or f"no more on any of {len(small)} pages and actions"
    yield Figure("Ten times the league: queries", measured, "no more", not more)


def _loading(sample: Sample) -> tuple[Cost, Cost, Cost]:
    """A command's start-up, which would flatter the ratios, then importing, and then rating."""
    with new_site():
        return run("rate"), import_games(sample), run("rate")


def _growth(what: str, small: Cost, large: Cost) -> Figure:
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    measured = f"time {time:.1f} times ({duration(large.seconds)}), memory {memory:.1f} ({large.megabytes:.0f} MB)"
    return Figure(f"Ten times the league: {what}", measured, TARGET, max(time, memory) <= MOST_GROWTH)


def _simulation(sample: Sample) -> Cost:
    """The whole league as one race, from the eve of its last season."""
    season = load(sample).seasons.last()
    eve = season.snapshots.earliest("date").date
    race = Race.of(Ranking.as_of(season, eve), as_of=eve)

    def simulate() -> None:
        title_odds(race.table, race.members, race.games, race.sport, runs=10_000)

    return Cost(*best_cpu_times(simulate, turns=1, calls=2), peak_megabytes(simulate))
