"""A rated league with one game on its schedule, and a clock that a test moves."""

import datetime as dt

from django.utils import timezone

from rankings.models.game import Game
from rankings.publishing.ledger import frozen_forecast
from rankings.scores.write import save_games
from tests.builders import AUTHOR, make_game, play_round_robin, rated

GAME_DAY = dt.date(2025, 1, 10)


class Story:
    """It opens at noon, three days before Ash hosts Fir at 7 pm."""

    def __init__(self, season, monkeypatch):
        self.season, self.league = season, season.league
        self.go_to(GAME_DAY - dt.timedelta(days=3))
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        play_round_robin(season, ("Ash", "Birch", "Elm", "Fir"))
        self.game_id = make_game(self.league, "Ash", "Fir", date=GAME_DAY, time=dt.time(19)).pk
        rated(season)

    @property
    def game(self):
        return Game.objects.get(pk=self.game_id)

    def go_to(self, date, time="12:00"):
        self.now = dt.datetime.combine(date, dt.time.fromisoformat(time), self.league.zone).astimezone(dt.UTC)

    def edit(self, game=None, **facts):
        game = game or self.game
        for name, value in facts.items():
            setattr(game, name, value)
        save_games(self.league, [game], AUTHOR)
        rated(self.season)

    def play(self):
        self.go_to(self.game.date, "21:00")
        self.edit(home_score=70, away_score=60)

    def frozen(self):
        return frozen_forecast(self.league, self.game)
