"""A published table: one for the eve of a season, and one for each day with games."""

import datetime as dt
from typing import Self

import numpy as np
from django.db import models

from rankings.engine.arrays import Floats, Frame
from rankings.engine.table import Table

NUMBER = np.dtype("<f8")


def pack(frame: Frame) -> tuple[str, bytes]:
    """The names, and the columns one after another, so that SQL can cut out a single one."""
    return " ".join(frame), np.array(list(frame.values()), NUMBER).tobytes()


def as_columns(values: bytes | memoryview, count: int) -> Floats:
    numbers = np.frombuffer(values, NUMBER)
    return numbers.reshape(count, len(numbers) // max(count, 1))


def unpack(names: str, values: bytes | memoryview) -> Frame:
    keys = names.split()
    return dict(zip(keys, as_columns(values, len(keys)), strict=True))


def unpack_figures(names: str, values: bytes | memoryview) -> dict[str, float]:
    return dict(zip(names.split(), np.frombuffer(values, NUMBER).tolist(), strict=True))


class Snapshot(models.Model):
    season = models.ForeignKey("Season", models.CASCADE, related_name="snapshots", db_index=False)
    date = models.DateField()
    team_count = models.PositiveIntegerField()
    figure_names = models.TextField()
    figure_values = models.BinaryField()
    game_names = models.TextField()
    game_values = models.BinaryField()
    team_names = models.TextField()
    team_values = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "date"], name="one_snapshot_a_day")]

    def __str__(self) -> str:
        return f"Ratings as of {self.date}"

    @classmethod
    def of(cls, season_id: int, table: Table) -> Self:
        snapshot = cls(season_id=season_id, date=dt.date.fromordinal(table.day), team_count=len(table.team_ids))
        snapshot.figure_names, snapshot.figure_values = pack({k: np.array(v) for k, v in table.figures.items()})
        snapshot.game_names, snapshot.game_values = pack(table.games)
        snapshot.team_names, snapshot.team_values = pack({"id": table.team_ids.astype(NUMBER)} | table.teams)
        return snapshot

    def table(self) -> Table:
        teams = unpack(self.team_names, self.team_values)
        return Table(
            day=self.date.toordinal(),
            team_ids=teams.pop("id").astype(np.int64),
            teams=teams,
            figures=unpack_figures(self.figure_names, self.figure_values),
            games=unpack(self.game_names, self.game_values),
        )
