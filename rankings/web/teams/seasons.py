"""A table of a team's seasons: who it was, its record, and where it finished."""

from collections import defaultdict
from typing import Any

import numpy as np
from django.http import HttpRequest

from rankings.engine.table import Table as RatingsTable
from rankings.models.game import RESULT_FIELDS, Game, Stage, result_of
from rankings.models.team import Membership, Team
from rankings.publishing.history import latest_tables
from rankings.publishing.ranking import column_ranks
from rankings.publishing.rows import plain_rows
from rankings.web.kit.columns import PlaceColumn, RecordColumn, TextColumn, rating_number
from rankings.web.kit.links import with_query
from rankings.web.kit.tables import Table
from rankings.web.teams.course import field_size, own
from rankings.web.teams.profile import Profile
from rankings.web.teams.schedule import NO_RESULTS, Record, letter_of


class SeasonsTable(Table):
    caption = "Seasons"

    season = TextColumn("Season", link="url", note="note", css="nowrap")
    team = TextColumn("Name", css="desktop-only")
    division = TextColumn("Division")
    conference = TextColumn("Conference", css="desktop-only")
    record = RecordColumn("Record", title="All games but exhibitions")
    postseason = RecordColumn("Postseason", css="desktop-only")
    finish = PlaceColumn("Finish", note="field", title="Rank in the season’s last table", css="key")
    division_finish = PlaceColumn("In division", css="desktop-only")

    def row_class(self, row: dict[str, Any]) -> str:
        return "highlight" if row["shown"] else ""


def seasons_table(request: HttpRequest, profile: Profile) -> SeasonsTable:
    team, key, today = profile.team, profile.column.key, profile.team.league.today()
    records, peers = _records(team), _division_peers(profile.memberships)
    finals = latest_tables([membership.season for membership in profile.memberships])
    rows = []
    for membership in profile.memberships:
        season = membership.season
        row = {
            "season": season.label,
            "url": with_query(request, profile.url("team"), season=season.year, date=None, sort=None),
            "note": "Unrated" if not membership.rated else "So far" if season.end >= today else "",
            "shown": season == profile.selection.season,
            "team": membership.shown_name,
            "division": membership.division,
            "conference": membership.conference,
            "record": records.get((season.pk, False), NO_RESULTS),
            "postseason": records.get((season.pk, True)),
        }
        final = finals.get(season.pk)
        if membership.rated and final and final.date >= season.start:  # else it has no results yet
            row |= _finish(final, key, team.pk, peers[season.pk, membership.division])
        rows.append(row)
    optional = ("division", "conference", "postseason", "division_finish")
    return SeasonsTable(
        rows,
        prefix="seasons-",
        exclude=[name for name in optional if not any(row.get(name) for row in rows)],
        extra_columns=[("rating", rating_number(profile.rating_label, "rating", profile.column))],
        empty_text="This team has not been in any season yet.",
    )


def _finish(table: RatingsTable, key: str, team_id: int, peers: list[int]) -> dict[str, Any]:
    rank, field = own(table, column_ranks(table, key), team_id), field_size(table, key, team_id)
    if np.isnan(rank):
        return {}
    in_division = own(table, column_ranks(table, key, np.isin(table.team_ids, peers)), team_id)
    return {
        "rating": own(table, table.teams[key], team_id),
        "finish": rank,
        "field": f"of {field}",
        "division_finish": in_division if peers and len(peers) != field else None,
    }


def _records(team: Team) -> dict[tuple[int, bool], Record]:
    """By season and whether it is the postseason's alone. Plain rows, as a long history has thousands."""
    letters = defaultdict(list)
    rows = plain_rows(Game.objects.of_team(team.pk).results(), "season", "home", "stage", *RESULT_FIELDS)
    for season_id, home_id, stage, *facts in rows:
        winner = result_of(team.league.sport_rules, *facts)[0]
        for postseason in {False, stage == Stage.POSTSEASON}:
            letters[season_id, postseason].append(letter_of(winner, "home" if home_id == team.pk else "away"))
    return {key: Record.of(results) for key, results in letters.items()}


def _division_peers(memberships: list[Membership]) -> dict[tuple[int, str], list[int]]:
    seasons, divisions = [each.season_id for each in memberships], {each.division for each in memberships} - {""}
    peers = defaultdict(list)
    rows = Membership.objects.filter(season__in=seasons, division__in=divisions, rated=True)
    for season_id, division, team_id in plain_rows(rows, "season", "division", "team"):
        peers[season_id, division].append(team_id)
    return peers
