"""Each entrant's chance of getting through each round of a draw.

A team that is better than its rating is so in every round, so chances are carried up the draw for each strength that
a team may have. A few well-chosen strengths (Gauss-Hermite quadrature) do what thousands of random ones would, with
no noise.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import roots_hermitenorm

from rankings.engine.arrays import Floats, Ints
from rankings.engine.draw import Seeding, Slot, entrants_of
from rankings.engine.forecast import outlook, win_chances
from rankings.engine.games import Matchups
from rankings.engine.table import Table

STRENGTHS_PER_TEAM = 9  # within a tenth of a percentage point, even when doubt about a team is as large as luck
STEPS, WEIGHTS = roots_hermitenorm(STRENGTHS_PER_TEAM)  # in standard deviations from the rating
WEIGHTS /= WEIGHTS.sum()


@dataclass(frozen=True)
class Progress:
    """What the scores have settled so far."""

    winners: dict[Slot, int] = field(default_factory=dict)
    hosts: dict[Slot, int] = field(default_factory=dict)  # for a game on the schedule; as in `hosting`
    forecasts: dict[Slot, float] = field(default_factory=dict)  # the top side's chance, as that game's page gives it

    def occupant(self, side: Slot | int) -> int | None:
        return self.winners.get(side) if isinstance(side, Slot) else side


def hosting(slot: Slot, seedings: Sequence[Seeding], hosted_rounds: Collection[int], top: Ints, bottom: Ints) -> Ints:
    """1 where the entrant of the slot's top side would be at home, -1 where the other would, 0 at a neutral site."""
    merit = np.array([seeding.seed for seeding in seedings]) * len(seedings) + np.arange(len(seedings))
    return np.sign(merit[bottom] - merit[top]) * slot.is_hosted(hosted_rounds)


def field_of(table: Table, team_ids: Ints) -> Table:
    """The entrants' strengths. An unrated one is taken for a team picked from the league at random."""
    ratings = table.teams["power"] if len(table.team_ids) else np.zeros(1)
    stand_ins = {"power": ratings.mean(), "power_uncertainty": ratings.std(), "power_host_extra": 0.0}
    teams = {key: np.nan_to_num(table.values_for(key, team_ids), nan=value) for key, value in stand_ins.items()}
    return Table(table.day, team_ids, teams, table.figures)


def winning_chances(
    final: Slot, seedings: Sequence[Seeding], hosted_rounds: Collection[int], entrants: Table, progress: Progress
) -> dict[Slot, Floats]:
    """For each slot, the chance that each of its entrants wins it."""
    through: dict[Slot | int, Floats] = dict.fromkeys(final.entrants, WEIGHTS[None, :])  # by entrant and strength
    for slot in final.walk():
        if slot in progress.winners:  # what the result says of the winner's strength is in its rating already
            through[slot] = np.outer(np.equal(slot.entrants, progress.winners[slot]), WEIGHTS)
            continue
        top, bottom = (np.array(entrants_of(side)) for side in slot.sides)
        at_home = hosting(slot, seedings, hosted_rounds, top[:, None], bottom)
        if slot in progress.hosts:
            at_home[:] = progress.hosts[slot]
        wins, (above, below) = _wins(entrants, top, bottom, at_home), (through[side] for side in slot.sides)
        above, below = above * np.tensordot(wins, below), below * np.tensordot(above, 1 - wins)
        if None not in (pair := [progress.occupant(side) for side in slot.sides]):
            site = at_home[top == pair[0], bottom == pair[1]].item()
            chance = progress.forecasts.get(slot) or _forecast(entrants, np.array(pair), site)
            above, below = above * chance / above.sum(), below * (1 - chance) / below.sum()
        through[slot] = np.concatenate([above, below])
    return {slot: _shares(through[slot].sum(axis=1)) for slot in final.walk()}


def _wins(entrants: Table, top: Ints, bottom: Ints, at_home: Ints) -> Floats:
    """The top side's chances, by its entrant and that one's strength, then by the opponent and its strength."""
    teams = entrants.teams
    strengths, extra = teams["power"][:, None] + teams["power_uncertainty"][:, None] * STEPS, teams["power_host_extra"]
    from_site = np.where(at_home > 0, extra[top, None], extra[bottom]) * at_home
    ours = strengths[top, :, None, None] + from_site[:, None, :, None]
    return win_chances(entrants, ours, strengths[bottom], at_home.astype(float)[:, None, :, None])


def _forecast(entrants: Table, pair: Ints, at_home: int) -> float:
    """The first team's chance just as the matchup page gives it, which differs a shade where ties are common."""
    home, away = pair[::-1] if at_home < 0 else pair
    game = Matchups(np.array([home]), np.array([away]), np.array([at_home == 0]))
    chance = outlook(entrants, game).home_win_if_decided.item()
    return 1 - chance if at_home < 0 else chance


def _shares(chances: Floats) -> Floats:
    """Free of rounding, so that a team that is through has exactly 1."""
    return chances / chances.sum()


def reaching_chances(final: Slot, winning: Mapping[Slot, Floats]) -> Floats:
    """A row per entrant: its chance of the title, then of reaching the final, and so on back to the first round."""
    reaching = np.ones((len(final.entrants), max(slot.round for slot in winning) + 1))
    for slot, chances in winning.items():
        reaching[slot.entrants, slot.round - 1] = chances
    return reaching
