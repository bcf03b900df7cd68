"""What a reader's picks would change."""

import numpy as np

from rankings.engine import table as engine
from rankings.engine.methods import COLUMNS
from rankings.engine.standings import Schedule
from rankings.publishing.race import Race
from rankings.publishing.ranking import Ranking, column_ranks
from rankings.web.kit.columns import MovementColumn, NamedColumn, PlaceColumn, TeamColumn
from rankings.web.kit.selection import Selection
from rankings.web.kit.tables import Table
from rankings.web.odds import columns
from rankings.web.ratings.team_table import at, number_column, record_column


class ScenarioTable(Table):
    team = TeamColumn("Team", "team.name", link="url")


def odds_table(selection: Selection, ranking: Ranking, now: Race, then: Race) -> Table:
    shown: list[NamedColumn] = [("title", columns.title_column("Title", then, css="key"))]
    if then is not now:
        shown.append(("before", columns.title_column("Before", now, bar=False, title="The odds without your picks")))
    shown += [
        ("record", record_column("Record", then.records(then.games), "In the standings, with your picks")),
        ("projected", columns.finish_column(then)),
        *columns.power_columns(ranking, then.table),
    ]
    rows = columns.rows_of(selection, ranking, then.in_order())
    return ScenarioTable(rows, extra_columns=shown, order_by="-title", name="title odds", caption="Title odds")


def ratings_table(selection: Selection, ranking: Ranking, after: engine.Table, picked: Schedule) -> Table:
    power, ranks = COLUMNS["power"], column_ranks(after, "power")
    shown = [
        ("power", number_column(power, after.teams["power"], css="key")),
        ("change", MovementColumn("Change", at(after.teams["power"] - ranking.values("power")), digits=power.digits)),
        ("rank", PlaceColumn("Rank", at(ranks))),
        ("places", MovementColumn("Places", at(ranking.ranks("power") - ranks))),
    ]
    rows = columns.rows_of(selection, ranking, np.union1d(picked.home, picked.away).tolist())
    return ScenarioTable(
        rows, extra_columns=shown, order_by="-power", name="ratings", caption="Ratings", prefix="ratings-"
    )
