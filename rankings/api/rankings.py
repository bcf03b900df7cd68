import datetime as dt
from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router

from rankings.api.paging import Page, Paging, page_of
from rankings.api.parameters import Among, When, select_ranking
from rankings.api.teams import TeamName
from rankings.api.values import known
from rankings.engine.methods import METHODS
from rankings.publishing.ranking import RECORD, Ranking
from rankings.web.kit.selection import Selection

router = Router()


class Choice(When):
    method: str = Field(
        "",
        description=f"One of {', '.join(METHODS)}, or a column such as rpi to rank by. "
        "By default, the one that the league opens on",
    )


class RankedTeam(TeamName):
    conference: str
    division: str
    rank: int | None = Field(description="Within the filter and the group")
    group: int | None = Field(description="Teams in different groups cannot be compared")
    wins: int = Field(description="Against rated teams")
    losses: int
    ties: int
    values: dict[str, float | None] = Field(description="The method's columns, named as in the rankings CSV")
    ranks: dict[str, int | None]


class RankingPage(Page):
    season: int
    method: str
    through: dt.date | None = Field(description="The date of the last result included")
    provisional: bool = Field(description="Too few games have been played to trust adjusted margin")
    update_pending: bool
    items: list[RankedTeam]


@router.get("/leagues/{slug:league}/rankings", response=RankingPage)
def get_rankings(
    request: HttpRequest, league: str, choice: Query[Choice], among: Query[Among], paging: Query[Paging]
) -> dict:
    """The table of one method as of any date, best first."""
    selection, ranking = select_ranking(request, league)
    sections = ranking.sections(selection.method, selection.among, selection.order.key)
    rows = [(place, section.number) for section in sections for place in section.places]
    return page_of(request, paging, rows, lambda page: _describe(selection, ranking, page)) | {
        "season": ranking.season.year,
        "method": selection.order.key,
        "through": ranking.through,
        "provisional": ranking.provisional,
        "update_pending": selection.league.update_pending,
    }


def _describe(selection: Selection, ranking: Ranking, rows: list[tuple[int, int | None]]) -> list[dict[str, Any]]:
    columns = selection.method.columns_for(selection.league.sport_rules)
    values = {column.key: ranking.values(column.key).tolist() for column in columns}
    ranks = {column.key: ranking.ranks(column.key, selection.among).tolist() for column in columns if column.ranked}
    records = {key: ranking.values(key).tolist() for key in RECORD}
    return [
        ranking.teams[place]._asdict()
        | {key: column[place] for key, column in records.items()}
        | {
            "rank": known(ranks[selection.order.key][place]),
            "group": group,
            "values": {key: known(column[place]) for key, column in values.items()},
            "ranks": {key: known(column[place]) for key, column in ranks.items()},
        }
        for place, group in rows
    ]
