"""The cost of each address of a league under way, and of each thing that can be done to it."""

import datetime as dt
import sqlite3
import statistics
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from django.db import connection
from django.db.models import Count
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks import account_actions, addresses, admin_actions, desk_actions, feed_actions
from benchmarks.browser import AS_A_BROWSER, Action, Browser, Meter, signed_in
from benchmarks.figures import elapsed
from benchmarks.loading import load
from benchmarks.samples import Sample
from rankings.models.game import Status
from rankings.models.league import League
from rankings.models.team import School
from rankings.publishing.catch_up import catch_up
from rankings.scores.brackets import bracket_from_ranking
from rankings.scores.invitations import invite
from rankings.scores.surprise import doubt_about
from rankings.web.odds.picks import MOST_PICKS, key_of

ROUNDS = 5
CLEAR_FAVOURITE = 3  # points
PUBLIC, CHARTS, API = "public pages", "charts", "API calls"
DESK, ADMIN, ACCOUNTS = "desk pages and actions", "admin pages and actions", "steps that hash a password"


class Visit(NamedTuple):
    kind: str
    seconds: float
    queries: int
    megabytes: float


class Errand(NamedTuple):
    kind: str
    what: str
    browser: Browser
    action: Action

    def read(self, meter: Meter) -> float:
        self.browser.meter = meter
        self.action(self.browser)
        return self.browser.reading


def visit_in_turns(errands: Sequence[Errand], with_memory: bool = False) -> dict[str, Visit]:
    """Each round goes through them all, so that a busy moment cannot fall on every request to one."""
    for errand in errands:
        errand.read(elapsed)  # so that imports and templates are loaded
    queries = [int(errand.read(count_queries)) for errand in errands]
    rounds = [[errand.read(elapsed) for errand in errands] for _ in range(ROUNDS)]
    return {
        errand.what: Visit(errand.kind, statistics.median(times), asked, with_memory and errand.read(peak_megabytes))
        for errand, asked, *times in zip(errands, queries, *rounds, strict=True)
    }


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def count_queries(job: Callable[[], object]) -> int:
    with CaptureQueriesContext(connection) as queries:
        job()
    return len(queries)


def visit_all(sample: Sample, *, with_memory: bool = False) -> dict[str, Visit]:
    league = load(sample.under_way())
    examples = examples_from(league)
    fan, admin = (Browser(client, league, examples) for client in (Client(headers=AS_A_BROWSER), signed_in()))
    with undone_afterwards():
        # The pages come first, as the actions change what they show.
        return visit_in_turns(_pages(fan, admin), with_memory) | visit_in_turns(_actions(fan, admin), with_memory)


def visit_accounts(sample: Sample) -> dict[str, Visit]:
    browser = Browser(Client(headers=AS_A_BROWSER), load(sample.under_way()), {})
    with undone_afterwards():
        return visit_in_turns(list(_doing(ACCOUNTS, browser, account_actions.ACTIONS)))


@contextmanager
def undone_afterwards() -> Iterator[None]:
    """The actions really commit, as that is part of their cost. Later parts need the league as it was."""
    with closing(sqlite3.connect("")) as copy:
        connection.connection.backup(copy)
        try:
            yield
        finally:
            copy.backup(connection.connection)


def _pages(fan: Browser, admin: Browser) -> list[Errand]:
    return [
        *_opening(PUBLIC, fan, addresses.PUBLIC),
        *_opening(CHARTS, fan, addresses.CHARTS),
        *_opening(API, fan, addresses.API),
        *_opening(DESK, admin, addresses.DESK),
        *_opening(ADMIN, admin, addresses.ADMIN),
    ]


def _actions(fan: Browser, admin: Browser) -> list[Errand]:
    return [
        *_doing(PUBLIC, fan, [desk_actions.reporting_a_wrong_score]),
        *_doing(DESK, admin, [*desk_actions.ACTIONS, *feed_actions.ACTIONS]),
        *_doing(ADMIN, admin, admin_actions.ACTIONS, " in the admin"),
    ]


def _opening(kind: str, browser: Browser, listed: str) -> Iterator[Errand]:
    for address in listed.split():
        what = "the list of leagues" if address == "/" else address.replace("/{league}", "")
        yield Errand(kind, what, browser, partial(Browser.get, address=address))


def _doing(kind: str, browser: Browser, actions: list[Action], where: str = "") -> Iterator[Errand]:
    for action in actions:
        yield Errand(kind, action.__name__.replace("_", " ") + where, browser, action)


def examples_from(league: League) -> dict[str, object]:
    season, today = league.seasons.last(), league.today()
    bracket = season.brackets.first() or bracket_from_ranking(
        season, "Cup", season.end, min(64, season.memberships.count())
    )
    catch_up(league.pk)
    coming = list(season.games.filter(status=Status.SCHEDULED).in_order()[:MOST_PICKS])
    team, rival = coming[0].home, coming[0].away
    team.school = School.objects.get_or_create(slug=league.slug, name=team.name)[0]
    team.save()
    member = season.memberships.get(team=team)
    played_by_day = season.games.filter(status=Status.FINAL).values_list("date").annotate(games=Count("pk"))
    return {
        "league": league.slug,
        "league_id": league.pk,
        "year": season.year,
        "season_id": season.pk,
        "last_month": today - dt.timedelta(weeks=4),
        "busiest_day": played_by_day.latest("games", "date")[0],
        "team": team.slug,
        "team_id": team.pk,
        "name": quote(team.name),
        "school": team.school.slug,
        "rival": rival.slug,
        "rival_id": rival.pk,
        "conference": quote(member.conference),
        "division": quote(member.division),
        "played": season.games.of_team(team.pk).filter(status=Status.FINAL).in_order().last().pk,
        "coming": coming[0].pk,
        "tonight": _home_favourite(league),
        "picks": "&".join(f"{key_of(game.pk)}=home" for game in coming),
        "bracket": bracket.slug,
        "bracket_id": bracket.pk,
        "changeset": league.changesets.earliest("pk").pk,
        "invitation": invite(league, team)[1],
    }


def _home_favourite(league: League) -> int:
    """One of tonight's games in which the desk takes the actions' usual score, and takes a heavy defeat for a swap."""
    for game in league.seasons.last().games.filter(date=league.today(), status=Status.SCHEDULED).in_order():
        usual, defeat = (
            doubt_about(entry.applied_to(game), league.sport_rules)
            for entry in (desk_actions.SCORE, desk_actions.HEAVY_DEFEAT)
        )
        if not usual and defeat and defeat.expected > CLEAR_FAVOURITE:
            return game.pk
    raise LookupError(f"No game of {league} tonight has a clear home favourite.")
