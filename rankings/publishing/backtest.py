"""The replayed record: what each method would have said of a season's games, from earlier days only."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from rankings.engine.accuracy import stored, subset
from rankings.engine.arrays import Flags, Floats, Frame, Ints, codes
from rankings.engine.games import Matchups
from rankings.engine.horizons import DAY, NEVER, Horizon, days_of, home_team_wins
from rankings.engine.method import Method, Prediction
from rankings.engine.methods import predictors
from rankings.engine.replay import predictions
from rankings.engine.short_matches import margin_and_spread
from rankings.engine.sports import Sport
from rankings.engine.table import Table
from rankings.engine.weeks import mondays
from rankings.models.league import League
from rankings.models.season import Season
from rankings.models.snapshot import Snapshot, as_columns
from rankings.publishing.forecasts import short_matches
from rankings.publishing.history import rated_games_by_season, slim_tables, snapshots_as_of
from rankings.publishing.moment import one_moment


class Forecaster(NamedTuple):
    key: str
    label: str
    is_baseline: bool = False
    picks_only: bool = False


HOME_TEAM = Forecaster("home", "The home team wins", is_baseline=True)


@dataclass(frozen=True)
class Record:
    """Counted games in the order of play, and what each forecaster said of them."""

    games: Frame
    forecasts: dict[Forecaster, Prediction]

    def __len__(self) -> int:
        return len(self.games["id"]) if self.games else 0

    def __getitem__(self, which: Flags | Ints) -> "Record":
        forecasts = {who: subset(said, which) for who, said in self.forecasts.items()}
        return Record({name: values[which] for name, values in self.games.items()}, forecasts)

    @cached_property
    def actual(self) -> Floats:
        return self.games["home_score"] - self.games["away_score"]

    @cached_property
    def days(self) -> Ints:
        return days_of(self.games)

    @cached_property
    def side(self) -> Floats:
        """Whose view a chart takes of each game: 1 for the first team's, -1 for the second's.

        Many files list a neutral game's winner first, so there the choice must not follow the listing.
        """
        return np.where((self.games["neutral"] > 0) & (self.games["home"] > self.games["away"]), -1.0, 1.0)

    def ids(self, column: str) -> Ints:
        return self.games[column].astype(np.int64)

    def weeks(self) -> list[tuple[dt.date, slice]]:
        """Each week's Monday, with its run of games."""
        if not len(self):
            return []
        days, starts = np.unique(mondays(self.days), return_index=True)
        runs = starmap(slice, pairwise([*starts.tolist(), len(self)]))
        return list(zip(map(dt.date.fromordinal, days.tolist()), runs, strict=True))

    def involves(self, team_ids: Sequence[int]) -> Flags:
        """Which games have one of these teams on either side."""
        return np.isin(self.ids("home"), team_ids) | np.isin(self.ids("away"), team_ids)

    @classmethod
    def joined(cls, records: Sequence["Record"]) -> "Record":
        parts = [record for record in records if len(record)]
        if not parts:
            return NO_RECORD
        games = {name: np.concatenate([part.games[name] for part in parts]) for name in parts[0].games}
        forecasts = {who: np.hstack([part.forecasts[who] for part in parts]) for who in parts[0].forecasts}
        return cls(games, {who: Prediction(*said) for who, said in forecasts.items()})


NO_RECORD = Record({}, {})
FACTS = ("id", "day", "home", "away", "home_score", "away_score", "neutral")


def forecasters(league: League, methods: Sequence[Method]) -> list[Forecaster]:
    """These methods' predictors, then every baseline."""
    shown = {predictor.key for method in methods for predictor in method.predictors}
    found = [
        Forecaster(each.key, each.label, each.is_baseline, each.picks_only)
        for each in predictors(league.sport_rules)
        if each.key in shown or each.is_baseline
    ]
    return [*sorted(found, key=lambda who: who.is_baseline), HOME_TEAM]


def replayed(season: Season, methods: Sequence[Method], horizon: Horizon = DAY) -> Record:
    return replayed_seasons([season], methods, horizon).get(season.pk, NO_RECORD)


