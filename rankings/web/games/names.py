"""Finding names that are like a query, whatever their case, accents and punctuation, and despite typos."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz, process, utils
from rapidfuzz.distance import OSA

from rankings.engine.arrays import Floats

# Each kind of likeness is worth this much at its best, so a whole name comes before a part of one.
WORDS_IN_ANY_ORDER, PART_OF_NAME, NAME_AMONG_OTHER_WORDS = 0.95, 0.9, 0.8
LEAST_LIKENESS = 0.7  # one slip in four letters passes
BEHIND_THE_BEST = 0.2  # names further behind than this are noise once a good one is found


def folded(name: str) -> str:
    if not name.isascii():
        name = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return " ".join(utils.default_process(name).split())


def best_matches(query: str, names: Sequence[str]) -> list[int]:
    """The positions of the names that are like the query, best first."""
    wanted, names = folded(query), [folded(name) for name in names]
    if not (wanted and names):
        return []
    scores = _likeness(wanted, names)
    passing = np.flatnonzero(scores >= max(LEAST_LIKENESS, scores.max() - BEHIND_THE_BEST)).tolist()
    return sorted(passing, key=lambda place: (-scores[place], abs(len(names[place]) - len(wanted)), names[place]))


def _likeness(query: str, names: list[str]) -> Floats:
    # The leading space favors a part that starts a word: "kansas" is nearer to "Kansas St." than to "Arkansas".
    part = process.cdist([f" {query}"], [f" {name}" for name in names], scorer=fuzz.partial_ratio)[0]
    can_hold_query = np.array([len(name) >= len(query) for name in names])
    kinds = (
        process.cdist([query], names, scorer=OSA.normalized_similarity)[0],  # two swapped letters are one slip
        process.cdist([query], names, scorer=fuzz.token_sort_ratio)[0] / 100 * WORDS_IN_ANY_ORDER,
        part / 100 * PART_OF_NAME * can_hold_query,
        process.cdist([query], names, scorer=fuzz.token_set_ratio)[0] / 100 * NAME_AMONG_OTHER_WORDS,
    )
    return np.max(kinds, axis=0)
