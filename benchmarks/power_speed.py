"""A season forecast day by day, by Power and by kickscore's DifferenceModel (Lucas Maystre), in CPU time.

Both see the same games and nothing from earlier seasons but their settings. Needs `pip install kickscore`, and takes
several minutes. Usage: power_speed.py [FOLDER with a basketball league's games.csv and teams.csv]
"""

import csv
import datetime as dt
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import kickscore
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from rankings.engine.arrays import Floats, root_mean_square  # noqa: E402
from rankings.engine.games import Games  # noqa: E402
from rankings.engine.methods.power import POWER  # noqa: E402
from rankings.engine.power.tuning import tune  # noqa: E402
from rankings.engine.replay import replay  # noqa: E402
from rankings.engine.season import Season, Teams  # noqa: E402
from rankings.engine.sports import SPORTS  # noqa: E402

TARGET = 300
REPEATS = 5
# Standard deviations in points, as they are in college basketball, so that kickscore is not beaten by bad settings.
LUCK, TEAMS_APART, FORM, HOME = 10.5, 9.0, 3.0, 4.0
FORM_DAYS = 60.0


def read_seasons(folder: Path) -> list[Season]:
    teams, games = (
        list(csv.DictReader((folder / name).read_text("utf-8").splitlines())) for name in ("teams.csv", "games.csv")
    )
    seasons = []
    for year in sorted({team["season"] for team in teams}):
        rated = [team for team in teams if team["season"] == year and team["rated"] == "1"]
        place = {team["team"]: number for number, team in enumerate(rated)}
        rows = [row for row in games if row["season"] == year and row["home"] in place and row["away"] in place]
        played = Games.in_order(
            **{side: [place[row[side]] for row in rows] for side in ("home", "away")},
            **{key: [int(row[key]) for row in rows] for key in ("home_score", "away_score", "neutral")},
            overtime=[int(row["overtimes"]) for row in rows],
            day=[dt.date.fromisoformat(row["date"]).toordinal() for row in rows],
        )
        roster = replace(Teams.numbered(len(rated)), conferences=np.array([team["conference"] for team in rated]))
        seasons.append(Season(SPORTS["basketball"], roster, played, start=int(played.day[0])))
    return seasons


def by_power(season: Season) -> Floats:
    _, *tables = replay(season, methods=[POWER])
    return np.concatenate([table.games["power_margin"] for table in tables])


def by_kickscore(season: Season) -> Floats:
    model, kernel = kickscore.DifferenceModel(var=LUCK**2), kickscore.kernel
    for team in range(len(season.teams)):
        model.add_item(str(team), kernel.Constant(TEAMS_APART**2) + kernel.Exponential(FORM**2, FORM_DAYS))
    model.add_item("home", kernel.Constant(HOME**2))
    margins = []
    for day in season.days:
        games, when = season.games.on(day), np.array([float(day - season.start)])
        sides = [
            ([str(home)] if neutral else [str(home), "home"], [str(away)])
            for home, away, neutral in zip(games.home, games.away, games.neutral, strict=True)
        ]
        playing = {name for home, away in sides for name in home + away}
        means = {name: model.item[name].predict(when)[0][0] if margins else 0.0 for name in playing}
        for (home, away), margin in zip(sides, games.regulation_margin, strict=True):
            margins.append(sum(means[name] for name in home) - means[away[0]])
            model.observe(home, away, margin, t=when[0])
        model.fit()
    return np.array(margins)


def measured(forecaster: Callable[[Season], Floats], season: Season) -> tuple[float, float]:
    started = time.process_time()
    margins = forecaster(season)
    return time.process_time() - started, root_mean_square(season.games.margin - margins)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT.parent / "shared" / "data" / "ncaa-men"
    *_, before, season = read_seasons(folder)
    season = replace(season, constants=tune([before]))
    by_kickscore(replace(season, games=season.games[:20]))  # so that Numba's compiling is not timed
    theirs, their_error = measured(by_kickscore, season)
    ours, our_error = min(measured(by_power, season) for _ in range(REPEATS))
    print(f"{len(season.teams)} teams, {len(season.games):,} games on {len(season.days)} days.")
    print(f"kickscore: {theirs:.1f} s, margin error {their_error:.2f}.")
    print(f"Power: {ours:.2f} s, margin error {our_error:.2f}: {theirs / ours:.0f} times as fast (target {TARGET}).")
    sys.exit(theirs / ours < TARGET or our_error > their_error)


if __name__ == "__main__":
    main()
