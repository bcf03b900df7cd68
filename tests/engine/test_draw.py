from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.engine.draw import Seeding, Slot, make_draw, snake


def shape(side):
    """Nested pairs of entrants, numbered from 1."""
    return tuple(map(shape, side.sides)) if isinstance(side, Slot) else side + 1


def seeds(*numbers, region=""):
    return [Seeding(region, number) for number in numbers]


@pytest.mark.parametrize(
    ("teams", "limit", "expected"),
    [
        (2, None, (1, 2)),
        (3, None, (1, (2, 3))),
        (6, None, ((1, (4, 5)), (2, (3, 6)))),
        (8, None, (((1, 8), (4, 5)), ((2, 7), (3, 6)))),
        (4, 1, (1, (2, (3, 4)))),
        (14, 4, (((1, (8, 9)), (4, (5, (12, 13)))), ((2, (7, 10)), (3, (6, (11, 14)))))),
    ],
)
def test_the_draw_is_the_customary_one(teams, limit, expected):
    assert shape(make_draw(seeds(*range(1, teams + 1)), limit)) == expected


def test_teams_that_share_a_seed_play_in_for_it():
    final = make_draw(seeds(1, 2, 3, 3, 4))
    assert shape(final) == ((1, 5), (2, (3, 4)))
    assert [shape(slot) for slot in final.walk() if slot.is_play_in] == [(3, 4)]


def test_region_winners_meet_first_against_last():
    final = make_draw([seeding for region in "SEMW" for seeding in seeds(1, 2, region=region)])
    assert shape(final) == (((1, 2), (7, 8)), ((3, 4), (5, 6)))
    assert Counter((slot.round, slot.region is None) for slot in final.walk()) == {
        (1, True): 1,
        (2, True): 2,
        (3, False): 4,
    }


@given(st.lists(st.builds(Seeding, st.sampled_from("ABC"), st.integers(1, 9)), min_size=2, max_size=40))
def test_every_entrant_is_drawn_once_and_all_but_one_lose_once(seedings):
    final = make_draw(seedings)
    assert sorted(final.entrants) == list(range(len(seedings)))
    assert len(list(final.walk())) == len(seedings) - 1


def test_teams_are_dealt_to_regions_back_and_forth_and_the_last_play_in():
    dealt = [f"{region}{seed}" for region, seed in snake(8, ["N", "S"], play_ins=2)]
    assert dealt == ["N1", "S1", "S2", "N2", "N3", "S3", "S3", "N3"]
