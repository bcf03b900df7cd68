"""Each team's rank under every method and outside ranking, and how far they agree."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpRequest, HttpResponse

from rankings.engine.arrays import Flags, Floats
from rankings.engine.consensus import correlation, disagreement, mean_rank
from rankings.engine.groups import stands_in_tiers
from rankings.engine.methods import METHODS
from rankings.engine.ranks import rank
from rankings.engine.weeks import WEEK
from rankings.models.outside import OutsideRanking
from rankings.publishing.outside import Aliases, ranked_ids, rankings_of, ranks_for
from rankings.publishing.ranking import Ranking, in_main_group
from rankings.web.accuracy.comparison_tables import ComparisonTable, DisagreementsTable, RankColumn, correlations_table
from rankings.web.accuracy.scorecard import Row
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import Selection, select

LARGEST_DISAGREEMENTS = 10


class Voice(NamedTuple):
    key: str
    label: str
    meaning: str
    ranks: Floats


def comparison(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    found = _findings(selection, selection.ranking) if selection.ranking else {}
    return render_page(request, "accuracy/comparison.html", selection.context(ranking=selection.ranking, **found))


def _findings(selection: Selection, ranking: Ranking) -> dict[str, Any]:
    among, tiers = selection.among, ranking.table.teams["group"] if stands_in_tiers(ranking.table) else None
    through = selection.date or min(ranking.season.end + WEEK, ranking.league.today())
    uploads = list({upload.source: upload for upload in rankings_of(ranking.season, through)}.values())
    aliases = ranking.league.team_ids_by_name() if uploads else {}
    voices = [*_methods(ranking, among), *(_outside(each, ranking, aliases, among, tiers) for each in uploads)]
    ranks = np.array([voice.ranks for voice in voices])
    rows = list(_rows(selection, ranking, voices, ranks, tiers))
    disputed = sorted((row for row in rows if row["spread"] > 0), key=lambda row: -row["spread"])
    columns = [(voice.key, RankColumn(voice.label, title=voice.meaning)) for voice in voices]
    return {
        "table": ComparisonTable(
            rows, extra_columns=columns, sequence=("place", "team", "record", "mean", "...", "spread")
        ),
        "disagreements": DisagreementsTable(
            [row | _extremes(row, voices) for row in disputed[:LARGEST_DISAGREEMENTS]], orderable=False
        ),
        "correlations": correlations_table(
            [voice.label for voice in voices], [[correlation(one, other) for other in ranks] for one in ranks]
        ),
        "sources": [(upload, _left_out(upload, ranking, aliases)) for upload in uploads],
        "in_tiers": tiers is not None,
    }


def _methods(ranking: Ranking, among: Flags | None) -> Iterator[Voice]:
    """A forecasting method speaks through its main column. Each résumé column is a ranking of its own."""
    for method in ranking.league.methods:
        for column in method.columns[:1] if method.predicts else method.columns:
            ranks = in_main_group(ranking.ranks(column.key, among), ranking.table, method)
            purpose = "Predicts games" if method.predicts else "Rewards wins"
            yield Voice(
                column.key, method.label if method.predicts else column.label, f"{purpose}. {column.meaning}", ranks
            )


def _outside(
    upload: OutsideRanking, ranking: Ranking, aliases: Aliases, among: Flags | None, tiers: Floats | None
) -> Voice:
    """As published, unless the other columns are ranked within a filter or a tier."""
    ranks = ranks_for(upload, ranking.table.team_ids, aliases)
    if among is not None or tiers is not None:
        ranks = rank(ranks if among is None else np.where(among, ranks, np.nan), tiers, higher_is_better=False)
    return Voice(f"outside_{upload.pk}", upload.source, f"An outside ranking, as of {upload.date}", ranks)


def _left_out(upload: OutsideRanking, ranking: Ranking, aliases: Aliases) -> list[str]:
    """The names that mean no rated team."""
    return [name for name, id in ranked_ids(upload, aliases).items() if id not in ranking.place_of]


def _rows(
    selection: Selection, ranking: Ranking, voices: list[Voice], ranks: Floats, tiers: Floats | None
) -> Iterator[Row]:
    mean, link = mean_rank(ranks), selection.team_links()
    consensus = rank(mean, tiers, higher_is_better=False)
    keys = ("place", "mean", "spread", *(voice.key for voice in voices))
    numbers = np.vstack((consensus, mean, disagreement(ranks), ranks)).T.tolist()
    records = ranking.records.astype(int).tolist()
    order = np.nan_to_num(consensus, nan=np.inf).tolist()
    for section in ranking.sections(METHODS["power"], selection.among):
        named = ", ".join(section.divisions) or f"Group {section.number}"
        heading = "" if tiers is None else named if section.number else "No games yet"
        for place in sorted(section.places, key=order.__getitem__):
            team = ranking.teams[place]
            facts = {"team": team.name, "url": link(team.slug), "record": records[place], "section": heading}
            yield dict(zip(keys, numbers[place], strict=True)) | facts


def _extremes(row: Row, voices: list[Voice]) -> Row:
    said = sorted((row[voice.key], voice.label) for voice in voices if not np.isnan(row[voice.key]))
    return dict(zip(("best", "best_by", "worst", "worst_by"), (*said[0], *said[-1]), strict=True))
