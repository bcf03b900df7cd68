"""How a game could end: the forecast's margins, as a chart and as a table."""

from typing import Any

import numpy as np

from rankings.charts.margins import margin_chart
from rankings.engine.arrays import Floats, Ints
from rankings.engine.forecast import USUAL_BEST_OF, Forecast, margin_chances, set_scores
from rankings.engine.short_matches import played_length
from rankings.publishing.forecasts import GameForecast
from rankings.web.games.meeting import Meeting
from rankings.web.kit.columns import ProbabilityColumn, TextColumn
from rankings.web.kit.tables import Table
from rankings.web.kit.words import played_margin, played_score, winner_first
from rankings.web.teams.splits import close_margin

BANDS = 4  # for each side; the last has no upper end


class OutcomesTable(Table):
    caption = "The chance of each outcome"

    outcome = TextColumn("Outcome")
    chance = ProbabilityColumn("Chance")

    class Meta:
        orderable = False


def match_length(meeting: Meeting) -> int:
    game = meeting.game
    if game and (sets := played_score(game, meeting.sport)):
        return int(played_length(game.best_of or 0, *sets))
    return (game and game.best_of) or USUAL_BEST_OF


def likeliest_sets(meeting: Meeting, forecast: GameForecast) -> str:
    return _set_score(meeting, *next(iter(set_scores(forecast.home_win, match_length(meeting)))))


def outcomes_table(meeting: Meeting, forecast: GameForecast) -> OutcomesTable:
    if meeting.sport.in_sets:
        scores = _rising_set_scores(meeting, forecast)
        return OutcomesTable({"outcome": _set_score(meeting, *sets), "chance": chance} for sets, chance in scores)
    margins, chances = _distribution(meeting, forecast)
    width = close_margin(meeting.sport)
    bands = np.sign(margins) * np.minimum(np.ceil(np.abs(margins) / width), BANDS)
    rows: list[dict[str, Any]] = [
        {"outcome": _band(meeting, int(band), width), "chance": float(chances[bands == band].sum())}
        for band in np.unique(bands)
    ]
    return OutcomesTable(row for row in rows if row["chance"])


def outcomes_chart(meeting: Meeting, forecast: GameForecast) -> str:
    sport, sides = meeting.sport, (meeting.away.name, meeting.home.name)
    actual = played_margin(meeting.game, sport) if meeting.game else None
    if not sport.in_sets:
        return margin_chart(*_distribution(meeting, forecast), sides, f"Winning margin in {sport.unit}", actual=actual)
    labels = [winner_first(sets) for sets, _ in _rising_set_scores(meeting, forecast)]
    return margin_chart(*_distribution(meeting, forecast), sides, "Sets", actual=actual, labels=labels)


def _distribution(meeting: Meeting, forecast: GameForecast) -> tuple[Ints, Floats]:
    arrays = Forecast._make(np.array([getattr(forecast, name)]) for name in Forecast._fields)
    return margin_chances(arrays, 0, meeting.sport, match_length(meeting))


def _rising_set_scores(meeting: Meeting, forecast: GameForecast) -> list[tuple[tuple[int, int], float]]:
    return sorted(set_scores(forecast.home_win, match_length(meeting)).items(), key=lambda one: one[0][0] - one[0][1])


def _set_score(meeting: Meeting, home: int, away: int) -> str:
    return f"{(meeting.home if home > away else meeting.away).name} {winner_first((home, away))}"


def _band(meeting: Meeting, band: int, width: int) -> str:
    if not band:
        return "Tie"
    low, high = (abs(band) - 1) * width + 1, abs(band) * width
    margins = f"{low} or more" if abs(band) == BANDS else f"{low}–{high}" if width > 1 else low
    return f"{(meeting.home if band > 0 else meeting.away).name} by {margins}"
