import itertools

import numpy as np
import pytest
from scipy.stats import norm

from rankings.engine.bracket import Progress, field_of, reaching_chances, winning_chances
from rankings.engine.draw import PLAY_IN, Seeding, Slot, make_draw
from tests.engine.small_tables import HOME, LUCK, table_of

FLOOR = 5e-4  # the forecaster never calls a game impossible, which moves each chance by up to 0.0001


def plain(*seeds):
    return [Seeding("", seed) for seed in seeds]


def odds(seedings, table, hosted=(), settle=lambda final: Progress()):
    final = make_draw(seedings)
    return reaching_chances(final, winning_chances(final, seedings, hosted, table, settle(final)))


def brute_force(seedings, strengths, hosted=(), first_winner=None, host_extra=None):
    """Every way of filling the bracket in, for each row of strengths."""
    slots = list(make_draw(seedings).walk())
    rounds = max(slot.round for slot in slots)
    reached = np.zeros((len(strengths), len(seedings), rounds + 1))
    for choices in itertools.product((0, 1), repeat=len(slots)):
        chance, winners, exits = np.ones(len(strengths)), {}, {}
        for slot, choice in zip(slots, choices, strict=True):
            pair = [winners[side] if isinstance(side, Slot) else side for side in slot.sides]
            winner, loser = winners[slot], _ = pair[choice], pair[1 - choice]
            exits[loser] = slot.round
            site = 0
            if (PLAY_IN if slot.is_play_in else slot.round) in hosted:
                site = 1 if (seedings[winner].seed, winner) < (seedings[loser].seed, loser) else -1
            home = HOME if host_extra is None else HOME + host_extra[winner if site > 0 else loser]
            if slot is slots[0] and first_winner is not None:
                chance *= winner == first_winner
            else:
                chance *= norm.cdf((strengths[:, winner] - strengths[:, loser] + site * home) / LUCK)
        for entrant in range(len(seedings)):
            reached[:, entrant, exits.get(entrant, 0) :] += chance[:, None]
    return reached.mean(axis=0)


@pytest.mark.parametrize(
    ("seedings", "hosted"),
    [
        (plain(1, 2), (1,)),
        (plain(1, 2, 3), ()),
        (plain(1, 2, 3, 4, 5, 6), (2, 3)),
        (plain(1, 2, 3, 4, 5, 6, 7, 8), (1, 2, 3)),
        (plain(1, 2, 3, 3, 4, 4), (PLAY_IN, 1)),
        (
            [Seeding(region, seed) for region, size in (("A", 3), ("B", 2), ("C", 2)) for seed in range(1, size + 1)],
            (1, 3),
        ),
    ],
)
def test_odds_match_every_bracket_enumerated(seedings, hosted):
    powers, extra = np.random.default_rng(len(seedings)).normal(0, [[7], [1]], (2, len(seedings)))
    expected = brute_force(seedings, powers[None, :], hosted, host_extra=extra)
    assert odds(seedings, table_of(powers, host_extra=extra), hosted) == pytest.approx(expected, abs=FLOOR)


def test_odds_match_enumeration_over_strengths_drawn_from_their_uncertainty():
    seedings, powers, doubts = plain(1, 2, 3, 4, 5), np.array([6.0, 3, 0, -1, -5]), np.array([2.0, 4, 6, 10, 8])
    drawn = np.random.default_rng(1).normal(powers, doubts, (100_000, 5))
    assert odds(seedings, table_of(powers, doubts), (2,)) == pytest.approx(
        brute_force(seedings, drawn, (2,)), abs=0.003
    )


def test_odds_after_an_upset_match_the_brackets_that_have_it():
    seedings, powers = plain(1, 2, 3, 4), np.array([9.0, 3, 0, -6])
    found = odds(seedings, table_of(powers), (1,), lambda final: Progress({final.sides[0]: 3}))
    assert found == pytest.approx(brute_force(seedings, powers[None, :], (1,), first_winner=3), abs=FLOOR)
    assert (found[3, 1], found[0, 1]) == (1, 0)


def test_a_scheduled_games_own_site_beats_the_rule():
    found = odds(plain(1, 2), table_of([0, 0]), (1,), lambda final: Progress(hosts={final: -1}))
    assert found[1, 0] == pytest.approx(norm.cdf(HOME / LUCK), abs=FLOOR)


def test_an_unrated_entrant_is_an_average_team_as_uncertain_as_the_league_is_wide():
    field = field_of(table_of([-2, 6], doubt=1), np.array([1, 99]))
    assert (field.teams["power"].tolist(), field.teams["power_uncertainty"].tolist()) == ([6, 2], [1, 4])
