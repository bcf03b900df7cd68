"""`import_games` on 25,000 games and on a league a tenth the size, as whole commands, in CPU time and peak memory."""

import argparse
import csv
import datetime as dt
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

MANAGE = Path(__file__).parent.parent / "manage.py"
SEASONS, ROUNDS = 4, 25
# Ten times the league may cost this many times as much.
MOST_GROWTH = 12


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write_league(path: Path, games: int) -> None:
    chance = random.Random(1)
    names = ["".join(chance.choices("abcdefghilmnoprstuw", k=9)).title() for _ in range(2 * games // SEASONS // ROUNDS)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["season", "date", "home", "away", "home_score", "away_score", "neutral", "overtimes", "stage"])
        for season in range(2020, 2020 + SEASONS):
            for number in range(ROUNDS):
                chance.shuffle(names)
                date = dt.date(season - 1, 11, 4) + dt.timedelta(days=5 * number)
                for home, away in zip(names[::2], names[1::2], strict=False):
                    writer.writerow([season, date, home, away, *chance.sample(range(45, 95), 2), 0, 0, "regular"])


def run(folder: Path, *arguments: object) -> Cost:
    scratch = {"FIELDHOUSE_DATA": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
    with tempfile.TemporaryFile("w+") as output:
        command = [sys.executable, str(MANAGE), *map(str, arguments)]
        process = subprocess.Popen(command, env=os.environ | scratch, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            output.seek(0)
            sys.exit(output.read())
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure(folder: Path, games: int, repeats: int) -> Cost:
    """Prints the costs for a league of this size, and returns that of its first import, without the start-up."""
    path = folder / f"{games}.csv"
    write_league(path, games)
    rounds = []
    for number in range(repeats):
        command = ("import_games", f"league-{games}-{number}", path, "--sport", "basketball")
        steps = ("import_games", "--help"), (*command, "--dry-run"), command, command
        rounds.append([run(folder, *step) for step in steps])
    idle, preview, first, again = map(min, zip(*rounds, strict=True))
    print(
        f"{games:,} games: import {first.seconds:.1f} s and {first.megabytes:.0f} MB, dry run {preview.seconds:.1f} s, "
        f"the same file again {again.seconds:.1f} s. Each includes {idle.seconds:.1f} s of start-up."
    )
    return Cost(first.seconds - idle.seconds, first.megabytes - idle.megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=25_000)
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many runs counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        run(Path(folder), "migrate")
        small, large = (measure(Path(folder), options.games // part, options.repeats) for part in (10, 1))
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    print(
        f"Ten times the league: {time:.1f} times the time, {memory:.1f} times the memory. The limit is {MOST_GROWTH}."
    )
    sys.exit(max(time, memory) > MOST_GROWTH)


if __name__ == "__main__":
    main()
