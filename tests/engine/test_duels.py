import numpy as np
import pytest
from scipy.stats import norm

from rankings.engine.duels import Duels
from tests.engine.small_tables import HOME, LUCK, table_of


@pytest.mark.parametrize("band", [0.0, 0.3, 1.0])
@pytest.mark.parametrize("spread", [0.0, 5.0, 80.0])
def test_the_series_gives_what_working_out_each_pairing_does(spread, band):
    rng = np.random.default_rng(1)
    strengths, presence, extra = rng.normal(0, spread, (6, 4)), rng.uniform(0, 0.1, (6, 4)), rng.normal(0, 1, 6)
    us, them = np.nonzero(~np.eye(6, dtype=bool))
    at_home = rng.integers(-1, 2, len(us))
    expected = np.zeros((6, 4))
    for team, opponent, site in zip(us, them, at_home, strict=True):
        edge = site * (HOME + extra[team if site > 0 else opponent])
        lead = (strengths[team, :, None] - strengths[opponent] + edge) / LUCK
        win, loss = (1e-4 + 0.9998 * norm.cdf(side * lead - band) for side in (1, -1))
        expected[team] += win / (win + loss) @ presence[opponent]
    duels = Duels(table_of(np.zeros(6), tie_band=band, host_extra=extra), strengths)
    assert duels.wins(us, them, at_home, presence) == pytest.approx(expected, abs=1e-8)
