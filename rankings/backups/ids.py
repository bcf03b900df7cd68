"""History and the imports' undo notes name deleted rows by id, so after a restore no new row may take one."""

from collections.abc import Iterator
from typing import Any

from django.db import connection
from django.db.models import BigIntegerField, Max, Model
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.models.imports import Import
from rankings.models.season import Season
from rankings.models.team import Alias, School, Team


def skip_ids_on_record() -> Iterator[str]:
    """The SQL that moves each table's next id past them."""
    for model, ids in _on_record().items():
        table, highest = model._meta.db_table, max([_highest(model, "pk"), *ids])
        if connection.vendor == "sqlite":
            yield f"DELETE FROM sqlite_sequence WHERE name = '{table}'"
            yield f"INSERT INTO sqlite_sequence VALUES ('{table}', {highest:d})"
        else:
            yield f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), {highest:d})"


def _on_record() -> dict[type[Model], list[int]]:
    notes = list(Import.objects.values_list("side_effects", flat=True))

    def noted(kind: str) -> list[Any]:
        return [each for note in notes for each in note.get(kind, [])]

    # A deleted team's games were deleted or given to another, and either change records them as they were.
    sides = [_highest(GameChange, Cast(KT(f"before__{side}_id"), BigIntegerField())) for side in ("home", "away")]
    return {
        Game: [_highest(GameChange, "game_id")],
        Team: [*sides, *noted("teams")],
        Alias: noted("aliases"),
        School: noted("new_schools"),
        Season: [season for season, *_ in noted("seasons")],
    }


def _highest(model: type[Model], value: Any) -> int:
    return model._default_manager.aggregate(highest=Max(value, default=1))["highest"]
