"""Leagues drawn from a known truth, for Power to find."""

import dataclasses

import numpy as np

from rankings.engine.games import Games
from rankings.engine.methods.power import POWER
from rankings.engine.power.tuning import tune
from rankings.engine.replay import replay
from rankings.engine.season import Season, Teams
from rankings.engine.sports import SPORTS


def league(seasons=1, teams=20, rounds=10, spread=10.0, luck=11.0, home=3.0, kept=0.8, ceiling=None, seed=0):
    """Basketball with a round of random pairs every third day. `kept` is the correlation from season to season."""
    rng = np.random.default_rng(seed)
    strength, drawn = rng.normal(0, spread, teams), []
    roster = dataclasses.replace(
        Teams.numbered(teams),
        divisions=np.resize(["Large", "Small"], teams),
        conferences=np.resize(["East", "West", ""], teams),
    )
    for year in range(seasons):
        hosts, guests = np.concatenate([rng.permutation(teams) for _ in range(rounds)]).reshape(-1, 2).T
        gap = strength[hosts] - strength[guests] + home
        margin = np.round(
            (gap if ceiling is None else ceiling * np.tanh(gap / ceiling)) + rng.normal(0, luck, len(gap))
        )
        margin = np.where(margin == 0, rng.choice([-1, 1], len(gap)), margin)
        loser, days = rng.integers(45, 65, len(gap)), 1 + 365 * year + 3 * np.arange(rounds).repeat(teams // 2)
        scores = {"home_score": loser + margin.clip(0), "away_score": loser - margin.clip(None, 0)}
        games = Games.in_order(home=hosts, away=guests, day=days, **scores)
        drawn.append(Season(SPORTS["basketball"], roster, games, start=int(days[0])))
        strength = kept * strength + rng.normal(0, spread * np.sqrt(1 - kept**2), teams)
    return drawn


def tables_of(season, last=None):
    return list(replay(season, last, [POWER]))


def rated(seasons):
    """Each season's tables, tuned on the ones before it as the site does."""
    tables = []
    for count, season in enumerate(seasons):
        tuned = dataclasses.replace(season, constants=tune(seasons[:count]))
        tables.append(tables_of(tuned, tables[-1][-1] if tables else None))
    return tables


def per_game(tables, key):
    return np.concatenate([table.games[key] for table in tables if table.games])
