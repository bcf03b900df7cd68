"""Making one team of two, such as two spellings of one school."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.db.models.deletion import get_candidate_relations_to_delete

from rankings.formats.records import OTHER_SIDE
from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.models.imports import HeldChange
from rankings.models.team import FormerAddress, Membership, Team
from rankings.publishing.marks import touch
from rankings.scores.bulk import put_rows
from rankings.scores.staleness import mark_teams_stale
from rankings.scores.states import State
from rankings.scores.write import HISTORY_COLUMNS, Author, Problem, RefusedError, as_history, save_games


@dataclass
class Plan:
    """What a merge does to the games. Any clash stops it."""

    moved: list[Game] = field(default_factory=list)
    doubles: list[Game] = field(default_factory=list)  # entered under both names, so this copy goes
    clashes: list[Problem] = field(default_factory=list)


def plan_merge(keep: Team, drop: Team) -> Plan:
    plan = Plan()
    games = Game.objects.select_related("home", "away").in_order()
    kept = {game.identity: game for game in games.of_team(keep.pk)}
    for game in games.of_team(drop.pk):
        if keep.pk in (game.home_id, game.away_id):
            plan.clashes.append(Problem(game, "They played each other. Correct or delete this game first."))
            continue
        setattr(game, "home" if game.home_id == drop.pk else "away", keep)
        twin = kept.get(game.identity)
        if twin is None:
            plan.moved.append(game)
        elif not game.is_decided or _outcome(game) == _outcome(twin):
            plan.doubles.append(game)
        elif not twin.is_decided:
            plan.moved.append(game)
            plan.doubles.append(twin)
        else:
            advice = "Delete the wrong one, or number one as game 2 of a doubleheader."
            plan.clashes.append(Problem(game, f"It was entered under both names, with different results. {advice}"))
    return plan


@transaction.atomic
def merge_teams(keep: Team, drop: Team, author: Author, keep_past_names: bool = False) -> None:
    """Everything of `drop` goes to `keep`. With `keep_past_names`, seasons that only `drop` played show its name."""
    if keep.pk == drop.pk or keep.league_id != drop.league_id:
        raise ValueError("Only two different teams of one league can be merged.")
    touch(keep.league_id)
    plan = plan_merge(keep, drop)
    if plan.clashes:
        raise RefusedError(plan.clashes)
    _merge_memberships(keep, drop, keep_past_names)
    save_games(keep.league, plan.moved, author, plan.doubles)
    _merge_history(keep, drop)
    _move_other_rows(keep, drop)
    FormerAddress.objects.create(team=keep, slug=drop.slug)
    Team.objects.filter(pk=keep.pk, school=None).update(school=drop.school_id)
    drop.delete()


def _outcome(game: Game) -> tuple[object, ...]:
    """The result, the same whichever side was entered as the host."""
    team_on = {"home": game.home_id, "away": game.away_id, "": None}
    scores = {game.home_id: game.home_score, game.away_id: game.away_score}
    return scores, team_on[OTHER_SIDE[game.forfeited_by] or game.shootout_winner]


def _merge_memberships(keep: Team, drop: Team, keep_past_names: bool) -> None:
    kept = {entry.season_id: entry for entry in keep.memberships.all()}
    for entry in drop.memberships.select_related("season"):
        if both := kept.get(entry.season_id):
            both.division, both.conference = both.division or entry.division, both.conference or entry.conference
            both.starting_rating = entry.starting_rating if both.starting_rating is None else both.starting_rating
            if both.needs_review:  # Nobody has said yet whether it is rated.
                both.rated, both.needs_review = entry.rated, entry.needs_review
            both.save()
        else:
            entry.name, entry.team = entry.shown_name if keep_past_names else entry.name, keep
            entry.save()
        mark_teams_stale(entry.season)


def _merge_history(keep: Team, drop: Team) -> None:
    """Earlier and waiting changes then name the team that remains, so that they can still be acted on."""

    def merged(state: State | None) -> State | None:
        return state and state | {side: keep.pk for side in ("home_id", "away_id") if state[side] == drop.pk}

    def naming_it(*states: str) -> Q:
        return Q(*((f"{state}__{side}_id", drop.pk) for state in states for side in ("home", "away")), _connector=Q.OR)

    # By now every game that ever named the team has had a change that took it away.
    taken = GameChange.objects.filter(naming_it("before"), changeset__league=keep.league_id, before__isnull=False)
    changes = GameChange.objects.filter(naming_it("before", "after"), game__in=taken.values("game"))
    stored = changes.values_list("id", "changeset", "game", "before", "after")
    rows = [[*ids, *as_history(merged(before), merged(after))] for *ids, before, after in stored]
    put_rows(GameChange, ("id", *HISTORY_COLUMNS), rows)
    for held in HeldChange.objects.filter(naming_it("before", "after"), feed__league=keep.league_id):
        held.before, held.after = merged(held.before), merged(held.after)
        held.save()


def _move_other_rows(keep: Team, drop: Team) -> None:
    """Aliases, coaches, brackets and whatever else points at a team."""
    relation: Any
    for relation in get_candidate_relations_to_delete(Team._meta):  # type: ignore[arg-type]
        if relation.related_model in (Game, Membership):
            continue
        rows, name = relation.related_model._default_manager, relation.field.name
        for pk in list(rows.filter(**{name: drop}).values_list("pk", flat=True)):
            # Where a team may have only one such row and both have it, that of `keep` stays.
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=pk).update(**{name: keep})
