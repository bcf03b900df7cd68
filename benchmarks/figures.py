"""Timing, and a result beside its target."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool

    def as_row(self) -> str:
        result = "**MISSED**" if not self.met else "met" if self.target else ""
        return f"| {self.what} | {self.measured} | {self.target or 'none'} | {result} |"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def under(what: str, seconds: float, limit: float, detail: str = "") -> Figure:
    return Figure(what, duration(seconds) + detail, f"under {duration(limit)}", seconds < limit)


def faster(what: str, ours: float, peer: str, theirs: float, times: int) -> Figure:
    measured = f"{theirs / ours:.1f} times: {duration(ours)} against {duration(theirs)}"
    return Figure(what, measured, f"{times} times {peer}", theirs / ours >= times)


def beside(what: str, ours: float, baseline: str, theirs: float) -> Figure:
    """For work that has no target."""
    return Figure(what, f"{duration(ours)}: {ours / theirs:.2f} of the {duration(theirs)} for {baseline}", "", True)


def elapsed(job: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    job()
    return clock() - started


def best_cpu_times(*jobs: Callable[[], object], turns: int = 15, calls: int = 4) -> list[float]:
    """Each job's best time. They take turns of a few calls, so that a busy moment slows all alike."""
    timings = [[min(elapsed(job, time.process_time) for _ in range(calls)) for job in jobs] for _ in range(turns)]
    return [min(times) for times in zip(*timings, strict=True)]
