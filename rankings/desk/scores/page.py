"""The desk's page. Each of its forms posts here, and the script asks for the same answers as JSON."""

import datetime as dt
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Max, Min, Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from rankings.desk.access import keeps_typing, scorekeeper_required
from rankings.desk.scores.adding import add_form, add_game
from rankings.desk.scores.forms import ScoreForm
from rankings.desk.scores.rows import Question, Sheet, desk_url
from rankings.desk.scores.saving import Row, named_game, save_row, unsaved_row
from rankings.models.game import Game, Stage, Status
from rankings.models.history import Source
from rankings.models.league import League
from rankings.models.season import season_for_game
from rankings.scores.write import Author
from rankings.web.kit.selection import query_date

SIGNED_OUT = Question("You were signed out, so this has not been saved yet. Save it again.")


@keeps_typing
@scorekeeper_required
def scores(request: HttpRequest, league: League) -> HttpResponse:
    date = query_date(request) or league.today()
    season = season_for_game(league.seasons.all(), date)
    if season is None and request.method == "POST":
        raise BadRequest(f"No season of {league} includes {date}.")
    if season is None:
        return render(request, "desk/scores/page.html", _day(league, date))
    sheet = Sheet(league, season, date)
    if request.method == "POST":
        author = Author(Source.DESK, request.user)
        return (_save if "game" in request.POST else _add)(request, sheet, author)
    if "game" in request.GET:
        form = ScoreForm(request.GET)
        return _page(request, sheet, unsaved_row(sheet, named_game(sheet, form), form, SIGNED_OUT))
    if "home" in request.GET:
        return _page(request, sheet, adding={"typed": request.GET, "question": SIGNED_OUT})
    return _page(request, sheet)


def _save(request: HttpRequest, sheet: Sheet, author: Author) -> HttpResponse:
    if _is_script(request):
        try:
            row = save_row(sheet, ScoreForm(request.POST), author)
        except Http404 as error:
            return JsonResponse({"error": str(error)}, status=404)
        return JsonResponse({"row": _fragment(request, sheet, "rows", rows=[row])})
    row = save_row(sheet, ScoreForm(request.POST), author)
    if "question" in row:
        return _page(request, sheet, row)
    return redirect(desk_url(sheet.league, sheet.date, row["id"]))


def _add(request: HttpRequest, sheet: Sheet, author: Author) -> HttpResponse:
    form = add_form(request.POST)
    added = add_game(sheet, form, author)
    if isinstance(added, Question):
        adding = {"typed": form.data, "question": added}
        if _is_script(request):
            return JsonResponse({"form": _fragment(request, sheet, "add", adding=adding)})
        return _page(request, sheet, adding=adding)
    done = f"Saved: {sheet.result(added)}."
    if _is_script(request):
        blank = _fragment(request, sheet, "add", adding={"done": done})
        return JsonResponse({"form": blank, "row": _fragment(request, sheet, "rows", rows=[sheet.row(added)])})
    messages.success(request, done)
    return redirect(desk_url(sheet.league, sheet.date))


def _is_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _fragment(request: HttpRequest, sheet: Sheet, name: str, **context: Any) -> str:
    return render_to_string(f"desk/scores/{name}.html", _for_forms(request, sheet) | context)


def _for_forms(request: HttpRequest, sheet: Sheet) -> dict[str, Any]:
    # The date is spelled out so that a page left open past midnight still posts to its own day.
    url = desk_url(sheet.league, sheet.date)
    return {"token": get_token(request), "url": url, "stages": Stage.choices, "sport": sheet.league.sport_rules}


def _page(request: HttpRequest, sheet: Sheet, unsaved: Row | None = None, **more: Any) -> HttpResponse:
    rows = {str(game.pk): sheet.row(game) for game in sheet.games()} | ({unsaved["id"]: unsaved} if unsaved else {})
    in_season = sheet.season.memberships.values_list("team", flat=True)
    context = {
        "season": sheet.season,
        "rows": list(rows.values()),
        "entered": sum(row["state"] == "saved" for row in rows.values()),
        "team_names": sorted([sheet.names[id] for id in in_season] or sheet.names.values(), key=str.casefold),
    }
    context |= _day(sheet.league, sheet.date) | _for_forms(request, sheet) | more
    return render(request, "desk/scores/page.html", context)


def _day(league: League, date: dt.date) -> dict[str, Any]:
    today = league.today()
    days = Game.objects.filter(season__league=league).aggregate(
        earlier=Max("date", filter=Q(date__lt=date)),
        later=Min("date", filter=Q(date__gt=date)),
        overdue=Max("date", filter=Q(date__lt=min(date, today), status=Status.SCHEDULED)),
    )
    return {"league": league, "date": date, "today": today, **days}
