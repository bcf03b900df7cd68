"""Power's accuracy targets, measured on real results through `import_games` and `backtest --csv`.

Usage: accuracy.py [LEAGUE ...] [--data FOLDER]. Exits non-zero if a target is missed.
"""

import argparse
import csv
import io
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import django
import numpy as np
from django.core.management import call_command

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from rankings.engine.accuracy import LOG_LOSS, MARGIN_ERROR, WINNERS, calibration, calibration_gap  # noqa: E402
from rankings.engine.arrays import Floats, Frame, root_mean_square  # noqa: E402
from rankings.engine.method import Prediction  # noqa: E402

Row = dict[str, str]


class League(NamedTuple):
    sport: str
    first_scored: int
    floor: float  # the margin error of a prototype that was tuned on earlier seasons only


class Check(NamedTuple):
    finding: str
    met: bool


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


def command(*words: object) -> str:
    output = io.StringIO()
    call_command(*map(str, words), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def column(rows: Iterable[Row], name: str) -> Floats:
    return np.array([float(row[name] or "nan") for row in rows])


def said(rows: list[Row]) -> Prediction:
    return Prediction(column(rows, "home_margin"), column(rows, "home_win_probability"), column(rows, "home_margin"))


def margins(rows: list[Row]) -> Floats:
    return column(rows, "home_score") - column(rows, "away_score")


def check_forecasts(by_method: dict[str, list[Row]], floor: float) -> Iterator[Check]:
    power, actual = said(by_method["power"]), margins(by_method["power"])
    error, winners = (measure.of(power, actual).value for measure in (MARGIN_ERROR, WINNERS))
    yield Check(f"margin error {error:.3f}, floor {floor} ({winners:.1%} of winners)", error <= floor)
    ours, adjusted, elo = (LOG_LOSS.of(said(by_method[key]), actual).value for key in ("power", "aasm_hca", "elo"))
    yield Check(f"log loss {ours:.4f}, AASM+HCA {adjusted:.4f}, Elo {elo:.4f}", ours < min(adjusted, elo))

    gap, chances = calibration_gap(calibration(power.probability, actual)), power.probability[actual != 0]
    rng = np.random.default_rng(0)
    gaps = [calibration_gap(calibration(chances, chances - rng.random(len(chances)))) for _ in range(DRAWS)]
    by_chance = np.quantile(gaps, 0.95)
    finding = f"calibration gap {100 * gap:.2f} points, up to {100 * by_chance:.2f} by chance"
    yield Check(finding, gap < CALIBRATED_WITHIN or gap <= by_chance)


def check_rivals(power: list[Row], rivals: Path) -> Iterator[Check]:
    """Margin errors on the games that every source forecast, relative to the betting line's."""
    theirs: dict[str, dict[tuple[str, ...], float]] = defaultdict(dict)
    for row in csv.DictReader(rivals.read_text("utf-8").splitlines()):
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
    yield Check(f"on {len(shared):,} games: {listed}", all(errors["Power"] < errors[rival] for rival in TO_BEAT))


def check_scores(slug: str, first_scored: int) -> Iterator[Check]:
    """`backtest` prints no projected scores, so these are read from the tables that it published."""
    from rankings.models.season import Season
    from rankings.publishing.history import rated_games

    misses = []
    for season in Season.objects.filter(league__slug=slug, year__gte=first_scored):
        games = rated_games(season.snapshots.all())
        projected = np.column_stack((games["power_home_score"], games["power_away_score"]))
        misses += [scores - np.stack((projected[row], *averages)) for row, scores, *averages in season_averages(games)]
    power, own, both = np.sqrt(np.mean(np.square(misses), axis=(0, 2)))
    finding = f"score error {power:.3f}, own average {own:.3f}, blended with the opponent's allowed {both:.3f}"
    yield Check(finding, power < min(own, both))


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


def check_league(folder: Path) -> Iterator[Check]:
    slug, league = folder.name, LEAGUES[folder.name]
    command("import_games", slug, folder / "games.csv", "--sport", league.sport, "--teams", folder / "teams.csv")
    command("rate", slug)
    by_method = defaultdict(list)
    for row in csv.DictReader(command("backtest", slug, "--csv").splitlines()):
        if int(row["season"]) >= league.first_scored:
            by_method[row["method"]].append(row)
    yield from check_forecasts(by_method, league.floor)
    if league.sport != "volleyball":
        yield from check_scores(slug, league.first_scored)
    if (folder / "rivals.csv").exists():
        yield from check_rivals(by_method["power"], folder / "rivals.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("leagues", nargs="*", metavar="LEAGUE", help=", ".join(LEAGUES))
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data", help="holds a folder per league")
    options = parser.parse_args()
    folders = [options.data / slug for slug in options.leagues or LEAGUES]
    for folder in folders:
        if folder.name not in LEAGUES or not folder.is_dir():
            parser.error(f"there are no known results in {folder}")
    missed = 0
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="rankings.config.settings", FIELDHOUSE_DATA=data, DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        command("migrate")
        for folder in folders:
            print(folder.name)
            for check in check_league(folder):
                print(f"  {'met   ' if check.met else 'MISSED'} {check.finding}", flush=True)
                missed += not check.met
    sys.exit(f"Targets missed: {missed}" if missed else 0)


if __name__ == "__main__":
    main()