@one_moment()
def replayed_seasons(seasons: Sequence[Season], methods: Sequence[Method], horizon: Horizon) -> dict[int, Record]:
    """One league's, by season id, in as many queries as a single season. Those with no forecast are left out."""
    if not seasons:
        return {}
    league = seasons[0].league
    played = rated_games_by_season(Snapshot.objects.filter(season__in=seasons))
    made_on = {pk: days for pk, games in played.items() if ((days := horizon.made_on(games)) != NEVER).any()}
    # The stored forecasts are the evening before's. Older tables give the others, with no solving.
    older = {} if horizon is DAY else snapshots_as_of({pk: _evenings(days) for pk, days in made_on.items()})
    lengths, shown, records = short_matches(*seasons), forecasters(league, methods), {}
    for pk, days in made_on.items():
        games, is_forecast = played[pk], days != NEVER
        facts = {name: games[name][is_forecast] for name in FACTS} | {"made_on": days[is_forecast].astype(np.float64)}
        said = games if horizon is DAY else _forecast_again(facts, older[pk], league.sport_rules)
        said["power_margin"] = _power_margins(facts["id"], said, lengths)
        baseline = subset(_home_team(games, days), is_forecast)
        records[pk] = Record(facts, {who: baseline if who == HOME_TEAM else stored(said, who.key) for who in shown})
    return records


def _evenings(made_on: Ints) -> list[dt.date]:
    return [dt.date.fromordinal(day) for day in np.unique(made_on[made_on != NEVER]).tolist()]


def _home_team(games: Frame, made_on: Ints) -> Prediction:
    return home_team_wins(days_of(games), games["neutral"] > 0, games["home_score"] - games["away_score"], made_on)


def _forecast_again(games: Frame, snapshots: list[Snapshot], sport: Sport) -> Frame:
    """Given the snapshot of each evening that the games were forecast on.

    A call for each evening would take several times as long. So the tables are laid end to end as one league, in which
    each game finds its teams as they stood on its evening, and each figure has a value for every game.
    """
    first, evening = snapshots[0].table(), codes(games["made_on"])
    team_names, figure_names = snapshots[0].team_names.split(), snapshots[0].figure_names.split()
    teams = np.hstack([as_columns(each.team_values, len(team_names)) for each in snapshots])
    figures = np.hstack([as_columns(each.figure_values, len(figure_names)) for each in snapshots]).take(evening, 1)
    columns = dict(zip(team_names, teams, strict=True))
    table = Table(first.day, columns.pop("id").astype(np.int64), columns, dict(zip(figure_names, figures, strict=True)))
    matchups, shift = _matchups(games, first), evening * len(first.team_ids)
    return predictions(table, Matchups(matchups.home + shift, matchups.away + shift, matchups.neutral), sport)


def _power_margins(ids: Floats, said: Frame, lengths: Mapping[int, int]) -> Floats:
    """As the games' own pages give them, which allow for a short match."""
    margins = said["power_margin"].copy()
    for place in np.flatnonzero(np.isin(ids, list(lengths))):
        margins[place], _ = margin_and_spread(said["power_probability"][place], lengths[int(ids[place])])
    return margins


def elo_leads(season: Season, record: Record) -> tuple[Floats, float]:
    """The home side's lead in Elo when each game was forecast, home bonus included, and the last scale in use."""
    tables = slim_tables(season.snapshots.all(), ["elo"])
    places = (np.searchsorted([table.day for table in tables], record.games["made_on"], "right") - 1).clip(0)
    ratings = np.array([table.teams["elo"] for table in tables])
    bonus = np.array([table.figures["elo_home"] for table in tables])
    games = _matchups(record.games, tables[0])
    leads = ratings[places, games.home] - ratings[places, games.away] + bonus[places] * games.hosted
    return leads, tables[places.max()].figures["elo_scale"]


def _matchups(games: Frame, table: Table) -> Matchups:
    """Good for any table of the season, as they all have the same teams."""
    home, away = (table.places(games[side].astype(np.int64)) for side in ("home", "away"))
    return Matchups(home, away, games["neutral"] > 0)
