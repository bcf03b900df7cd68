"""Coaches' reports, which are published when the other coach agrees or a scorekeeper approves."""

from dataclasses import asdict
from typing import Any

from celery import shared_task
from django.db import transaction
from django.db.models import F, Q, QuerySet

from rankings.models.game import Game, Status
from rankings.models.history import Source
from rankings.models.inbox import Report
from rankings.models.league import League
from rankings.models.team import Team
from rankings.publishing.marks import touch
from rankings.scores.bulk import delete_rows
from rankings.scores.claims import ON_SCHEDULE, Claim, against_games, claims, place_of, unsettled, waiting_reports
from rankings.scores.entry import Entry
from rankings.scores.write import Author, Problem, RefusedError, check_games, save_games

MOST_WAITING = 60  # a whole season of one team's games
OPEN = (Status.SCHEDULED, Status.POSTPONED)  # two coaches may settle these between them; others need approval


def _reports_on(game: Game) -> QuerySet[Report]:
    teams = game.home_id, game.away_id
    same = Q(game=None, date=game.date, number=game.number) | Q(game=game.pk or 0)
    return Report.objects.filter(same, home__in=teams, away__in=teams)


@transaction.atomic
def submit(team: Team, user: Any, game: Game, entry: Entry) -> Claim:
    """Replace the team's report on this game, stored or not, and publish it if the other coach says the same."""
    league = team.league
    touch(league.pk)
    facts = asdict(entry) | {"overtimes": entry.overtimes or 0}
    report = Report(team=team, user=user, game=Game.objects.filter(pk=game.pk).first(), **place_of(game), **facts)
    [claim] = against_games([report])
    if problems := check_games(league, [claim.wanted]):
        raise RefusedError(problems)
    report.game = claim.game if claim.game.pk else None
    _reports_on(claim.game).filter(team=team).delete()
    if claim.is_published:
        return claim
    if len(unsettled(waiting_reports().filter(team=team))) >= MOST_WAITING:
        raise RefusedError([Problem(game, f"{MOST_WAITING} of your reports are waiting. Ask an admin to see to them.")])
    report.save()
    seconder = _seconder(claim)
    if seconder and claim.game.status in OPEN:
        _publish(league, claim, Author(Source.REPORT, user, f"Agreed with {seconder.user.get_username()}"))
        claim.game = claim.wanted
    return claim


@transaction.atomic
def approve(league: League, claim: Claim, user: Any) -> None:
    """Raises ConflictError if the game has changed since the claim was read."""
    _publish(league, claim, Author(Source.REPORT, user, f"Reported by {claim.report.user.get_username()}"))


@shared_task
def forget_matched_reports() -> None:
    """Those whose result came in another way. No page lists them, but each would have to compare them for ever."""
    matched = [claim.report.pk for claim in claims(waiting_reports().exclude(ON_SCHEDULE)) if claim.is_published]
    delete_rows(Report.objects.all(), matched)


def _seconder(claim: Claim) -> Report | None:
    """The same account from the other team, by another person who is still its coach."""
    report = claim.report
    others = _reports_on(claim.game).filter(declined=False, team__coaches__user=F("user"))
    others = others.exclude(team=report.team).exclude(user=report.user_id)
    return next((other.report for other in claims(others) if claim.agrees_with(other)), None)


def _publish(league: League, claim: Claim, author: Author) -> None:
    reports = _reports_on(claim.game)
    upheld = [other.report.pk for other in claims(reports) if claim.agrees_with(other)]
    save_games(league, [claim.wanted], author)
    reports.filter(pk__in=upheld).delete()
    reports.update(declined=True)
