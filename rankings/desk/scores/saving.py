"""Saving one line of the desk."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404

from rankings.desk.scores.forms import ScoreForm
from rankings.desk.scores.rows import Answer, Question, Sheet, sides
from rankings.models.game import Game
from rankings.scores.entry import SurpriseError, enter
from rankings.scores.write import Author, ConflictError, RefusedError

Row = dict[str, Any]


def save_row(sheet: Sheet, form: ScoreForm, author: Author) -> Row:
    """The game's line afterwards. If it has a `question`, nothing was saved."""
    game = named_game(sheet, form)
    if form.data.get("answer") == "discard":
        return sheet.row(game)
    if form.cleaned_data["sides"] != sides(game):
        text = f"Someone else changed this game’s teams or sides. Enter the score again. {_typed_words(form)}"
        return sheet.row(game) | {"state": "problem", "question": Question(text)}
    game.version = form.version_seen
    try:
        return sheet.row(enter(sheet.league, game, form.entry(), author, sure=form.is_sure))
    except ConflictError as error:
        question = _conflict(sheet, error.problems[0].game)
    except SurpriseError as error:
        question = sheet.surprise(error.game, error.doubt)
    except RefusedError as error:
        question = Question(str(error))
    except ValidationError as error:
        question = Question(" ".join(error.messages))
    question = replace(question, remembered=question.remembered | {"asked_action": form.pressed})
    return unsaved_row(sheet, game, form, question)


def named_game(sheet: Sheet, form: ScoreForm) -> Game:
    if any(form.has_error(name) for name in ("game", "sides", "version")):
        raise BadRequest("The form does not say which game it is for. Reload the page.")
    if game := sheet.season.games.filter(pk=form.cleaned_data["game"]).first():
        return game
    raise Http404(f"This game has been deleted, or moved to another season. {_typed_words(form)}")


def unsaved_row(sheet: Sheet, game: Game, form: ScoreForm, question: Question) -> Row:
    typed = {name: form.data.get(name, "") for name in ("away_score", "home_score")}
    unsaved = {"version": str(form.version_seen), "state": "problem", "standing": "Not saved", "question": question}
    return sheet.row(game) | typed | unsaved


def _conflict(sheet: Sheet, stored: Game) -> Question:
    change = stored.changes.select_related("changeset").order_by("pk").last()
    who = (change and change.changeset.username) or "Someone else"
    moved = f" on {stored.date}" if stored.date != sheet.date else ""
    return Question(
        f"{who} changed this game while you had it open. It now reads: {sheet.result(stored)}{moved}.",
        [Answer("discard", "Keep theirs"), Answer("replace", "Replace with mine")],
        {"newer_version": str(stored.version)},
    )


def _typed_words(form: ScoreForm) -> str:
    return f"You had typed away {form.data.get('away_score') or '–'}, home {form.data.get('home_score') or '–'}."
