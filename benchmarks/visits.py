"""The cost of each address of a league under way, and of the desk's actions."""

import datetime as dt
import statistics
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NamedTuple
from urllib.parse import quote

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks import addresses
from benchmarks.figures import elapsed
from benchmarks.loading import load
from benchmarks.samples import Sample
from rankings.desk.scores.rows import sides
from rankings.models.game import Game, Status
from rankings.models.league import League
from rankings.models.team import School
from rankings.publishing.catch_up import catch_up
from rankings.scores.brackets import bracket_from_ranking
from rankings.web.odds.picks import MOST_PICKS, key_of

ROUNDS = 5
AS_A_BROWSER = {"Host": "localhost", "Accept-Encoding": "gzip"}
AS_THE_DESK = {"Accept": "application/json"}


class Visit(NamedTuple):
    kind: str
    seconds: float
    queries: int
    megabytes: float


def signed_in() -> Client:
    client = Client(headers=AS_A_BROWSER)
    client.force_login(
        User.objects.get_or_create(username="admin", is_staff=True, is_superuser=True)[0],
        "django.contrib.auth.backends.ModelBackend",
    )
    return client


def score_form(game: Game, home_score: object = 70, away_score: object = 65) -> dict[str, Any]:
    """What the desk sends for one line, with any question about a surprising score already answered."""
    scores = {"home_score": home_score, "away_score": away_score, "answer": "keep"}
    return {"game": game.pk, "sides": sides(game), "version": game.version, **scores}


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def visit_all(sample: Sample, *, with_memory: bool = False) -> dict[str, Visit]:
    league = load(sample.under_way()).league
    visits = {}
    for (kind, what), job in jobs(league).items():
        job()  # so that imports and templates are loaded
        with CaptureQueriesContext(connection) as queries:
            job()
        asked = len(queries)
        seconds = statistics.median(elapsed(job) for _ in range(ROUNDS))
        visits[what] = Visit(kind, seconds, asked, peak_megabytes(job) if with_memory else 0)
    catch_up(league.pk)
    return visits


def jobs(league: League) -> dict[tuple[str, str], Callable[[], object]]:
    fan, admin, examples = Client(headers=AS_A_BROWSER), signed_in(), _examples(league)
    desk = "desk pages and actions"
    kinds = {
        "public pages": addresses.PUBLIC,
        "charts": addresses.CHARTS,
        "API calls": addresses.API,
        desk: addresses.DESK,
    }
    return {
        (kind, address.replace("/{league}", "")): partial(
            _get, admin if kind == desk else fan, address.format(**examples)
        )
        for kind, listed in kinds.items()
        for address in listed.split()
    } | {(desk, what): action for what, action in _actions(admin, league).items()}


def _get(client: Client, address: str) -> None:
    status = client.get(address).status_code
    assert status == 200, f"{address} answered {status}"


def _examples(league: League) -> dict[str, object]:
    season, today = league.seasons.last(), league.today()
    bracket = season.brackets.first() or bracket_from_ranking(
        season, "Cup", season.end, min(64, season.memberships.count())
    )
    coming = list(season.games.filter(status=Status.SCHEDULED).in_order()[:MOST_PICKS])
    team = coming[0].home
    team.school = School.objects.get_or_create(slug=league.slug, name=team.name)[0]
    team.save()
    member = season.memberships.get(team=team)
    return {
        "league": league.slug,
        "year": season.year,
        "last_month": today - dt.timedelta(weeks=4),
        "team": team.slug,
        "name": quote(team.name),
        "school": team.school.slug,
        "rival": coming[0].away.slug,
        "conference": quote(member.conference),
        "division": quote(member.division),
        "played": season.games.of_team(team.pk).filter(status=Status.FINAL).in_order().last().pk,
        "coming": coming[0].pk,
        "picks": "&".join(f"{key_of(game.pk)}=home" for game in coming),
        "bracket": bracket.slug,
    }


def _actions(admin: Client, league: League) -> dict[str, Callable[[], object]]:
    """They use yesterday's games, and leave today's for the parts that time publishing."""
    game = league.seasons.last().games.filter(status=Status.FINAL).in_order().last()

    def post(form: dict[str, Any]) -> None:
        answer = admin.post(
            f"/desk/{league.slug}/scores/?date={game.date}", form, headers=AS_THE_DESK | {"Accept-Encoding": ""}
        )
        assert "saved" in answer.json()["row"], answer.json()

    def save() -> None:
        game.refresh_from_db()
        post(
            score_form(game, game.home_score + 1, game.away_score - 1)
            if game.home_score > game.away_score
            else score_form(game)
        )

    met = game.season.games.of_team(game.home_id).filter(date=game.date).values_list("home", "away")
    others = game.season.memberships.filter(rated=True).exclude(team__in=list(chain(*met)))
    opponents = iter(others.values_list("team__name", flat=True))

    def add() -> None:
        post({"home": game.home.name, "away": next(opponents), "home_score": 70, "away_score": 65, "answer": "keep"})

    return {"saving a score": save, "adding a game": add}
