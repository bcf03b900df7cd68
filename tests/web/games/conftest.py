import pytest

from tests.builders import make_league, make_live_season, play_round_robin, rated


@pytest.fixture
def under_way(db):
    """Makes a league of a sport in which Ash, Birch... Fir, the strongest first, have all met twice."""

    def make(sport="basketball"):
        season = make_live_season(make_league(sport=sport))
        play_round_robin(season)
        rated(season)
        return season

    return make
