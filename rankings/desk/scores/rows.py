"""A game's line on the desk, worked out here so that the template has little to do for 250 of them."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.html import format_html_join

from rankings.engine.sports import Sport
from rankings.models.game import Game, Status
from rankings.models.inbox import Ending
from rankings.models.league import League
from rankings.models.season import Season
from rankings.scores import wording
from rankings.scores.surprise import Doubt
from rankings.web.kit.links import quick_url
from rankings.web.kit.words import clock, occasion


class Answer(NamedTuple):
    value: str
    label: str
    name: str = "answer"


@dataclass(frozen=True)
class Question:
    """Why something was not saved, and what can be done about it."""

    text: str
    answers: list[Answer] = field(default_factory=list)
    remembered: dict[str, Any] = field(default_factory=dict)  # hidden fields that the answers need


def sides(game: Game) -> str:
    return f"{game.away_id}-{game.home_id}"


def desk_url(league: League, date: dt.date, game_id: int | None = None) -> str:
    return f"{quick_url('desk_scores', league.slug)}?date={date}" + (f"#game-{game_id}" if game_id else "")


@dataclass(frozen=True)
class Sheet:
    """One league's day."""

    league: League
    season: Season
    date: dt.date

    @cached_property
    def names(self) -> dict[int, str]:
        return self.season.team_names()

    def games(self) -> list[Game]:
        """By home team, so that a game can be found by eye."""
        games = self.season.games.filter(date=self.date)
        return sorted(games, key=lambda game: (self.names[game.home_id].casefold(), game.away_id, game.number))

    def result(self, game: Game) -> str:
        return wording.result(game, self.names, self.league.sport_rules)

    def surprise(self, game: Game, doubt: Doubt) -> Question:
        asked = wording.question(game, doubt, self.names, self.league.sport_rules)
        if not doubt.looks_swapped:
            return Question(f"{asked} Correct it, or:", [Answer("keep", "Save as typed")])
        return Question(asked, [Answer("swap", "Yes, swap and save"), Answer("keep", "No, save as typed")])

    def row(self, game: Game) -> dict[str, Any]:
        """Numbers are given as text, which a template writes several times faster."""
        away, home = self.names[game.away_id], self.names[game.home_id]
        is_open = game.status == Status.SCHEDULED
        return {
            "id": str(game.pk),
            "version": str(game.version),
            "sides": sides(game),
            "away": away,
            "home": home,
            "at": "vs" if game.neutral else "at",
            "away_score": "" if game.away_score is None else str(game.away_score),
            "home_score": "" if game.home_score is None else str(game.home_score),
            "state": "open" if is_open else "saved",
            "standing": "" if is_open else wording.standing(game, self.names, self.league.sport_rules),
            "detail": " · ".join(filter(None, (clock(game.time), *occasion(game)))),
            "buttons": _buttons(game, away, home, self.league.sport_rules),
            "edit_url": quick_url("desk_game", self.league.slug, game.pk),
        }


def _buttons(game: Game, away: str, home: str, sport: Sport) -> str:
    buttons = []
    if not sport.in_sets:
        more = game.overtimes + 1
        buttons.append((f"overtimes_{more}", f"{more} overtimes" if game.overtimes else "Overtime"))
    if game.overtimes:
        buttons.append(("overtimes_0", "No overtime"))
    if game.status == Status.FINAL and game.result(sport)[1]:
        buttons.append((Ending.REALLY_PLAYED, "Really played"))
    if sport.ties_are_common or (game.status == Status.FINAL and game.home_score == game.away_score):
        buttons += [(Ending.AWAY_SHOOTOUT, f"{away} won shoot-out"), (Ending.HOME_SHOOTOUT, f"{home} won shoot-out")]
    buttons += [(Ending.AWAY_FORFEIT, f"{away} forfeits"), (Ending.HOME_FORFEIT, f"{home} forfeits")]
    if not game.is_decided:
        buttons += [(Ending.POSTPONED, "Postponed"), (Ending.CANCELLED, "Cancelled")]
    if game.status != Status.SCHEDULED:
        buttons.append((Ending.SCHEDULED, "Clear"))
    return format_html_join("", '<button name="action" value="{}">{}</button>', buttons)
