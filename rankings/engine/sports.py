"""What differs from sport to sport."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Sport:
    key: str
    unit: str
    elo_cap: int | None  # None where Elo uses the share of sets won
    elo_k: int
    # Rough figures, which only stand in until a league has games of its own.
    typical_score: float
    typical_spread: float  # how far a margin strays from its forecast
    has_forfeit_scores: bool = False
    ties_are_common: bool = False

    @property
    def label(self) -> str:
        return self.key.capitalize()

    @property
    def in_sets(self) -> bool:
        return self.unit == "sets"

    def is_forfeit_score(self, home_score: Any, away_score: Any) -> Any:
        """Whether a score (or each of an array) is the 2-0 or 1-0 by which this sport records a forfeit."""
        total = home_score + away_score
        return self.has_forfeit_scores & (home_score * away_score == 0) & (total >= 1) & (total <= 2)


SPORTS = {
    sport.key: sport
    for sport in (
        Sport("basketball", "points", 20, 75, 60.0, 13.0, has_forfeit_scores=True),
        Sport("football", "points", 25, 125, 25.0, 17.0, has_forfeit_scores=True),
        Sport("soccer", "goals", 4, 75, 1.5, 1.9, ties_are_common=True),
        Sport("baseball", "runs", 7, 50, 5.0, 4.8),
        Sport("softball", "runs", 8, 75, 6.0, 6.0),
        Sport("volleyball", "sets", None, 75, 1.4, 1.6),
    )
}
