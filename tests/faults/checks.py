"""The site's promises. Each function fails with an AssertionError that names the broken one."""

import itertools
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from rankings.engine.power.tuning import tune
from rankings.engine.replay import replay
from rankings.models.game import Game
from rankings.models.history import GameChange
from rankings.publishing.inputs import load_season

SIX_DECIMALS = 5e-7


def history(database="default"):
    """Every score ever saved in the league, as (changeset, game, score) in the order of saving."""
    changes = GameChange.objects.using(database).filter(changeset__league__slug="metro").order_by("changeset", "pk")
    return [
        (changeset, (state["date"], state["home_id"], state["away_id"]), (state["home_score"], state["away_score"]))
        for changeset, state in changes.values_list("changeset", "after")
    ]


def scores_by_game(saves):
    scores = defaultdict(list)
    for _, game, score in saves:
        scores[game].append(score)
    return scores


def no_score_is_lost_or_doubled(acknowledged, database="default"):
    saved = scores_by_game(history(database))
    for game in acknowledged.keys() | saved.keys():
        assert saved[game] == acknowledged.get(game), f"{game}: told {acknowledged.get(game)}, saved {saved[game]}"
    games = Game.objects.using(database).filter(season__league__slug="metro")
    stored = Counter(((str(g.date), g.home_id, g.away_id), (g.home_score, g.away_score)) for g in games)
    latest = Counter((game, scores[-1]) for game, scores in acknowledged.items())
    assert stored == latest, f"Games lost: {list(latest - stored)}. Never acknowledged: {list(stored - latest)}"


def no_table_is_half_published(tables, season, names):
    """Each table that was shown counts exactly the scores saved up to some moment. This sum uses no product code."""
    unexplained, scores = set(tables), {}
    totals = {team: np.zeros(3, int) for team in names}  # wins, losses, points
    in_season = (save for save in history() if save[1][0] >= str(season.start))
    for _, saves in itertools.groupby(in_season, lambda save: save[0]):
        for _, game, score in saves:
            for sign, counted in [(1, score)] + ([(-1, scores[game])] if game in scores else []):
                for team, (ours, theirs) in zip(game[1:], (counted, counted[::-1]), strict=True):
                    totals[team] += sign * np.array([ours > theirs, ours < theirs, ours])
            scores[game] = score
        rows = [(names[team], *total.tolist()) for team, total in totals.items()]
        unexplained -= {frozenset(rows), frozenset(row[:3] for row in rows)}
    assert not unexplained, f"A table matches no moment's scores: {sorted(unexplained.pop())}"


def every_answer_is_allowed(answers, statuses):
    for answer in answers:
        assert answer.status in statuses, f"Not an allowed answer: {answer}"
        if answer.method == "POST" and answer.status == 503:
            assert "this was not saved" in answer.text, f"A refused save was not explained: {answer}"


def every_save_is_quick(seconds, limit):
    slow = [f"{each:.2f}" for each in seconds if each >= limit]
    assert not slow, f"Saves took {', '.join(slow)} s"


def ratings_equal_a_run_from_scratch(league):
    """Every number of every day, against a tuning and a replay that read nothing but the games."""
    earlier, final = [], None
    for season in league.seasons.all():
        inputs = replace(load_season(season), constants=tune(earlier))
        expected = list(replay(inputs, final))
        published = [snapshot.table() for snapshot in season.snapshots.order_by("date")]
        assert [table.day for table in published] == [table.day for table in expected], f"{season} has other days"
        for ours, theirs in zip(published, expected, strict=True):
            for part in ("teams", "figures", "games"):
                for key, values in getattr(theirs, part).items():
                    found = getattr(ours, part)[key]
                    same = np.shape(found) == np.shape(values) and np.allclose(found, values, 0, SIX_DECIMALS, True)
                    assert same, f"{key} on day {ours.day} is {found}, but from scratch {values}"
        earlier, final = [*earlier, inputs], expected[-1]
