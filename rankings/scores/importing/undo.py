"""Taking a whole import back. Seasons and teams that someone has built on since are left standing."""

import datetime as dt
from typing import Any

from django.db import transaction
from django.db.models import F, ManyToOneRel
from django.utils import timezone

from rankings.models.bracket import Entry
from rankings.models.game import Game
from rankings.models.history import Source
from rankings.models.imports import Import
from rankings.models.league import League
from rankings.models.ledger import LedgerEntry
from rankings.models.season import Season
from rankings.models.team import Alias, Membership, School, Team
from rankings.publishing.marks import touch
from rankings.scores.bulk import ROWS_PER_INSERT, among, delete_rows
from rankings.scores.importing.apply import season_state
from rankings.scores.importing.known import MEMBERSHIP_FACTS
from rankings.scores.revert import revert
from rankings.scores.staleness import mark_stale
from rankings.scores.write import Author

State = Import.State


@transaction.atomic
def undo(record: Import) -> None:
    """Raises RefusedError, having changed nothing, if one of its games has been changed since."""
    league, effects = record.league, record.side_effects
    touch(league.pk)
    if not Import.objects.filter(pk=record.pk, state__in=(State.DONE, State.UNDOING)).update(state=State.UNDONE):
        return
    if record.changeset:
        revert(league, record.changeset.changes.all(), Author(Source.REVERT, record.undone_by, f"Undo {record.name}"))
    _restore_memberships(effects["memberships"])
    for team, before, after in effects["schools"]:
        Team.objects.filter(pk=team, school=after).update(school=before)
    delete_rows(Alias.objects.exclude(name=F("team__name")), effects["aliases"])
    for season in effects["seasons"]:
        _restore_season(league, *season)
    _remove_unused_teams(effects["teams"])
    delete_rows(School.objects.filter(teams=None), effects.get("new_schools", []))
    if effects["memberships"] or effects["seasons"]:
        mark_stale(league.pk)


def _restore_memberships(changes: list[list[Any]]) -> None:
    seasons = {season for season, *_ in changes}
    games = Game.objects.filter(season__in=seasons)
    playing = {*games.values_list("season", "home").distinct(), *games.values_list("season", "away").distinct()}
    playing |= set(Entry.objects.filter(bracket__season__in=seasons).values_list("bracket__season", "team"))
    current = {(entry.season_id, entry.team_id): entry for entry in Membership.objects.filter(season__in=seasons)}
    restored, removed = [], []
    for season, team, before, after in changes:
        entry = current.get((season, team))
        if entry is None or any(getattr(entry, name) != value for name, value in after.items()):
            continue
        if before:
            restored.append(Membership(pk=entry.pk, **before))
        elif (season, team) not in playing:
            removed.append(entry.pk)
    Membership.objects.bulk_update(restored, MEMBERSHIP_FACTS, ROWS_PER_INSERT)
    delete_rows(Membership.objects.all(), removed)


def _restore_season(league: League, pk: int, before: list[Any] | None, after: list[Any]) -> None:
    season = league.seasons.filter(pk=pk).first()
    if season is None or season_state(season) != after:
        return
    if before is None:
        if not (season.games.exists() or season.memberships.exists() or season.brackets.exists()):
            season.delete()
        return
    start, end = map(dt.date.fromisoformat, before[:2])
    overlapped = league.seasons.exclude(pk=pk).filter(start__lte=end, end__gte=start)
    fits = not season.games.exclude(date__range=(start, end)).exists() and not overlapped.exists()
    Season.objects.filter(pk=pk).update(has_team_list=before[2], **({"start": start, "end": end} if fits else {}))


def _remove_unused_teams(ids: list[int]) -> None:
    unused = set(ids)
    for link in Team._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.related_model is not Alias:
            rows = link.field.model._default_manager.order_by()
            if link.related_model is LedgerEntry:  # one that is still open goes with its game
                rows = rows.filter(frozen_at__lte=timezone.now())
            users = rows.values_list(link.field.name, flat=True).distinct()
            unused -= set(among(users, link.field.name, ids))
    delete_rows(Team.objects.all(), sorted(unused))
