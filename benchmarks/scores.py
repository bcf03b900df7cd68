"""From pressing Save on the desk to the public table, on a running site."""

import random
import statistics
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.figures import Figure, duration, under
from benchmarks.live import READERS, Scorekeeper, get, one_process, services, under_load
from benchmarks.loading import load
from benchmarks.samples import real
from rankings.models.game import Game, Status
from rankings.models.history import Source
from rankings.models.league import League
from rankings.publishing.catch_up import catch_up
from rankings.scores.entry import Entry
from rankings.scores.write import Author, save_games
from tests.processes import Site

SINGLE_SCORES = 15
BURST, PACE = 250, 60 / 250
LOAD_SECONDS = 12
POLL_SECONDS = 0.02
PATIENCE_SECONDS = 60
NOISE = 1.25  # a score's wait depends on where it falls between the broker's polls and the page cache's
STALL_SECONDS = 0.1  # what an uncached page may take


def measure() -> Iterator[Figure]:
    ncaa = real("ncaa-men")
    finished, league, young = (load(each) for each in (ncaa, ncaa.under_way(), ncaa.last_season_alone().under_way()))
    with one_process() as site:
        yield from _freshness(site, league, "one process")
        waits = list(map(statistics.median, _one_by_one(site, league, young)))
        measured = f"{duration(waits[0])} with {league.seasons.count() - 1}, {duration(waits[1])} with none (medians)"
        yield Figure("That wait, by past seasons", measured, "not growing", waits[0] <= NOISE * waits[1])
        yield _readers(Scorekeeper(site, league.slug), league)
        yield _rebuild(Scorekeeper(site, finished.slug), finished)
    with services() as site:
        yield from _freshness(site, league, "Redis")


def _freshness(site: Site, league: League, broker: str) -> Iterator[Figure]:
    [waits] = _one_by_one(site, league)
    detail = f" at worst, median {duration(statistics.median(waits))}"
    yield under(f"Today's score to the public table of `ncaa-men`, {broker}", max(waits), 1, detail)
    yield under(
        f"{BURST} scores in a minute, {broker}",
        max(_waits(Scorekeeper(site, league.slug), _todays_games(league)[:BURST])),
        2,
        " behind at worst",
    )


def _todays_games(league: League) -> list[Game]:
    return _unscored(league, Game.objects.filter(season__league=league, date=league.today()))


def _unscored(league: League, games: Iterable[Game]) -> list[Game]:
    cleared = [Entry(ending=Status.SCHEDULED).applied_to(game) for game in games]
    save_games(league, cleared, Author(Source.DESK))
    catch_up(league.pk)
    time.sleep(1)  # for the site to notice
    return cleared


def _one_by_one(site: Site, *leagues: League) -> list[list[float]]:
    """Each league's waits, taken in turns. The first is not counted, as the site may still be starting."""
    keepers, chance = [Scorekeeper(site, league.slug) for league in leagues], random.Random(0)
    waits: list[list[float]] = [[] for _ in leagues]
    for games in zip(*(_todays_games(league)[: SINGLE_SCORES + 1] for league in leagues), strict=True):
        for keeper, game, its_waits in zip(keepers, games, waits, strict=True):
            time.sleep(chance.uniform(0.2, 0.4))
            its_waits += _waits(keeper, [game])
    return [its_waits[1:] for its_waits in waits]


def _waits(keeper: Scorekeeper, games: list[Game]) -> list[float]:
    """How long after it was due to be saved each game showed."""
    before, shown_at = keeper.games_shown(), []
    started = time.perf_counter()
    with ThreadPoolExecutor(1) as desk:
        saving = desk.submit(_save_in_turn, keeper, games, started)
        while len(shown_at) < len(games):
            time.sleep(POLL_SECONDS)
            shown_at += [time.perf_counter() for _ in range(keeper.games_shown() - before - len(shown_at))]
            if time.perf_counter() > max(shown_at, default=started) + PATIENCE_SECONDS:
                saving.result()
                raise TimeoutError("The scores never reached the table.")
    return [moment - started - PACE * turn for turn, moment in enumerate(shown_at)]


def _save_in_turn(keeper: Scorekeeper, games: list[Game], started: float) -> None:
    for turn, game in enumerate(games):
        time.sleep(max(0, started + PACE * turn - time.perf_counter()))
        keeper.save(game)


def _readers(keeper: Scorekeeper, league: League) -> Figure:
    games = _todays_games(league)[: int(LOAD_SECONDS / PACE)]
    get(keeper.table)
    quiet = under_load(keeper.table, LOAD_SECONDS // 3)
    with ThreadPoolExecutor(1) as pool:
        waits = pool.submit(_waits, keeper, games)
        busy = under_load(keeper.table, LOAD_SECONDS)
    detail = (
        f" ({duration(quiet.slowest_hundredth)} with no scores); {busy.per_second:,.0f} requests a second, "
        f"table at most {duration(max(waits.result()))} behind"
    )
    return under(f"Slowest 1% for {READERS} readers while scores arrive", busy.slowest_hundredth, STALL_SECONDS, detail)


def _rebuild(keeper: Scorekeeper, league: League) -> Figure:
    """A score entered late for opening day changes every later day."""
    season = league.seasons.last()
    rated = season.memberships.filter(rated=True).values("team")
    games = _unscored(league, season.games.filter(home__in=rated, away__in=rated).in_order()[:3])
    waits = [_waits(keeper, [game])[0] for game in games]
    return under("A whole season of `ncaa-men` rebuilt, stored and shown", statistics.median(waits), 3)
