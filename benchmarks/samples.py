"""The leagues that are measured, as the rows of their two files."""

import csv
import datetime as dt
import io
import math
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from rankings.demo import results
from rankings.engine.sports import SPORTS
from tests.processes import ROOT

Row = dict[str, str]

# A generated season has the shape of one of ncaa-men.
NCAA_TEAMS, CONFERENCE_SIZE = 364, 14
OPEN_ROUNDS, ROUNDS, DAYS_PER_ROUND = 13, 32, 5
REGION_SIDE = 3  # in conferences, which stand on a square grid
# A season under way has played this share of its games, and has a very busy night ahead.
SHARE_PLAYED, GAMES_TODAY = 0.8, 260


class Sample(NamedTuple):
    slug: str
    teams: list[Row]
    games: list[Row]
    sport: str = "basketball"

    @property
    def last_year(self) -> str:
        return max(game["season"] for game in self.games)

    def last_season_alone(self) -> "Sample":
        year = self.last_year
        teams, games = ([row for row in rows if row["season"] == year] for rows in (self.teams, self.games))
        return self._replace(slug=f"{self.slug}-{year}", teams=teams, games=games)

    def under_way(self) -> "Sample":
        """Moved in time so that its last season is being played now."""
        year, today = self.last_year, dt.datetime.now(dt.UTC).date()
        last_season = sorted(game["date"] for game in self.games if game["season"] == year)
        shift = today - dt.date.fromisoformat(last_season[int(SHARE_PLAYED * len(last_season))])
        rated = {team["team"] for team in self.teams if team["season"] == year and team["rated"] == "1"}
        tonight: set[frozenset[str]] = set()
        games = []
        for game in sorted(self.games, key=lambda game: game["date"]):
            date, pair = dt.date.fromisoformat(game["date"]) + shift, frozenset((game["home"], game["away"]))
            if date >= today:
                game = game | {"home_score": "", "away_score": "", "overtimes": "0"}
                is_tonight = pair <= rated and pair not in tonight and len(tonight) < min(GAMES_TODAY, len(rated))
                tonight |= {pair} if is_tonight else set()
                date = today if is_tonight else date + dt.timedelta(days=1)
            games.append(game | {"date": date.isoformat()})
        later = int(games[-1]["date"][:4]) - int(year)
        teams, games = (
            [row | {"season": str(int(row["season"]) + later)} for row in rows] for rows in (self.teams, games)
        )
        return Sample(f"{self.slug}-now", teams, games, self.sport)


def real_folder(slug: str) -> Path:
    folder = Path(os.environ.get("BENCH_DATA") or ROOT.parent / "shared" / "data") / slug
    if not (folder / "games.csv").exists():
        sys.exit(f"This part needs real results: games.csv and teams.csv in {folder}. BENCH_DATA names their parent.")
    return folder


def read(path: Path) -> list[Row]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def real(slug: str, sport: str = "basketball") -> Sample:
    return Sample(slug, read(real_folder(slug) / "teams.csv"), read(real_folder(slug) / "games.csv"), sport)


def generated(size: int, years: tuple[int, ...] = (2024, 2025)) -> Sample:
    """Teams meet only their conference and its neighbours, which makes ratings much harder to solve than a mix does."""
    chance = Random(size)
    names = ["".join(chance.choices("abcdefghilmnoprstuw", k=9)).title() for _ in range(size)]
    conference = {name: place // CONFERENCE_SIZE for place, name in enumerate(names)}
    strength = {name: chance.gauss(0, 0.8) for name in names}
    teams = [
        {"season": str(year), "team": name, "conference": f"Conference {number}", "division": "I", "rated": "1"}
        for year in years
        for name, number in conference.items()
    ]
    games = []
    for year in years:
        for day, home, away in _schedule(conference, chance):
            result = results.play(
                SPORTS["basketball"], strength[home] - strength[away] + results.HOME_EDGE, chance, needs_winner=True
            )
            date = dt.date(year - 1, 11, 4) + dt.timedelta(day)
            row = {"season": year, "date": date, "home": home, "away": away, "overtimes": 0} | result
            games.append({key: str(value) for key, value in row.items()})
    return Sample(f"teams-{size}", teams, games)


def _schedule(conference: dict[str, int], chance: Random) -> Iterator[tuple[int, str, str]]:
    width = math.isqrt(max(conference.values())) + 1
    for number in range(ROUNDS):
        side = REGION_SIDE if number < OPEN_ROUNDS else 1
        east, north = chance.randrange(side), chance.randrange(side)  # the regions' borders move each round
        regions = defaultdict(list)
        for name, place in conference.items():
            regions[(place % width + east) // side, (place // width + north) // side].append(name)
        for names in regions.values():
            chance.shuffle(names)
            for home, away in zip(names[::2], names[1::2], strict=True):
                yield DAYS_PER_ROUND * number + chance.randrange(DAYS_PER_ROUND), home, away
