"""Coaches' reports, which are published when the other coach agrees or a scorekeeper approves."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet

from rankings.models.game import Game, Status
from rankings.models.history import Source
from rankings.models.inbox import Report
from rankings.models.league import League
from rankings.models.team import Team
from rankings.publishing.marks import touch
from rankings.scores.entry import Entry
from rankings.scores.states import state_of
from rankings.scores.write import Author, Problem, RefusedError, check_games, save_games

MOST_WAITING = 60  # a whole season of one team's games
OPEN = (Status.SCHEDULED, Status.POSTPONED)  # two coaches may settle these between them; others need approval


@dataclass
class Claim:
    """A report, set against the game as it stands now."""

    report: Report
    game: Game  # unsaved if it is not on the schedule
    reporter: str  # the coach's user name

    @property
    def entry(self) -> Entry:
        """Turned to the game's sides."""
        report = self.report
        entry = Entry(report.home_score, report.away_score, report.overtimes, report.ending)
        return entry if self.game.home_id == report.home_id else entry.from_other_side()

    @cached_property
    def wanted(self) -> Game:
        return self.entry.applied_to(self.game)

    @property
    def is_published(self) -> bool:
        """No coach reports that a game is still to be played, so most need no comparing."""
        return self.game.status != Status.SCHEDULED and state_of(self.wanted) == state_of(self.game)

    def agrees_with(self, other: "Claim") -> bool:
        mine, theirs = self.wanted, other.wanted
        if mine.home_id == theirs.home_id:
            return state_of(mine) == state_of(theirs)
        return mine.neutral and theirs.neutral and self.entry == other.entry.from_other_side()


def claims(reports: QuerySet[Report]) -> list[Claim]:
    named = reports.select_related("game").annotate(reporter=F("user__username")).order_by("date", "pk")
    return _with_games_entered_since([Claim(report, _game_reported(report), report.reporter) for report in named])


def _with_games_entered_since(found: list[Claim]) -> list[Claim]:
    """A game that was not on the schedule when it was reported may have been entered since."""
    unplaced = [claim for claim in found if claim.game.pk is None]
    teams = {team for claim in unplaced for team in (claim.game.home_id, claim.game.away_id)}
    since = Game.objects.filter(home__in=teams, date__in={claim.game.date for claim in unplaced})
    entered = {game.identity: game for game in since}
    for claim in unplaced:
        claim.game = entered.get(claim.game.identity, claim.game)
    return found


def _game_reported(report: Report) -> Game:
    if report.game and {report.game.home_id, report.game.away_id} == {report.home_id, report.away_id}:
        return report.game
    return Game(**_place(report))


def waiting_reports() -> QuerySet[Report]:
    return Report.objects.filter(declined=False)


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
    report = Report(team=team, user=user, game=Game.objects.filter(pk=game.pk).first(), **_place(game), **facts)
    [claim] = _with_games_entered_since([Claim(report, _game_reported(report), user.get_username())])
    if problems := check_games(league, [claim.wanted]):
        raise RefusedError(problems)
    report.game = claim.game if claim.game.pk else None
    _reports_on(claim.game).filter(team=team).delete()
    if claim.is_published:
        return claim
    if waiting_reports().filter(team=team).count() >= MOST_WAITING:
        raise RefusedError([Problem(game, f"{MOST_WAITING} of your reports are waiting. Ask an admin to see to them.")])
    report.save()
    seconder = _seconder(claim)
    if seconder and claim.game.status in OPEN:
        _publish(league, claim, Author(Source.REPORT, user, f"Agreed with {seconder.reporter}"))
        claim.game = claim.wanted
    return claim


@transaction.atomic
def approve(league: League, claim: Claim, user: Any) -> None:
    """Raises ConflictError if the game has changed since the claim was read."""
    _publish(league, claim, Author(Source.REPORT, user, f"Reported by {claim.reporter}"))


def _place(source: Game | Report) -> dict[str, Any]:
    return {name: getattr(source, name) for name in ("date", "number", "home_id", "away_id", "neutral")}


def _seconder(claim: Claim) -> Claim | None:
    """The same account from the other team, by another person who is still its coach."""
    report = claim.report
    others = _reports_on(claim.game).filter(declined=False, team__coaches__user=F("user"))
    others = others.exclude(team=report.team).exclude(user=report.user_id)
    return next((other for other in claims(others) if claim.agrees_with(other)), None)


def _publish(league: League, claim: Claim, author: Author) -> None:
    reports = _reports_on(claim.game)
    upheld = [other.report.pk for other in claims(reports) if claim.agrees_with(other)]
    save_games(league, [claim.wanted], author)
    reports.filter(pk__in=upheld).delete()
    reports.update(declined=True)
