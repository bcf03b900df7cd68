"""Small leagues for tests, written through the product's own services."""

import datetime as dt
import itertools
import random

from rankings.models.game import Game
from rankings.models.history import Source
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.team import Membership
from rankings.publishing.catch_up import catch_up
from rankings.publishing.ranking import Ranking
from rankings.scores.staleness import mark_season_stale, mark_teams_stale
from rankings.scores.teams import find_or_add_teams
from rankings.scores.write import Author, save_games

AUTHOR = Author(Source.ADMIN)
OPENING_DAY = dt.date(2024, 11, 4)


def make_league(slug="metro", sport="basketball", **settings):
    return League.objects.create(slug=slug, name=settings.pop("name", slug.title()), sport=sport, **settings)


def make_season(league, year=2025, start=None, end=None, **more):
    """From November to April unless told otherwise."""
    start, end = start or dt.date(year - 1, 11, 1), end or dt.date(year, 4, 30)
    season = Season.objects.create(league=league, year=year, start=start, end=end, **more)
    mark_season_stale(season)
    return season


def make_live_season(league):
    """A season that is under way today."""
    today = league.today()
    return make_season(league, today.year + 1, today - dt.timedelta(days=60), today + dt.timedelta(days=60))


def make_team(season, name, **membership):
    team_id = find_or_add_teams(season.league, [name])[name]
    entry, _ = Membership.objects.update_or_create(season=season, team_id=team_id, defaults=membership)
    mark_teams_stale(season)
    return entry.team


def new_game(league, home, away, home_score=None, away_score=None, date=OPENING_DAY, **more):
    """An unsaved game between teams of these names."""
    ids = find_or_add_teams(league, [home, away])
    return Game(home_id=ids[home], away_id=ids[away], home_score=home_score, away_score=away_score, date=date, **more)


def make_game(league, *facts, **more):
    game = new_game(league, *facts, **more)
    save_games(league, [game], AUTHOR)
    return Game.objects.get(pk=game.pk)


def play_round_robin(season, names=("Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir"), seed=1):
    """Home and away, a game a day from the season's start. Earlier names are stronger."""
    chance, league = random.Random(seed), season.league
    pairs = list(itertools.permutations(range(len(names)), 2))
    chance.shuffle(pairs)
    games = []
    for day, (home, away) in enumerate(pairs):
        margin = round(chance.gauss(away - home + 0.5, 2)) or 1
        if league.sport_rules.in_sets:
            winner, loser = 3, max(0, 3 - abs(margin))
        else:
            scale = league.sport_rules.typical_spread / 4
            loser = round(league.sport_rules.typical_score * chance.uniform(0.6, 1))
            winner = loser + max(1, round(abs(margin) * scale))
        score = (winner, loser) if margin > 0 else (loser, winner)
        games.append(new_game(league, names[home], names[away], *score, season.start + dt.timedelta(days=day % 56)))
    save_games(league, games, AUTHOR)
    return games


def rated(season, date=None):
    """Publish whatever is stale, and return the season's ranking."""
    catch_up(season.league_id)
    return Ranking.as_of(season, date)


def by_name(ranking, values):
    return {team.name: value for team, value in zip(ranking.teams, values.tolist(), strict=True)}
