"""The constants that each league learns for itself, with where the search for each one starts and stops."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rankings.engine.table import Table

Constants = Mapping[str, float]
LEARNED_FROM = "learned_from"  # kept beside the constants: the number of games behind them


@dataclass(frozen=True)
class Constant:
    key: str
    label: str
    meaning: str
    usual: float  # what a league gets until its games say otherwise
    leeway: float  # how much leagues differ in it: a standard deviation, or a factor if it is a scale
    least: float
    most: float
    is_scale: bool = False

    def moved(self, value: float, leeways: float) -> float:
        return float(value * self.leeway**leeways if self.is_scale else value + self.leeway * leeways)

    def leeways_between(self, start: float, end: float) -> float:
        return float(np.log(end / start) / np.log(self.leeway) if self.is_scale else (end - start) / self.leeway)


# These shape a season under way, so its own games can teach them.
WITHIN_SEASON = (
    Constant(
        "half_life",
        "Half-life, in days",
        "A game this many days old counts half as much as one played today. The preseason value fades alike.",
        *(30, 1.5, 20, 600),
        is_scale=True,
    ),
    Constant(
        "team_spread",
        "Spread of teams",
        "How far an unknown team may be from others of its kind, where 1 is the luck in a single game.",
        *(0.7, 1.2, 0.05, 3),
        is_scale=True,
    ),
    Constant(
        "division_spread",
        "Spread of divisions",
        "How far a division of unknown teams may be from the rest, where 1 is the spread of teams.",
        *(0.6, 2, 0.05, 3),
        is_scale=True,
    ),
    Constant(
        "conference_spread",
        "Spread of conferences",
        "How far a conference of unknown teams may be from the rest, where 1 is the spread of teams.",
        *(0.4, 2, 0.05, 3),
        is_scale=True,
    ),
    Constant(
        "easing",
        "Easing in mismatches",
        "How much mercy rules, substitutes and short matches hold down lopsided scores. At 0 they do not.",
        *(0.0, 0.08, 0, 0.25),
    ),
)

# These lead from one season to the next, so it takes two seasons to learn them.
BETWEEN_SEASONS = (
    Constant(
        "drift",
        "Change between seasons",
        "How far a well-known team may be from its preseason value, where 1 is the spread of teams.",
        *(0.6, 1.3, 0.2, 1),
        is_scale=True,
    ),
    Constant(
        "last_share",
        "Share of last season",
        "How much of a team's lead over its division last season goes into its preseason value.",
        *(0.5, 0.15, 0, 1),
    ),
    Constant(
        "long_run_share",
        "Share of the long run",
        "How much of its lead over its division in recent years is added.",
        *(0.25, 0.12, 0, 0.8),
    ),
    Constant(
        "conference_share",
        "Share of the conference",
        "How much of its conference's lead over the division is added.",
        *(0.1, 0.2, -0.2, 0.8),
    ),
    Constant(
        "mover_share",
        "Share after changing tiers",
        "Replaces those shares for a team from a tier that never met its new one. Below 0, promoted teams start low.",
        *(0.0, 0.3, -1, 1),
    ),
    Constant(
        "newcomer_gap",
        "Start of a new team",
        "Where a new team starts against its conference, where 1 is the sport's usual luck times the spread of teams.",
        *(-0.3, 0.3, -1.5, 1),
    ),
)

ALL = WITHIN_SEASON + BETWEEN_SEASONS
USUAL: Constants = {constant.key: constant.usual for constant in ALL} | {LEARNED_FROM: 0}


class Described(NamedTuple):
    label: str
    value: float
    meaning: str


def in_use(table: Table) -> Constants:
    return {key: table.figures[f"power_{key}"] for key in USUAL}


def put_in_use(constants: Constants, table: Table) -> None:
    table.figures |= {f"power_{key}": float(constants[key]) for key in USUAL}


def describe(table: Table) -> list[Described]:
    """What lies behind this table's ratings and forecasts, for the methods page."""
    constants, figures = in_use(table), table.figures
    return [
        Described(
            "Home advantage",
            round(figures["power_home"], 2),
            "Added to the host's rating. Each site also earns a small figure of its own.",
        ),
        Described(
            "Luck in one game",
            round(figures["power_noise"], 2),
            "How far a margin would typically stray from its forecast if both teams were known exactly.",
        ),
        Described(
            "Sharpness",
            round(figures["power_sharpness"], 2),
            "Above 1, favorites have lately won more often than that luck suggests, and their chances are raised.",
        ),
        *(Described(constant.label, constants[constant.key], constant.meaning) for constant in ALL),
        Described(
            "Games learned from", constants[LEARNED_FROM], "With few games, the constants stay near usual values."
        ),
    ]
