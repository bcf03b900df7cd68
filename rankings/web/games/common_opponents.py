"""How two teams did against the opponents that both have played."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from rankings.web.games.meeting import Meeting
from rankings.web.kit.columns import NumberColumn, TeamColumn, TextColumn
from rankings.web.kit.tables import Table
from rankings.web.teams.game_tables import result_link
from rankings.web.teams.schedule import TeamGame, record_of


class CommonOpponentsTable(Table):
    opponent = TeamColumn("Opponent", link="url")


class ResultsColumn(TextColumn):
    """One team's games against an opponent."""

    def show(self, value: list[TeamGame]) -> SafeString:
        games = ((result_link(entry), entry.site.capitalize()) for entry in value)
        return format_html_join("", '<span class="met">{} <small>{}</small></span>', games)

    def export(self, value: Any) -> list[Any]:
        return ["; ".join(f"{entry.result} ({entry.site})" for entry in value)]


def common_opponents(meeting: Meeting) -> dict[str, Any]:
    away, home = (_by_opponent(contender.results) for contender in meeting.contenders)
    rows = [_common_row(away[team_id], home[team_id]) for team_id in away.keys() & home.keys()]
    title = f"How much better {meeting.home.name}’s average margin was than {meeting.away.name}’s"
    table = CommonOpponentsTable(
        rows,
        extra_columns=[
            ("away", ResultsColumn(meeting.away.name, orderable=False)),
            ("home", ResultsColumn(meeting.home.name, orderable=False)),
            ("edge", NumberColumn("Difference", signed=True, title=title, css="desktop-only")),
        ],
        order_by="opponent",
        empty_text="These two have no opponent in common so far this season.",
    )
    records = {side: record_of(entry for row in rows for entry in row[side]) for side in ("away", "home")}
    return {"table": table, **records}


def _by_opponent(results: list[TeamGame]) -> dict[int, list[TeamGame]]:
    met = defaultdict(list)
    for entry in results:
        met[entry.opponent.id].append(entry)
    return met


def _common_row(away: list[TeamGame], home: list[TeamGame]) -> dict[str, Any]:
    theirs, ours = ([entry.margin for entry in side if entry.margin is not None] for side in (away, home))
    edge = fmean(ours) - fmean(theirs) if ours and theirs else None
    return {"opponent": home[0].opponent.name, "url": home[0].opponent_url, "away": away, "home": home, "edge": edge}
