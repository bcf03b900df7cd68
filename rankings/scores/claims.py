"""Coaches' reports, set against their games as those stand now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from rankings.models.game import Game, Identity, Status, identity_of
from rankings.models.inbox import Report
from rankings.publishing.rows import plain_rows
from rankings.scores.entry import Entry
from rankings.scores.states import state_of

# No coach reports that a game is still to be played, so these, which are most, need no comparing with their games.
ON_SCHEDULE = Q(game__status=Status.SCHEDULED, game__home=F("home"), game__away=F("away"))


@dataclass
class Claim:
    """A report, set against the game as it stands now."""

    report: Report
    game: Game  # unsaved if it is not on the schedule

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
        return state_of(self.wanted) == state_of(self.game)

    def agrees_with(self, other: "Claim") -> bool:
        mine, theirs = self.wanted, other.wanted
        if mine.home_id == theirs.home_id:
            return state_of(mine) == state_of(theirs)
        return mine.neutral and theirs.neutral and self.entry == other.entry.from_other_side()


def claims(reports: QuerySet[Report]) -> list[Claim]:
    return against_games(list(reports.select_related("game", "user").order_by("date", "pk")))


def against_games(reports: list[Report]) -> list[Claim]:
    """A game that was not on the schedule when it was reported may have been entered since."""
    found = [Claim(report, _game_reported(report)) for report in reports]
    if not (unplaced := [claim for claim in found if claim.game.pk is None]):
        return found
    teams = {team for claim in unplaced for team in (claim.game.home_id, claim.game.away_id)}
    since = Game.objects.filter(home__in=teams, date__in={claim.game.date for claim in unplaced})
    entered = {game.identity: game for game in since}
    for claim in unplaced:
        claim.game = entered.get(claim.game.identity, claim.game)
    return found


def _game_reported(report: Report) -> Game:
    if report.game and {report.game.home_id, report.game.away_id} == {report.home_id, report.away_id}:
        return report.game
    return Game(**place_of(report))


def place_of(source: Game | Report) -> dict[str, Any]:
    return {name: getattr(source, name) for name in ("date", "number", "home_id", "away_id", "neutral")}


def waiting_reports() -> QuerySet[Report]:
    return Report.objects.filter(declined=False)


class Unsettled(NamedTuple):
    """The reports on one game that say something other than what is published."""

    league_id: int
    game_version: int
    report_ids: list[int]


def unsettled(reports: QuerySet[Report]) -> list[Unsettled]:
    """In order of date."""
    reports = reports.annotate(league=F("team__league"))
    game = ("game__version", "game__date", "game__number", "home", "away")
    rows = plain_rows(reports.filter(ON_SCHEDULE), "date", "pk", "league", *game)
    found = [(date, pk, league, version, identity_of(*facts)) for date, pk, league, version, *facts in rows]
    for claim in claims(reports.exclude(ON_SCHEDULE)):
        if not claim.is_published:
            report: Any = claim.report
            found.append((report.date, report.pk, report.league, claim.game.version, claim.game.identity))
    by_game: dict[Identity, Unsettled] = {}
    for _, pk, league, version, identity in sorted(found):
        by_game.setdefault(identity, Unsettled(league, version, [])).report_ids.append(pk)
    return list(by_game.values())
