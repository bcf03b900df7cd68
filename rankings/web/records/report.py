"""The page where anyone can say that a score is wrong."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from rankings.models.game import Game
from rankings.models.inbox import FanNote
from rankings.scores.fan_notes import WINDOW, TooManyError, leave_note
from rankings.scores.rules import HIGHEST_SCORE
from rankings.web.kit.selection import find_league
from rankings.web.kit.visitors import visitor


class NoteForm(forms.ModelForm):
    away_score = forms.IntegerField(required=False, min_value=0, max_value=HIGHEST_SCORE)
    home_score = forms.IntegerField(required=False, min_value=0, max_value=HIGHEST_SCORE)

    class Meta:
        model = FanNote
        fields = ["away_score", "home_score", "text"]
        labels = {"text": "What is wrong, and how do you know?"}
        help_texts = {"text": "A link to a box score helps. Only the league’s scorekeepers will read this."}
        widgets = {"text": forms.Textarea({"rows": 4})}

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, instance=FanNote(game=game), label_suffix="")
        self.fields["away_score"].label = f"The right score for {game.away}"
        self.fields["home_score"].label = f"The right score for {game.home}"

    def clean(self) -> None:
        typed = self.cleaned_data
        scores = sum(typed.get(name) is not None for name in ("away_score", "home_score"))
        if not self.errors and (scores == 1 or not (scores or typed["text"])):
            raise forms.ValidationError("Give both scores, or leave both empty and say what is wrong.")


@never_cache
def report_score(request: HttpRequest, league: str, game: int) -> HttpResponse:
    found = find_league(league)
    stored = get_object_or_404(
        Game.objects.select_related("home", "away", "season__league"), season__league=found, pk=game
    )
    form, status = NoteForm(request.POST if request.method == "POST" else None, stored), HTTPStatus.OK
    if form.is_valid():
        try:
            leave_note(form.instance, visitor(request))
            return redirect(f"{request.path}?sent=1")
        except TooManyError as error:
            form.add_error(None, str(error))
            status = HTTPStatus.TOO_MANY_REQUESTS
    context = {"league": found, "game": stored, "form": form, "sent": "sent" in request.GET and not form.is_bound}
    response = render(request, "records/report.html", context, status=status)
    if status != HTTPStatus.OK:
        response["Retry-After"] = WINDOW.seconds
    return response
