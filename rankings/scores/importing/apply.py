"""Carrying out a plan, with a note of all that must be put back to undo it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.db import transaction

from rankings.formats.problems import BadFile
from rankings.models.imports import ColumnChoice, Import
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Alias, Membership, School, Team, free_slug, name_key
from rankings.publishing.marks import touch
from rankings.scores.bulk import ROWS_PER_INSERT
from rankings.scores.importing.known import MEMBERSHIP_FACTS
from rankings.scores.importing.plan import Plan, make_plan
from rankings.scores.importing.report import Report, report_of
from rankings.scores.importing.source import Files
from rankings.scores.staleness import mark_season_stale, mark_teams_stale
from rankings.scores.teams import find_or_add_teams
from rankings.scores.write import Author, RefusedError, save_games

T = TypeVar("T")


class OvertakenError(BadFile):
    """The league changed between the making of a plan and its saving."""


def with_plan(league: League, files: Files, use: Callable[[Plan], T]) -> T:
    """Plan without the league's lock, so that scores can be saved meanwhile.

    If one of them overtakes the plan, a second is made under the lock, where that cannot happen.
    """
    with suppress(OvertakenError):
        return use(make_plan(league, files))
    with transaction.atomic():
        touch(league.pk)
        return use(make_plan(league, files))


def import_unseen(record: Import, files: Files) -> Report:
    """Import with no preview. What changes nothing leaves no record."""

    def save(plan: Plan) -> Report:
        report = report_of(plan)
        if plan.changes_anything:
            apply(plan, report, record)
        else:
            _remember_columns(plan)
        return report

    return with_plan(record.league, files, save)


@transaction.atomic
def apply(plan: Plan, report: Report, record: Import) -> None:
    """Raises OvertakenError. `save_games` notices a change to the plan's games, and `Known` one to anything else."""
    if plan.league.pk is None:
        plan.league.save()
    touch(plan.league.pk)
    if not plan.known.is_current():
        raise OvertakenError("The league's seasons or teams have changed.")
    _remember_columns(plan)
    effects: dict[str, Any] = {}
    seasons = _save_seasons(plan, effects)
    ids = _save_teams(plan, effects)
    _save_memberships(plan, seasons, ids, effects)
    for _, game, _ in plan.changes:
        game.home_id, game.away_id = ids[game.home_id], ids[game.away_id]
    author = Author(record.source, record.user, record.name)
    try:
        record.changeset = save_games(plan.league, [change.game for change in plan.changes], author)
    except RefusedError as error:
        rows = {id(change.game): change.where for change in plan.changes}
        raise OvertakenError(*(f"{rows[id(game)]}: {message}" for game, message in error.problems)) from error
    record.state, record.report, record.side_effects = Import.State.DONE, report, effects
    record.data = record.teams_data = b""
    record.save()


def _remember_columns(plan: Plan) -> None:
    if plan.files.shape:
        columns = {"columns": plan.files.choices.columns}
        ColumnChoice.objects.update_or_create(league=plan.league, shape=plan.files.shape, defaults=columns)


def season_state(season: Season) -> list[Any]:
    return [season.start.isoformat(), season.end.isoformat(), season.has_team_list]


def _save_seasons(plan: Plan, effects: dict[str, Any]) -> dict[int, Season]:
    seasons = {season.year: season for season in plan.league.seasons.all()}
    effects["seasons"] = []
    for year in sorted({*plan.changed_spans, *(plan.rosters.listed - plan.known.listed)}):
        season = seasons.setdefault(year, Season(league=plan.league, year=year))
        before, old_start = (season_state(season), season.start) if season.pk else (None, None)
        season.start, season.end = plan.spans[year]
        season.has_team_list |= year in plan.rosters.listed
        season.save()
        if season.start != old_start:
            mark_season_stale(season, old_start)
        effects["seasons"].append([season.pk, before, season_state(season)])
    return seasons


def _save_teams(plan: Plan, effects: dict[str, Any]) -> dict[int, int]:
    """Returns the real id for each id in the plan."""
    league, new = plan.league, plan.names.new
    added = find_or_add_teams(league, new.values()) if new else {}
    ids = {team: team for team in plan.known.team_names} | {team: added[name] for team, name in new.items()}
    aliases = Alias.objects.bulk_create(
        Alias(league=league, team_id=ids[team], name=name, key=name_key(name))
        for name, team in plan.names.aliases.items()
    )
    effects["teams"], effects["aliases"] = sorted(added.values()), [alias.pk for alias in aliases]
    _save_schools({ids[team]: school for team, school in plan.rosters.schools.items()}, effects)
    return ids


def _save_schools(wanted: dict[int, str], effects: dict[str, Any]) -> None:
    effects["schools"] = []
    if not wanted:
        return
    schools = {school.name: school for school in School.objects.filter(is_demo=False)}
    taken = set(School.objects.values_list("slug", flat=True))
    new = [School(name=name, slug=free_slug(name, taken)) for name in sorted(set(wanted.values()) - set(schools))]
    schools |= {school.name: school for school in School.objects.bulk_create(new)}
    teams = list(Team.objects.in_bulk(wanted).values())
    effects["new_schools"] = [school.pk for school in new]
    effects["schools"] = [[team.pk, team.school_id, schools[wanted[team.pk]].pk] for team in teams]
    for team in teams:
        team.school = schools[wanted[team.pk]]
    Team.objects.bulk_update(teams, ["school"], ROWS_PER_INSERT)


def _save_memberships(plan: Plan, seasons: dict[int, Season], ids: dict[int, int], effects: dict[str, Any]) -> None:
    changes = sorted(plan.rosters.changes.items(), key=lambda item: (item[0][0], ids[item[0][1]]))
    Membership.objects.bulk_create(
        (Membership(season=seasons[year], team_id=ids[team], **facts) for (year, team), facts in changes),
        ROWS_PER_INSERT,
        update_conflicts=True,
        unique_fields=["season", "team"],
        update_fields=MEMBERSHIP_FACTS,
    )
    effects["memberships"] = [
        [seasons[year].pk, ids[team], plan.known.members(year).get(team), facts] for (year, team), facts in changes
    ]
    if changes:
        mark_teams_stale(seasons[changes[0][0][0]])
