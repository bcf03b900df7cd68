"""What an import would do. Making a plan writes nothing."""

from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rankings.formats.meetings import group_meetings
from rankings.formats.problems import Problems, Question
from rankings.formats.records import GameRecord, Reading, Skip
from rankings.formats.seasons import Span
from rankings.models.game import DECIDED, Game, Status
from rankings.models.league import League
from rankings.models.team import NAME_LENGTH
from rankings.scores.importing import calendar
from rankings.scores.importing.cautions import crowded_days, some_of
from rankings.scores.importing.known import Known
from rankings.scores.importing.matching import Meeting, Stored, is_result, meeting, pair_up, stored_meetings, updated
from rankings.scores.importing.names import Names
from rankings.scores.importing.rosters import RosterPlanner, Rosters
from rankings.scores.importing.source import Files
from rankings.scores.rules import faults, settle_status
from rankings.scores.states import FACTS, game_with

SAME_RESULT = ("home_id", "away_id", "home_score", "away_score")


class Change(NamedTuple):
    where: str
    game: Game
    before: Stored | None


@dataclass
class Plan:
    league: League
    files: Files
    known: Known
    names: Names
    # The file's games under one spelling for each team, with the rows that were skipped and the warnings.
    reading: Reading[GameRecord]
    spans: dict[int, Span] = field(default_factory=dict)
    rosters: Rosters = field(default_factory=Rosters)
    changes: list[Change] = field(default_factory=list)
    unchanged: list[tuple[str, Stored]] = field(default_factory=list)
    # By row, the stored result that a new one may be, under another date.
    redated: dict[str, Stored] = field(default_factory=dict)

    @property
    def changed_spans(self) -> dict[int, Span]:
        return {year: span for year, span in sorted(self.spans.items()) if span != self.known.spans.get(year)}

    @property
    def changes_anything(self) -> bool:
        teams = self.rosters.changes or self.rosters.schools or self.names.aliases
        return bool(self.changes or teams or self.changed_spans or self.rosters.listed - self.known.listed)


def make_plan(league: League, files: Files) -> Plan:
    """Raises BadFile with every bad row, or Question."""
    known, problems = Known.of(league), Problems()
    names = Names(files, known)
    reading = Reading(
        [names.resolved(record) for record in files.games.records],
        [*files.teams.skipped, *files.games.skipped],
        list(files.games.warnings),
        problems.found,
    )
    problems.found += [*files.teams.problems, *files.games.problems]
    plan = Plan(league, files, known, names, reading)
    _check_names(plan, problems)
    games, spans = calendar.sort_into_seasons(reading.records, known, problems)
    for year in sorted(set(games) - set(known.spans)) if files.choices.games_only else ():
        first = games[year][0]
        problems.add(first.where, f"{first.date} would start a new season, {year}, which only an admin can do.")
    stored = stored_meetings(league, {record.date for record in reading.records})
    queries = _plan_games(plan, stored, problems)
    plan.redated = _redated(plan, stored, set(games))
    default_years = calendar.seasons_of_team_list(files, games, known)
    plan.rosters = RosterPlanner(files, known, names, problems).plan(games, default_years)
    plan.spans = calendar.with_undated(spans, plan.rosters.listed, known)
    if queries and not problems.found:
        raise Question("repeats", *queries)
    problems.found += queries
    problems.refuse_if_any()
    _warn(plan, set(plan.spans) - set(spans) - set(known.spans))
    return plan


def _check_names(plan: Plan, problems: Problems) -> None:
    if too_long := {name for name in plan.names.new.values() if len(name) > NAME_LENGTH}:
        rows = [r.where for r in plan.files.teams.records if r.name in too_long]
        for where in rows + [r.where for r in plan.reading.records if too_long.intersection(r.pair)]:
            problems.add(where, f"a team's name is longer than {NAME_LENGTH} characters.")


def _plan_games(plan: Plan, stored: dict[Meeting, list[Stored]], problems: Problems) -> list[str]:
    meetings, queries = group_meetings(plan.reading, plan.files.choices.repeats)
    plan.reading.records = [record for records in meetings.values() for record in records]
    ids, sport, today = plan.names.id_of, plan.league.sport_rules, plan.league.today()
    for (date, pair), records in sorted(meetings.items(), key=itemgetter(0)):
        try:
            pairs = list(pair_up(records, stored.get(meeting(date, ids[pair[0]], ids[pair[1]]), []), ids))
        except ValueError as error:
            problems.add(records[0].where, str(error))
            continue
        for record, before, number in pairs:
            if game := _plan_game(plan, record, before, number):
                settle_status(game)
                for fault in faults(game, sport, today):
                    problems.add(record.where, fault)
                plan.changes.append(Change(record.where, game, before))
    return queries


def _plan_game(plan: Plan, record: GameRecord, before: Stored | None, number: int) -> Game | None:
    home, away = plan.names.id_of[record.home], plan.names.id_of[record.away]
    if before is None:
        place = {"date": record.date, "number": number, "home_id": home, "away_id": away}
        return game_with(place | {"neutral": not record.host_known} | record.facts)
    if before["status"] in DECIDED and not is_result(record):
        reason = "The game has a result, which a schedule never erases"
        plan.reading.skipped.append(Skip(record.where, reason, f"{record.date}, {record.home}, {record.away}"))
        return None
    after = updated(before, record, home, away)
    if after == before:
        plan.unchanged.append((record.where, before))
        return None
    return game_with(after)


def _redated(plan: Plan, stored: dict[Meeting, list[Stored]], years: set[int]) -> dict[str, Stored]:
    """A file that lists most of the stored results again, but one of them on another day, has likely moved it."""
    ids, new = plan.names.id_of, [change for change in plan.changes if change.before is None]
    results = Game.objects.filter(season__league=plan.league.pk, season__year__in=years, status=Status.FINAL)
    if not new or not (total := results.count()):
        return {}
    listed = {meeting(record.date, ids[record.home], ids[record.away]) for record in plan.reading.records}
    again = {game["id"] for key in listed for game in stored.get(key, ()) if game["status"] == Status.FINAL}
    if 2 * len(again) < total - len(new):  # as for a night's file, which is spared reading the season
        return {}
    unlisted = (game for game in results.order_by("number").values("id", "version", *FACTS) if game["id"] not in again)
    gone = {itemgetter(*SAME_RESULT)(game): game for game in unlisted}
    found = {where: was for where, game, _ in new if (was := gone.pop(attrgetter(*SAME_RESULT)(game), None))}
    return found if 2 * len(again) >= total - len(found) else {}


def _warn(plan: Plan, undated: set[int]) -> None:
    warnings = plan.reading.warnings
    warnings += crowded_days(plan.reading.records, plan.league.sport)
    for where, game in plan.redated.items():
        warnings.append(
            f"{where} has the teams and score of the game of {game['date']}, which the file does not list. "
            "If they are one game, keep only one of the two."
        )
    if strangers := plan.rosters.strangers:
        warnings.append(f"Not on the season's team list, so unrated and flagged for review: {some_of(strangers)}.")
    for year in sorted(undated):
        warnings.append(f"The {year} season has no games yet. Import its schedule, or set its dates by hand.")
