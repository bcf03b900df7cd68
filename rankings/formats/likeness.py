"""Names that may be two spellings of one team. Only a person can say that they are."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

from rapidfuzz import fuzz, process

# One slip in a name of seven letters or more.
LEAST_LIKENESS = 85
CANDIDATES = 3
NAMES_AT_ONCE = 128  # bounds the memory
SHORT_FORMS = {
    "state": "st",
    "saint": "st",
    "mount": "mt",
    "fort": "ft",
    "univ": "u",
    "university": "u",
    "utd": "united",
}
# A poll rank or a record after the name, or else a club's second team.
TRAILING_FIGURES = re.compile(r"\([\d-]+\)$")
FILLER = re.compile(r"\b(high school|hs|high|school|the|fc|and)\b")
# Names that differ in one of these are neighbours, not misspellings.
DISTINGUISHING = re.compile(r"\d+|\b(?:north|south|east|west|central|ii|jv)(?:east|west)?")


@lru_cache(maxsize=10_000)  # a league's names are compared in several ways
def plain(name: str) -> str:
    """A name without accents, punctuation and the words that people leave out or shorten."""
    text = re.sub(r"[.'’\u0300-\u036f]", "", unicodedata.normalize("NFKD", TRAILING_FIGURES.sub("", name).casefold()))
    words = FILLER.sub("", re.sub(r"[^\w&]+| & ", " ", text)).split()
    return " ".join(SHORT_FORMS.get(word, word) for word in words) or text


def look_alikes(names: Collection[str], among: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each name with the others that look most like it, the closest first."""
    if not names or not among:
        return
    others = list(among)
    plains = [plain(other) for other in others]
    listed = list(names)
    for first in range(0, len(listed), NAMES_AT_ONCE):
        batch = listed[first : first + NAMES_AT_ONCE]
        likeness = process.cdist(list(map(plain, batch)), plains, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
        for name, scores in zip(batch, likeness, strict=True):
            for index in sorted(scores.nonzero()[0], key=scores.item, reverse=True)[: CANDIDATES + 1]:
                if others[index] != name and not _are_neighbours(plain(name), plains[index]):
                    yield name, others[index]


def _are_neighbours(one: str, other: str) -> bool:
    """Alike in the way that different schools are: Washington and C Washington, Westminster UT and Westminster PA."""
    if one.replace(" ", "") == other.replace(" ", ""):
        return False
    marks = DISTINGUISHING.findall(one), DISTINGUISHING.findall(other)
    own, others = set(one.split()) - {"u"}, set(other.split()) - {"u"}
    only_initials = own != others and all(len(word.replace("&", "")) <= 2 for word in own ^ others)
    return own < others or others < own or only_initials or (all(marks) and marks[0] != marks[1])
