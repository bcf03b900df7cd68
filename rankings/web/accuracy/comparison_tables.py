"""The comparison page's tables."""

from rankings.web.accuracy.scorecard import Row
from rankings.web.kit.columns import NumberColumn, PlaceColumn, RecordColumn, TeamColumn, TextColumn
from rankings.web.kit.tables import Table

SPREAD = "Places between the team's best and worst rank"


class RankColumn(PlaceColumn):
    kind = "num"  # as wide and as dark as any other number


class ComparisonTable(Table):
    caption = "Each team's rank under every method"

    place = PlaceColumn("#", title="The consensus: teams in the order of their average rank")
    team = TeamColumn("Team", link="url")
    record = RecordColumn("W–L", css="desktop-only")
    mean = NumberColumn("Average", title="The mean of the team's ranks", css="key", initial_sort_descending=False)
    spread = NumberColumn("Spread", digits=0, title=SPREAD)

    def section(self, row: Row) -> str:
        return row["section"]


class DisagreementsTable(Table):
    caption = "The largest disagreements"

    team = TeamColumn("Team", link="url")
    record = RecordColumn("W–L", css="desktop-only")
    best = NumberColumn("Best rank", digits=0, note="best_by")
    worst = NumberColumn("Worst rank", digits=0, note="worst_by")
    spread = NumberColumn("Spread", digits=0, title=SPREAD, css="key")

    class Meta:
        empty_text = "The methods agree on every team."


def correlations_table(labels: list[str], values: list[list[float]]) -> Table:
    keys = [f"with_{place}" for place in range(len(labels))]
    columns = [("label", TextColumn("Ranking"))]
    columns += [(key, NumberColumn(label, digits=2)) for key, label in zip(keys, labels, strict=True)]
    rows = [{"label": label, **dict(zip(keys, row, strict=True))} for label, row in zip(labels, values, strict=True)]
    return Table(rows, name="correlations", caption="Rank correlations", extra_columns=columns, orderable=False)
