"""The files of one import, read with what the league already knows."""

from dataclasses import dataclass, field
from functools import cache

from rankings.formats.chosen_columns import shape_of
from rankings.formats.games import read_games
from rankings.formats.problems import BadFile, Question
from rankings.formats.records import GameRecord, Hints, Reading, TeamRecord
from rankings.formats.rows import read_rows
from rankings.formats.teams import is_team_list, read_teams
from rankings.models.league import League
from rankings.models.team import name_key
from rankings.scores.importing.known import Known


@dataclass
class Choices:
    """A person's answers to what the files leave open."""

    columns: dict[str, str] = field(default_factory=dict)
    date_order: str = ""
    season: int | None = None
    team: str = ""
    repeats: str = ""
    aliases: dict[str, str] = field(default_factory=dict)  # a name in the file, and the team it means
    outsiders: list[str] = field(default_factory=list)
    accept_outsiders: bool = False
    games_only: bool = False  # for someone who may enter scores but not manage teams


@dataclass
class Files:
    games: Reading[GameRecord]
    teams: Reading[TeamRecord]
    choices: Choices
    shape: str = ""  # set if columns were chosen, to remember them by


def read_files(league: League, data: bytes, teams_data: bytes | None, choices: Choices) -> Files:
    """`data` is games, or by itself a team list. Raises BadFile, or its kind Question."""
    teams = Reading[TeamRecord]() if teams_data is None else _read_team_list(teams_data)
    try:
        games = read_games(data, _hints(league, teams, choices))
    except BadFile as error:
        settled = isinstance(error, Question) and error.choice != "columns"
        if settled or teams_data is not None or choices.columns or not is_team_list(data):
            raise
        games, teams = Reading(), _read_team_list(data)
    if choices.games_only and (teams.records or teams.problems):
        raise BadFile("This is a team list, which only an admin can import.")
    if not (games.records or games.problems or teams.records or teams.problems):
        raise BadFile("The file has no games.", *(f"{skip.where}: {skip.reason}." for skip in games.skipped))
    return Files(games, teams, choices, shape_of(read_rows(data)) if choices.columns else "")


def _read_team_list(data: bytes) -> Reading[TeamRecord]:
    def labelled(text: str) -> str:
        return f"Team list, {text[0].lower()}{text[1:]}" if text.startswith(("Line", "Sheet")) else f"Team list: {text}"

    try:
        teams = read_teams(data)
    except BadFile as error:
        raise BadFile(*map(labelled, error.problems)) from error
    for record in teams.records:
        record.where = labelled(record.where)
    teams.skipped = [skip._replace(where=labelled(skip.where)) for skip in teams.skipped]
    teams.problems = [labelled(problem) for problem in teams.problems]
    return teams


def _hints(league: League, teams: Reading[TeamRecord], choices: Choices) -> Hints:
    known = Known.of(league)
    keys = {*known.team_ids, *(name_key(record.name) for record in teams.records)}
    return Hints(
        columns=choices.columns,
        date_order=choices.date_order,
        season=choices.season,
        team=choices.team,
        remembered_columns=dict(league.column_choices.values_list("shape", "columns")) if league.pk else {},
        seasons=known.dated_spans,
        winter_sport=league.sport_rules.played_in_winter,
        innings=league.sport_rules.innings,
        zone=league.zone,
        is_team=cache(lambda name: name_key(name) in keys),
    )
