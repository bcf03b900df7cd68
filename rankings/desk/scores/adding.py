"""Adding a game that was not on the schedule."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict

from rankings.desk.scores.forms import AddForm
from rankings.desk.scores.rows import Answer, Question, Sheet
from rankings.models.game import Game, Stage
from rankings.models.team import name_key
from rankings.publishing.marks import touch
from rankings.scores.entry import Entry, SurpriseError, enter
from rankings.scores.states import state_of
from rankings.scores.teams import find_or_add_teams
from rankings.scores.write import Author, RefusedError
from rankings.web.games.names import best_matches

SUGGESTIONS = 3
REMEMBERED = ("new_teams", "number")


class UnsureError(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


def add_form(data: QueryDict) -> AddForm:
    """A button that sends `set` as "field=value" answers a question by filling in that field."""
    typed = data.dict()
    name, _, value = data.get("set", "").partition("=")
    if name and name in AddForm.base_fields:
        typed[name] = value
    if not (name or data.get("answer")):  # a fresh attempt, to which earlier answers may not apply
        typed |= dict.fromkeys(REMEMBERED, "")
    return AddForm(typed)


def add_game(sheet: Sheet, form: AddForm, author: Author) -> Game | Question:
    try:
        with transaction.atomic():  # so that a question leaves no new team behind
            touch(sheet.league.pk)
            return _add(sheet, form, author)
    except UnsureError as error:
        return error.question
    except RefusedError as error:
        return Question(str(error))
    except ValidationError as error:
        return Question(" ".join(error.messages))


def _add(sheet: Sheet, form: AddForm, author: Author) -> Game:
    entry, typed = form.entry(), form.cleaned_data
    _check_names(sheet, typed)
    ids = find_or_add_teams(sheet.league, [typed["home"], typed["away"]])
    game = Game(
        date=sheet.date,
        home_id=ids[typed["home"]],
        away_id=ids[typed["away"]],
        neutral=typed["neutral"],
        stage=typed["stage"] or Stage.REGULAR,
        number=typed["number"] or 1,
    )
    sheet.names.update({id: name for name, id in ids.items() if id not in sheet.names})
    game, entry = _place(sheet, game, entry)
    try:
        return enter(sheet.league, game, entry, author, sure=form.is_sure)
    except SurpriseError as error:
        raise UnsureError(sheet.surprise(error.game, error.doubt)) from None


def _check_names(sheet: Sheet, typed: dict[str, str]) -> None:
    known, agreed = sheet.league.team_ids_by_name(), typed["new_teams"].split()
    for side in ("away", "home"):
        name = typed[side]
        if name_key(name) not in known and side not in agreed:
            names = list(sheet.names.values())
            close = [names[place] for place in best_matches(name, names)[:SUGGESTIONS]]
            answers = [Answer(f"{side}={match}", f"Use {match}", "set") for match in close]
            answers.append(Answer(f"new_teams={' '.join([*agreed, side])}", "Add it as a new team", "set"))
            raise UnsureError(Question(f"No team is called “{name}”.", answers))


def _place(sheet: Sheet, game: Game, entry: Entry) -> tuple[Game, Entry]:
    """If the two teams already meet that day, the result goes to that game unless it has another."""
    teams = game.home_id, game.away_id
    earlier = list(Game.objects.filter(date=game.date, home__in=teams, away__in=teams).order_by("number"))
    candidates = [
        (stored, entry if stored.home_id == game.home_id else entry.from_other_side())
        for stored in earlier
        if stored.number >= game.number
    ]
    for stored, oriented in candidates:
        if state_of(oriented.applied_to(stored)) == state_of(stored):
            if stored.is_decided and game.number == 1:  # A higher number is the answer to this question.
                unplayed = next((other.number for other in earlier if not other.is_decided), earlier[-1].number + 1)
                raise _played_again(f"Already entered: {sheet.result(stored)}.", max(unplayed, stored.number + 1))
            return stored, oriented
    for stored, oriented in candidates:
        if not stored.is_decided:
            return stored, oriented
    if not candidates:
        return game, entry
    text = f"These teams already have a result that day: {sheet.result(earlier[-1])}. To correct it, use its own line."
    raise _played_again(text, earlier[-1].number + 1)


def _played_again(text: str, number: int) -> UnsureError:
    return UnsureError(Question(text, [Answer(f"number={number}", f"They played again: add game {number}", "set")]))
