"""One import's page: its question, preview, progress or outcome, and the buttons that move it on."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from rankings.desk.access import imports_open_to, may_delete_games, require, scorekeeper_required
from rankings.desk.importing.forms import AnswerForm, ColumnsForm
from rankings.desk.importing.tables import GamesTable, SkipsTable
from rankings.desk.importing.upload import BULKY, start
from rankings.models.imports import UNFINISHED, Import
from rankings.models.league import League
from rankings.scores.importing.steps import ask_for, ask_to_undo
from rankings.web.kit.responses import render_page

State = Import.State
REFRESH_SECONDS = 1


@scorekeeper_required
def review(request: HttpRequest, league: League, number: int) -> HttpResponse:
    record = get_object_or_404(imports_open_to(request.user, league).defer(*BULKY), pk=number)
    action = request.POST.get("action")
    if action == "discard" and record.state in UNFINISHED:
        league.imports.filter(pk=number, state__in=UNFINISHED).delete()
        return redirect("desk_import", league.slug)
    form = _question(request, record) if action in (None, "answer") else None
    if form and form.is_valid():
        _move_on(record, State.CHECKING, form.answers())
    elif action == "import" and record.state == State.PREVIEW:
        _go_ahead(request, record)
    elif action == "undo" and record.state == State.DONE:
        _undo(request, record)
    if action and not (form and form.errors):
        return redirect(record)
    context = {"league": league, "record": record, "report": record.report, "form": form, "parts": _parts(record)}
    response = render_page(request, "desk/importing/review.html", context)
    if record.is_working:
        response["Refresh"] = REFRESH_SECONDS
    return response


def _question(request: HttpRequest, record: Import) -> AnswerForm | ColumnsForm | None:
    choice = "columns" if "columns" in request.GET else record.report.get("question")
    if record.state not in UNFINISHED or not choice:
        return None
    data = request.POST or None
    if choice != "columns":
        latest = record.league.seasons.order_by("year").last()
        return AnswerForm(data, choice=choice, initial={"season": latest and latest.year})
    sample = record.report.get("sample")  # none if the file cannot be read, which the page already says
    return ColumnsForm(data, sample=sample, chosen=record.choices["columns"]) if sample else None


def _move_on(record: Import, state: str, answers: dict[str, Any]) -> None:
    ask_for(record, state, record.choices | answers)
    start(record)


def _go_ahead(request: HttpRequest, record: Import) -> None:
    """Confirmed spellings change what the file does, so those are previewed again before anything is saved."""
    ticked = {name: set(request.POST.getlist(name)) for name in ("alias", "outsider")}
    aliases = {name: team for name, team in record.report["suggestions"] if name in ticked["alias"]}
    outsiders = [name for name in record.report["outsiders"] if name in ticked["outsider"]]
    if aliases:
        messages.info(request, "The preview now uses the names that you confirmed. Nothing is saved yet.")
    answers: dict[str, Any] = {"aliases": record.choices["aliases"] | aliases, "outsiders": outsiders}
    answers["accept_outsiders"] = "all_outsiders" in request.POST
    _move_on(record, State.CHECKING if aliases else State.SAVING, answers)


def _undo(request: HttpRequest, record: Import) -> None:
    require(not record.report["counts"]["new"] or may_delete_games(request.user, record.league))
    ask_to_undo(record, request.user)
    start(record)


def _parts(record: Import) -> list[dict[str, Any]]:
    """The rows of each kind, those that most need a look first."""
    counts = record.report.get("counts", {})
    return [
        {
            "kind": kind,
            "count": counts[kind],
            "shown": len(record.report[kind]),
            "table": (SkipsTable if kind == "skipped" else GamesTable)(record.report[kind], name=kind),
        }
        for kind in ("changed", "skipped", "new", "unchanged")
        if counts.get(kind)
    ]
