import numpy as np
import pytest

from rankings.engine.games import Games
from rankings.engine.season import Season, Teams
from rankings.engine.sports import SPORTS
from tests.engine.power.made_up import per_game, tables_of

COUNT = 3000


def late_forecasts(sport, margins, chances):
    """The last third of a season between equals whose margins are drawn as given."""
    rng = np.random.default_rng(0)
    home, away = np.concatenate([rng.permutation(30) for _ in range(COUNT // 15)]).reshape(-1, 2).T
    margin = rng.choice(margins, COUNT, p=chances)
    scores = {"home_score": margin.clip(0), "away_score": -margin.clip(None, 0)}
    games = Games.in_order(home=home, away=away, day=1 + np.arange(COUNT) // 30, **scores)
    return tables_of(Season(SPORTS[sport], Teams.numbered(30), games))[-33:]


@pytest.mark.parametrize("share", [0.1, 0.4])
def test_the_chance_of_a_tie_follows_the_league(share):
    tables = late_forecasts("soccer", [-2, 0, 2], [(1 - share) / 2, share, (1 - share) / 2])
    assert per_game(tables, "power_tie").mean() == pytest.approx(share, abs=0.03)


def test_hosts_that_win_often_but_narrowly_are_favoured_though_margins_average_nothing():
    tables = late_forecasts("baseball", [-3, 2], [0.4, 0.6])
    # Margins alone would say 50%. The edge starts out doubted, so it is only part of the way to 60% by now.
    assert 0.55 < per_game(tables, "power_probability").mean() < 0.6
    assert ((per_game(tables, "power_probability") > 0.5) == (per_game(tables, "power_margin") > 0)).all()
