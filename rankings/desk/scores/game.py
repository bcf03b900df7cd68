"""Everything about one game that its line on the desk cannot change: its date, teams and site, or deleting it."""

import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rankings.desk.access import may_delete_games, require, scorekeeper_required
from rankings.desk.scores.rows import Sheet, desk_url
from rankings.desk.team_field import TeamChoiceField
from rankings.formats.records import OTHER_SIDE
from rankings.models.game import Game, Status
from rankings.models.history import Source
from rankings.models.league import League
from rankings.scores.write import Author, ConflictError, RefusedError, save_games


class GameForm(forms.ModelForm):
    away = TeamChoiceField(label="Away team")
    home = TeamChoiceField(label="Home team")
    version = forms.IntegerField(min_value=1, widget=forms.HiddenInput)

    class Meta:
        model = Game
        fields = ["date", "time", "away", "home", "neutral", "number", "stage", "best_of", "in_standings"]
        widgets = {
            "date": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            "time": forms.TimeInput({"type": "time"}, "%H:%M"),
        }

    def __init__(self, data: Any, game: Game, league: League) -> None:
        super().__init__(data, instance=copy.copy(game), initial={"version": game.version}, label_suffix="")
        self.stored = game
        for side in ("away", "home"):
            self.fields[side].queryset = league.teams.all()  # type: ignore[attr-defined]
        if not league.sport_rules.in_sets:
            del self.fields["best_of"]

    def clean_home(self) -> Any:
        if self.cleaned_data["home"] == self.cleaned_data.get("away"):
            raise forms.ValidationError("A team cannot play itself.")
        return self.cleaned_data["home"]

    def edited(self) -> Game:
        game, stored = self.instance, self.stored
        game.version = self.cleaned_data["version"]
        if game.status == Status.POSTPONED and game.date != stored.date:
            game.status = Status.SCHEDULED
        if game.home_id == stored.away_id or game.away_id == stored.home_id:
            # A team that changes sides takes its score along.
            game.home_score, game.away_score = game.away_score, game.home_score
            game.forfeited_by, game.shootout_winner = OTHER_SIDE[game.forfeited_by], OTHER_SIDE[game.shootout_winner]
        return game


@scorekeeper_required
def edit_game(request: HttpRequest, league: League, game: int) -> HttpResponse:
    stored = get_object_or_404(Game, season__league=league, pk=game)
    form = GameForm(request.POST if request.method == "POST" else None, stored, league)
    if form.is_valid():
        try:
            return _save(request, league, form)
        except ConflictError as error:
            form = GameForm(request.POST.dict() | {"version": stored.version}, stored, league)
            form.add_error(None, f"{error} It now reads as shown above. Save again to make your changes anyway.")
        except RefusedError as error:
            form.add_error(None, str(error))
    context = {
        "league": league,
        "game": stored,
        "form": form,
        "result": Sheet(league, stored.season, stored.date).result(stored),
        "desk_url": desk_url(league, stored.date, stored.pk),
        "may_delete": may_delete_games(request.user, league),
    }
    return render(request, "desk/scores/game.html", context)


def _save(request: HttpRequest, league: League, form: GameForm) -> HttpResponse:
    game, author = form.edited(), Author(Source.DESK, request.user)
    if "delete" in request.POST:
        require(may_delete_games(request.user, league))
        save_games(league, [], author, deleted=[game])
        messages.success(request, "The game is deleted. History can bring it back.")
        return redirect(desk_url(league, form.stored.date))
    save_games(league, [game], author)
    messages.success(request, "The game is saved.")
    return redirect(desk_url(league, game.date, game.pk))
