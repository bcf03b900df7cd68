"""Power's accuracy on real results, through `backtest --csv`. BENCH_LEAGUES=nfl,mlb picks some of the leagues."""

import csv
import io
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from django.core.management import call_command

from benchmarks.figures import Figure
from benchmarks.loading import load
from benchmarks.samples import Row, read, real, real_folder
from rankings.engine.accuracy import LOG_LOSS, MARGIN_ERROR, WINNERS, calibration, calibration_gap
from rankings.engine.arrays import Floats, Frame, root_mean_square
from rankings.engine.method import Prediction
from rankings.models.season import Season
from rankings.publishing.history import rated_games


class League(NamedTuple):
    sport: str
    first_scored: int
    floor: float  # the margin error of a prototype that was tuned on earlier seasons only


LEAGUES = {
    "ncaa-men": League("basketball", 2024, 11.43),
    "missouri-basketball": League("basketball", 2026, 13.47),
    "wisconsin-basketball": League("basketball", 2026, 15.79),
    "missouri-football": League("football", 2023, 17.46),
    "nfl": League("football", 2013, 13.24),
    "missouri-softball": League("softball", 2025, 6.06),
    "mlb": League("baseball", 2016, 4.42),
    "england-soccer": League("soccer", 2017, 1.61),
    "nebraska-volleyball": League("volleyball", 2025, 1.57),
}
LINE = "betting line"
TO_BEAT = ("Massey", "ESPN BPI")
CALIBRATED_WITHIN = 0.02
DRAWS = 2000


def column(rows: Iterable[Row], name: str) -> Floats:
    return np.array([float(row[name] or "nan") for row in rows])


def said(rows: list[Row]) -> Prediction:
    return Prediction(column(rows, "home_margin"), column(rows, "home_win_probability"), column(rows, "home_margin"))


def margins(rows: list[Row]) -> Floats:
    return column(rows, "home_score") - column(rows, "away_score")


def check_forecasts(by_method: dict[str, list[Row]], floor: float) -> Iterator[Figure]:
    power, actual = said(by_method["power"]), margins(by_method["power"])
    error, winners = (measure.of(power, actual).value for measure in (MARGIN_ERROR, WINNERS))
    yield Figure("margin error", f"{error:.3f} ({winners:.1%} of winners)", f"at most {floor}", error <= floor)
    ours, adjusted, elo = (LOG_LOSS.of(said(by_method[key]), actual).value for key in ("power", "aasm_hca", "elo"))
    yield Figure(
        "log loss", f"{ours:.4f}", f"below AASM+HCA {adjusted:.4f} and Elo {elo:.4f}", ours < min(adjusted, elo)
    )

    gap, chances = calibration_gap(calibration(power.probability, actual)), power.probability[actual != 0]
    rng = np.random.default_rng(0)
    gaps = [calibration_gap(calibration(chances, chances - rng.random(len(chances)))) for _ in range(DRAWS)]
    by_chance = np.quantile(gaps, 0.95)
    target = f"under {100 * CALIBRATED_WITHIN:g}, or the {100 * by_chance:.2f} that chance allows"
    yield Figure("calibration gap", f"{100 * gap:.2f} points", target, gap < CALIBRATED_WITHIN or gap <= by_chance)


def check_rivals(power: list[Row], rivals: Path) -> Iterator[Figure]:
    """Margin errors on the games that every source forecast, relative to the betting line's."""
    theirs: dict[str, dict[tuple[str, ...], float]] = defaultdict(dict)
    for row in read(rivals):
        if row["home_margin"]:
            theirs[row["source"]][row["date"], row["home"], row["away"]] = float(row["home_margin"])
    if not set(TO_BEAT) <= theirs.keys():
        return
    shared = {
        game: row
        for row in power
        if (game := (row["date"], row["home"], row["away"])) and all(game in games for games in theirs.values())
    }
    forecasts = {source: np.array([games[game] for game in shared]) for source, games in theirs.items()}
    forecasts["Power"] = column(shared.values(), "home_margin")
    errors = {who: root_mean_square(margins([*shared.values()]) - values) for who, values in forecasts.items()}
    listed = ", ".join(f"{who} {errors[who] / errors[LINE]:.4f}" for who in sorted(errors, key=errors.__getitem__))
    ahead = all(errors["Power"] < errors[rival] for rival in TO_BEAT)
    yield Figure(f"error on {len(shared):,} shared games", listed, f"below {' and '.join(TO_BEAT)}", ahead)


def check_scores(slug: str, first_scored: int) -> Iterator[Figure]:
    """`backtest` prints no projected scores, so these are read from the tables that it published."""
    misses = []
    for season in Season.objects.filter(league__slug=slug, year__gte=first_scored):
        games = rated_games(season.snapshots.all())
        projected = np.column_stack((games["power_home_score"], games["power_away_score"]))
        misses += [scores - np.stack((projected[row], *averages)) for row, scores, *averages in season_averages(games)]
    power, own, both = np.sqrt(np.mean(np.square(misses), axis=(0, 2)))
    target = f"below the team's average {own:.3f}, and that blended with the opponent's {both:.3f}"
    yield Figure("score error", f"{power:.3f}", target, power < min(own, both))


def season_averages(games: Frame) -> Iterator[tuple[int, Floats, Floats, Floats]]:
    """For each game of two teams that have played: its row, its scores, and two forecasts of them from earlier days."""
    sides = np.column_stack((games["home"], games["away"])).astype(int)
    scores = np.column_stack((games["home_score"], games["away_score"]))
    scored, allowed, played = np.zeros((3, sides.max() + 1))
    for day in np.unique(games["day"]):
        today = np.flatnonzero(games["day"] == day)
        for row in today[played[sides[today]].all(axis=1)]:
            own, given_up = (sums[sides[row]] / played[sides[row]] for sums in (scored, allowed))
            yield row, scores[row], own, (own + given_up[::-1]) / 2
        for sums, values in ((scored, scores[today]), (allowed, scores[today, ::-1]), (played, 1)):
            np.add.at(sums, sides[today], values)


def check_league(slug: str, league: League) -> Iterator[Figure]:
    load(real(slug, league.sport))
    call_command("backtest", slug, "--csv", stdout=(printed := io.StringIO()))
    by_method = defaultdict(list)
    for row in csv.DictReader(printed.getvalue().splitlines()):
        if int(row["season"]) >= league.first_scored:
            by_method[row["method"]].append(row)
    yield from check_forecasts(by_method, league.floor)
    if league.sport != "volleyball":
        yield from check_scores(slug, league.first_scored)
    if (rivals := real_folder(slug) / "rivals.csv").exists():
        yield from check_rivals(by_method["power"], rivals)


def measure() -> Iterator[Figure]:
    for slug in os.environ.get("BENCH_LEAGUES", ",".join(LEAGUES)).split(","):
        for figure in check_league(slug, LEAGUES[slug]):
            yield figure._replace(what=f"`{slug}`: {figure.what}")
