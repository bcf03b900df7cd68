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
    most_games_a_day: int  # for one team, tournaments included
    has_forfeit_scores: bool = False
    ties_are_common: bool = False
    played_in_series: bool = False  # so the same score twice running is ordinary
    played_in_winter: bool = False  # so autumn's games belong to the season named for the next year
    names_home_first: bool = False
    innings: int = 0  # in a game of the usual length
    extra_time: str = ""  # its name for overtime, where that is not OT, 2OT and so on

    @property
    def label(self) -> str:
        return self.key.capitalize()

    @property
    def sides(self) -> tuple[str, str]:
        """In the order that this sport's people say a score."""
        return ("home", "away") if self.names_home_first else ("away", "home")

    @property
    def in_sets(self) -> bool:
        return self.unit == "sets"

    @property
    def twice_a_day_is_rare(self) -> bool:
        return self.most_games_a_day <= 2

    def is_forfeit_score(self, home_score: Any, away_score: Any) -> Any:
        """Whether a score (or each of an array) is the 2-0 or 1-0 by which this sport records a forfeit."""
        total = home_score + away_score
        return self.has_forfeit_scores & (home_score * away_score == 0) & (total >= 1) & (total <= 2)


SPORTS = {
    sport.key: sport
    for sport in (
        Sport("basketball", "points", 20, 75, 60.0, 13.0, 2, has_forfeit_scores=True, played_in_winter=True),
        Sport("football", "points", 25, 125, 25.0, 17.0, 1, has_forfeit_scores=True),
        Sport(
            "soccer", "goals", 4, 75, 1.5, 1.9, 3, ties_are_common=True, names_home_first=True, extra_time="extra time"
        ),
        Sport("baseball", "runs", 7, 50, 5.0, 4.8, 4, played_in_series=True, innings=9, extra_time="extra innings"),
        Sport("softball", "runs", 8, 75, 6.0, 6.0, 6, played_in_series=True, innings=7, extra_time="extra innings"),
        Sport("volleyball", "sets", None, 75, 1.4, 1.6, 9, played_in_series=True),
    )
}
