"""A ranking in the columns of the rankings CSV."""

import math

from rankings.engine.methods import COLUMNS, METHODS
from rankings.publishing.ranking import RECORD, Ranking

DECIMALS = 6


def ranking_rows(ranking: Ranking) -> tuple[list[str], list[list[object]]]:
    """The header, and a row for each rated team, in the order of the adjusted-margin table."""
    columns: dict[str, list[object]] = {
        "team": [team.name for team in ranking.teams],
        "conference": [team.conference for team in ranking.teams],
        "division": [team.division for team in ranking.teams],
    }
    for key in RECORD:
        columns[key] = [_number(value, 0) for value in ranking.values(key).tolist()]
    for key, column in COLUMNS.items():
        columns[key] = [_number(value, DECIMALS) for value in ranking.values(key).tolist()]
        if column.ranked:
            columns[f"{key}_rank"] = [_number(value, 0) for value in ranking.ranks(key).tolist()]
    figures = [_number(ranking.table.figures[key], DECIMALS) for key in ("hca", "aasm_hca_sigma")]
    rows = [
        [*(values[place] for values in columns.values()), section.number, *figures]
        for section in ranking.sections(METHODS["aasm_hca"])
        for place in section.places
    ]
    return [*columns, "group", "hca", "sigma"], rows


def _number(value: float, decimals: int) -> str | None:
    return None if math.isnan(value) else f"{value:z.{decimals}f}"
