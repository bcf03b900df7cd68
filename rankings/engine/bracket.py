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
from rankings.engine.duels import Duels
from rankings.engine.forecast import outlook
from rankings.engine.games import Matchups
from rankings.engine.table import Table

STRENGTHS_PER_TEAM = 9  # within a tenth of a percentage point, even when doubt about a team is as large as luck
STEPS, WEIGHTS = roots_hermitenorm(STRENGTHS_PER_TEAM)  # in standard deviations from the rating
WEIGHTS /= WEIGHTS.sum()


@dataclass(frozen=True)
class Progress:
    """What the scores have settled so far."""

    winners: dict[Slot, int] = field(default_factory=dict)
    hosts: dict[Slot, int] = field(default_factory=dict)  # of a scheduled game: 1 the top side, -1 the other, 0 none
    forecasts: dict[Slot, float] = field(default_factory=dict)  # the top side's chance, as that game's page gives it

    def occupant(self, side: Slot | int) -> int | None:
        return self.winners.get(side) if isinstance(side, Slot) else side

    def pair(self, slot: Slot) -> tuple[int, int] | None:
        """The two entrants that meet there, once both are known."""
        top, bottom = map(self.occupant, slot.sides)
        return None if top is None or bottom is None else (top, bottom)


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
    duels = Duels(entrants, entrants.teams["power"][:, None] + entrants.teams["power_uncertainty"][:, None] * STEPS)
    still_in = np.tile(WEIGHTS, (len(seedings), 1))  # by entrant and strength
    winning = {}
    for slots in final.by_round():
        if unplayed := [slot for slot in slots if slot not in progress.winners]:
            claims = _claims_to_host(unplayed, seedings, hosted_rounds, progress)
            us, them = _possible_pairings(unplayed, still_in)
            playing = np.bincount(us, minlength=len(seedings)) > 0
            still_in[playing] *= duels.wins(us, them, np.sign(claims[us] - claims[them]), still_in)[playing]
            for entrant, chance in _forecasts(unplayed, entrants, claims, progress).items():
                still_in[entrant] *= chance / still_in[entrant].sum()
        for slot in slots:
            if slot in progress.winners:  # what the result says of the winner's strength is in its rating already
                still_in[slot.entrants] = 0
                still_in[progress.winners[slot]] = WEIGHTS
            chances = still_in[slot.entrants].sum(axis=1)
            winning[slot] = chances / chances.sum()  # so that a team that is through has exactly 1
    return winning


def _claims_to_host(
    slots: Sequence[Slot], seedings: Sequence[Seeding], hosted_rounds: Collection[int], progress: Progress
) -> Ints:
    """A number for each entrant. Of two that meet, the greater is at home, and equal numbers mean a neutral site."""
    claims = [0] * len(seedings)
    for slot in slots:
        if slot in progress.hosts:
            for entrant in entrants_of(slot.sides[0]):
                claims[entrant] = progress.hosts[slot]
        elif slot.is_hosted(hosted_rounds):
            for entrant in slot.entrants:  # the better seed, then the earlier listed
                claims[entrant] = -(seedings[entrant].seed * len(seedings) + entrant)
    return np.array(claims)


def _possible_pairings(slots: Sequence[Slot], still_in: Floats) -> tuple[Ints, Ints]:
    """Every two entrants that could meet in one of these slots, both ways round."""
    sides = np.zeros(len(still_in), np.int16)  # n in the top side of the nth slot, and -n in its bottom side
    for number, slot in enumerate(slots, 1):
        sides[entrants_of(slot.sides[0])], sides[entrants_of(slot.sides[1])] = number, -number
    playing = np.flatnonzero((sides != 0) & still_in.any(axis=1))
    us, them = np.divmod(np.flatnonzero(sides[playing, None] == -sides[playing]), len(playing))
    return playing[us], playing[them]


def _forecasts(slots: Sequence[Slot], entrants: Table, claims: Ints, progress: Progress) -> dict[int, float]:
    """Where a slot's two teams are known, each one's chance just as the game's page or the matchup page gives it.

    That differs a shade from the sum over strengths where ties are common.
    """
    pairs = {slot: pair for slot in slots if (pair := progress.pair(slot))}
    top, bottom = np.array(list(pairs.values()), np.int64).reshape(-1, 2).T
    top_visits = claims[top] < claims[bottom]
    games = Matchups(
        np.where(top_visits, bottom, top), np.where(top_visits, top, bottom), claims[top] == claims[bottom]
    )
    home_wins, chances = outlook(entrants, games).home_win_if_decided, {}
    for (slot, pair), top_wins in zip(pairs.items(), np.where(top_visits, 1 - home_wins, home_wins), strict=True):
        chances[pair[0]] = progress.forecasts.get(slot, top_wins)
        chances[pair[1]] = 1 - chances[pair[0]]
    return chances


def reaching_chances(final: Slot, winning: Mapping[Slot, Floats]) -> Floats:
    """A row per entrant: its chance of the title, then of reaching the final, and so on back to the first round."""
    reaching = np.ones((len(final.entrants), max(slot.round for slot in winning) + 1))
    for slot, chances in winning.items():
        reaching[slot.entrants, slot.round - 1] = chances
    return reaching
