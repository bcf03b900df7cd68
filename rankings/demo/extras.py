"""What the demo adds once its leagues are rated: brackets, and a poll to compare with."""

import datetime as dt
from random import Random

from django.db import transaction

from rankings.demo.leagues import PLAYOFF_DAYS, PLAYOFF_SEEDS
from rankings.models.bracket import Bracket
from rankings.models.game import Stage
from rankings.models.league import League
from rankings.models.outside import OutsideRanking
from rankings.models.season import Season
from rankings.publishing.ranking import Ranking
from rankings.scores.brackets import Line, bracket_from_ranking, save_bracket

POLL_SIZE = 15
POLL_WHIM = 3.0  # in places


@transaction.atomic
def add_extras(league: League) -> None:
    *_, last, current = league.seasons.all()
    _draw_played_bracket(last)
    start = current.end - dt.timedelta(PLAYOFF_DAYS - 2)
    bracket_from_ranking(current, "Championship", start, 14, regions=["North", "South"], hosted_rounds=[3, 4])
    if ranking := Ranking.as_of(current):
        _take_poll(ranking)


def _draw_played_bracket(season: Season) -> None:
    games = list(season.games.filter(stage=Stage.POSTSEASON).order_by("date", "pk"))
    entrants = [team for game in games for team in (game.home_id, game.away_id)]
    lines = [Line("", seed + 1, team) for seed, team in zip(PLAYOFF_SEEDS, entrants, strict=False)]
    save_bracket(Bracket(season=season, name="Championship", start=games[0].date), sorted(lines))


def _take_poll(ranking: Ranking) -> None:
    chance, by_record = Random(ranking.league.slug), ranking.ranks("colley").tolist()
    votes = sorted((chance.gauss(by_record[place], POLL_WHIM), team.name) for place, team in enumerate(ranking.teams))
    OutsideRanking.objects.create(
        league=ranking.league,
        source="Simulated poll",
        url="https://example.com/",
        date=ranking.date,
        ranks={name: rank for rank, (_, name) in enumerate(votes[:POLL_SIZE], 1)},
    )
