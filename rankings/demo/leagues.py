"""Load and remove the demo."""

import datetime as dt
from collections.abc import Iterator
from random import Random

from django.db import transaction

from rankings.demo import results, schedule
from rankings.demo.plans import ASSOCIATION, OUTSIDERS, PLANS, Plan
from rankings.models.game import Game, Stage
from rankings.models.history import Source
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Membership, School
from rankings.scores.leagues import delete_leagues
from rankings.scores.schools import tie_schools
from rankings.scores.staleness import mark_season_stale
from rankings.scores.teams import find_or_add_teams
from rankings.scores.write import Author, save_games

PAST_SEASONS = 2
SHARE_PLAYED = 0.7
PLAYOFF_SEEDS = (0, 7, 3, 4, 1, 6, 2, 5)  # in bracket order
PLAYOFF_DAYS = 14
TOURNAMENT_ROUNDS = 2  # a season opens at neutral sites
DIVISIONS = ("Division 1", "Division 2", "Division 3")
AUTHOR = Author(Source.IMPORT, note="Simulated for the demo")


@transaction.atomic
def load_demo() -> list[League]:
    leagues = [SimulatedLeague(plan).build() for plan in PLANS if not League.objects.filter(slug=plan.slug).exists()]
    tie_schools(League.objects.filter(is_demo=True, association=ASSOCIATION))
    return leagues


@transaction.atomic
def remove_demo() -> None:
    delete_leagues(League.objects.filter(is_demo=True))
    School.objects.filter(is_demo=True, teams=None).delete()


class SimulatedLeague:
    """Teams have a hidden strength, in spreads, that drifts from season to season."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.chance = plan, Random(plan.slug)
        self.league = League.objects.create(
            slug=plan.slug,
            name=plan.name,
            sport=plan.sport,
            association=ASSOCIATION if plan.high_school else "Midland Collegiate Union",
            default_method="elo" if plan.high_school else "aasm_hca",
            is_demo=True,
        )
        self.conference_of = {team: name for name, teams in plan.conferences.items() for team in teams}
        self.tier = {team: list(plan.conferences).index(name) // 2 for team, name in self.conference_of.items()}
        self.ids = find_or_add_teams(self.league, [*self.conference_of, *OUTSIDERS])
        self.strength = {team: self._fresh_strength(team) for team in self.ids}

    def build(self) -> League:
        days = self.plan.rounds * self.plan.days_apart
        # Whole rounds back, so that there are games today.
        start = self.league.today() - dt.timedelta(round(SHARE_PLAYED * self.plan.rounds) * self.plan.days_apart)
        length = dt.timedelta(days + PLAYOFF_DAYS)
        for back in range(PAST_SEASONS, -1, -1):
            first = start - dt.timedelta(weeks=52 * back)
            season = self._season((start + length).year - back, first, first + length)
            games = [*self._regular_games(season), *(self._playoffs(season) if back else ())]
            save_games(self.league, games, AUTHOR)
            self.strength = {team: 0.7 * old + 0.55 * self._fresh_strength(team) for team, old in self.strength.items()}
        return self.league

    def _fresh_strength(self, team: str) -> float:
        return self.chance.gauss(0.3 * (1 - self.tier.get(team, 3)), 0.8)

    def _season(self, year: int, start: dt.date, end: dt.date) -> Season:
        season = Season.objects.create(league=self.league, year=year, start=start, end=end, has_team_list=True)
        Membership.objects.bulk_create(
            Membership(
                season=season,
                team_id=id,
                rated=team in self.tier,
                conference=self.conference_of.get(team, ""),
                division=DIVISIONS[self.tier[team]] if self.plan.high_school and team in self.tier else "",
            )
            for team, id in self.ids.items()
        )
        mark_season_stale(season)
        return season

    def _regular_games(self, season: Season) -> Iterator[Game]:
        rounds = schedule.rounds(list(self.plan.conferences.values()), self.plan.rounds, self.chance)
        for number, pairs in enumerate(rounds):
            for home, away in pairs:
                date = season.start + dt.timedelta(number * self.plan.days_apart + self.chance.randrange(2))
                yield self._game(home, away, date, neutral=number < TOURNAMENT_ROUNDS)
        for home, away in zip(self.chance.sample(list(self.tier), len(OUTSIDERS)), OUTSIDERS, strict=True):
            yield self._game(home, away, season.start + dt.timedelta(2))

    def _playoffs(self, season: Season) -> Iterator[Game]:
        best = sorted(self.tier, key=lambda team: -self.strength[team])
        alive, date = [best[seed] for seed in PLAYOFF_SEEDS], season.end - dt.timedelta(8)
        while len(alive) > 1:
            pairs, alive = zip(alive[::2], alive[1::2], strict=True), []
            for home, away in pairs:
                game = self._game(home, away, date, neutral=True, stage=Stage.POSTSEASON)
                alive.append(home if game.result(self.league.sport_rules)[0] == "home" else away)
                yield game
            date += dt.timedelta(4)

    def _game(self, home: str, away: str, date: dt.date, *, neutral: bool = False, stage: str = Stage.REGULAR) -> Game:
        result = {}
        if date < self.league.today():
            edge = self.strength[home] - self.strength[away] + results.HOME_EDGE * (not neutral)
            result = results.play(self.league.sport_rules, edge, self.chance, needs_winner=stage == Stage.POSTSEASON)
        time = dt.time(self.chance.choice((18, 19)), self.chance.choice((0, 30)))
        sides = {"home_id": self.ids[home], "away_id": self.ids[away]}
        return Game(date=date, time=time, neutral=neutral, stage=stage, **sides, **result)
