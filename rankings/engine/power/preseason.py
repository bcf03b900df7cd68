"""What is believed of each team before it plays."""

from dataclasses import dataclass

import numpy as np

from rankings.engine.arrays import Flags, Floats, Ints, codes, ratio
from rankings.engine.power.constants import Constants
from rankings.engine.season import Season
from rankings.engine.table import Table

LONG_RUN_MEMORY = 0.5  # the long-run rating is this much its old self, and the rest last season's rating
USUAL_ECHO = 0.7  # a team with no known past is taken to have had this share of its lead before
USUAL_HOME = 0.15  # in the sport's typical spreads; real leagues run from 0.03 to 0.3
USUAL_HOME_GAMES = 150.0  # which makes that guess worth about this many games
MOST_HOME_GAMES = 400.0  # home advantage drifts over the years, so the past never counts for more


@dataclass(frozen=True)
class Preseason:
    values: Floats
    long_run: Floats  # NaN for a team with no past in its tier
    strangeness: Floats  # 1 for a team that did not play last season, near 0 for one that played a lot
    home: float
    home_games: float  # how many games' worth of evidence `home` is

    @classmethod
    def kept_in(cls, table: Table) -> "Preseason":
        teams, figures = table.teams, table.figures
        return cls(
            teams["power_preseason"],
            teams["power_long_run"],
            teams["power_strangeness"],
            figures["power_preseason_home"],
            figures["power_preseason_home_games"],
        )

    def keep_in(self, table: Table) -> None:
        table.teams |= {
            "power_preseason": self.values,
            "power_long_run": self.long_run,
            "power_strangeness": self.strangeness,
        }
        table.figures |= {"power_preseason_home": self.home, "power_preseason_home_games": self.home_games}

    def pulls(self, constants: Constants) -> Floats:
        """How many games each team's preseason value is worth."""
        drift = constants["drift"] ** 2
        return 1 / (constants["team_spread"] ** 2 * (drift + (1 - drift) * self.strangeness))


def preseason(season: Season, last_season: Table | None, constants: Constants) -> Preseason:
    count, usual_spread = len(season.teams), season.sport.typical_spread
    if last_season is None or not count:
        return Preseason(
            np.zeros(count), np.full(count, np.nan), np.ones(count), USUAL_HOME * usual_spread, USUAL_HOME_GAMES
        )
    last, older, played, group = (
        last_season.values_for(key, season.teams.ids) for key in ("power_carried", "power_long_run", "played", "group")
    )
    division, conference = season.teams.division_codes, season.teams.conference_codes
    moved = _changed_tier(group, division)
    stayed = ~np.isnan(last) & ~moved

    level = _mean_by(division, last, stayed)
    older = np.where(np.isnan(older), level + USUAL_ECHO * (last - level), older)
    long_run = LONG_RUN_MEMORY * older + (1 - LONG_RUN_MEMORY) * last
    conference_lead = _mean_by(conference, last - level, stayed) * (season.teams.conferences != "")
    returning = (
        constants["last_share"] * (last - level)
        + constants["long_run_share"] * (long_run - _mean_by(division, long_run, stayed))
        + constants["conference_share"] * conference_lead
    )
    old_tier = _mean_by(codes(last_season.teams["group"]), last_season.teams["power"], last_season.teams["played"] > 0)
    mover = constants["mover_share"] * (last - np.append(old_tier, np.nan)[last_season.places(season.teams.ids)])
    newcomer = conference_lead + constants["newcomer_gap"] * constants["team_spread"] * usual_spread
    values = level + np.select([stayed, moved], [returning, mover], newcomer)
    return Preseason(
        values - values.mean(),
        np.where(stayed, long_run, np.nan),
        1 / (1 + np.where(stayed, played, 0)),
        last_season.figures["power_home"],
        min(last_season.figures["power_preseason_home_games"] + last_season.figures["games"] / 2, MOST_HOME_GAMES),
    )


def _mean_by(labels: Ints, values: Floats, counted: Flags) -> Floats:
    """For each team, the mean over the counted teams with its label, or 0 if there are none."""
    return np.nan_to_num(ratio(np.bincount(labels, np.where(counted, values, 0)), np.bincount(labels, counted)))[labels]


def _changed_tier(last_group: Floats, division: Ints) -> Flags:
    """The teams that last season's games did not link to a group that held most of their present division."""
    played = ~np.isnan(last_group)
    cell = codes(codes(last_group) * len(division) + division)
    in_majority = played & (2 * np.bincount(cell)[cell] > np.bincount(division, played)[division])
    return played & ~in_majority & (np.bincount(division, in_majority) > 0)[division]
