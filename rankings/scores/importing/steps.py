"""Moves an uploaded import along: checked, previewed, saved, undone. Each step is safe to repeat or to lose."""

import datetime as dt
import logging
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from rankings.formats.chosen_columns import column_samples
from rankings.formats.problems import BadFile, Question
from rankings.formats.rows import read_rows
from rankings.models.imports import UNFINISHED, WORKING, Import
from rankings.scores.importing.apply import apply, with_plan
from rankings.scores.importing.plan import Plan, make_plan
from rankings.scores.importing.report import Report, report_of
from rankings.scores.importing.source import Choices, Files, read_files
from rankings.scores.importing.undo import undo
from rankings.scores.write import RefusedError

logger = logging.getLogger(__name__)

State = Import.State
# After this long, a worker that claimed an import is taken to have died.
LEASE = dt.timedelta(seconds=60)
# A file that keeps killing its worker must not do so for ever.
MOST_ATTEMPTS = 3
# Roughly the per cent of the work done at each stage. Saving is one transaction, so it cannot report from within.
READING, PLANNING_TO_SAVE, PLANNING_TO_PREVIEW, UNDOING = 5, 25, 55, 25
# A step within all three is done sooner than a worker could be asked, and well inside a tenth of a second.
QUICK_BYTES, QUICK_ROWS, QUICK_TEAMS = 2048, 40, 1000
KEPT_UNFINISHED = dt.timedelta(days=7)
UNCLAIMED = {"progress": 0, "claimed_at": None, "attempts": 0}
OVERTAKEN = "The league changed after your preview, so nothing was saved. This is what the file would do now."
CRASHED = "The import stopped on an internal error, and nothing was saved. The server's log has the details."


def ask_for(record: Import, state: str, choices: dict[str, Any]) -> None:
    """Have the import checked again with these choices, or saved. A second click changes nothing."""
    allowed = [State.PREVIEW] if state == State.SAVING else UNFINISHED
    Import.objects.filter(pk=record.pk, state__in=allowed).update(state=state, choices=choices, **UNCLAIMED)


def ask_to_undo(record: Import, user: Any) -> None:
    Import.objects.filter(pk=record.pk, state=State.DONE).update(state=State.UNDOING, undone_by=user, **UNCLAIMED)


def is_quick(record: Import) -> bool:
    """Whether its next step is small enough to be done while someone waits."""
    size = Import.objects.values_list(Length("data") + Length("teams_data"), flat=True).get(pk=record.pk)
    counts = record.report.get("counts", {})
    rows = counts.get("new", 0) + counts.get("changed", 0) + record.report.get("memberships", 0)
    return size <= QUICK_BYTES and rows <= QUICK_ROWS and record.league.teams.count() <= QUICK_TEAMS


def unclaimed() -> QuerySet[Import]:
    return Import.objects.filter(Q(claimed_at=None) | Q(claimed_at__lt=timezone.now() - LEASE), state__in=WORKING)


def advance(import_id: int) -> None:
    if not unclaimed().filter(pk=import_id).update(claimed_at=timezone.now(), attempts=F("attempts") + 1):
        return
    record = Import.objects.select_related("league").get(pk=import_id)
    # Once another worker has claimed the import, this matches nothing, so only one of the two has any effect.
    ours = Import.objects.filter(pk=import_id, state__in=WORKING, claimed_at=record.claimed_at)
    try:
        if record.attempts > MOST_ATTEMPTS:
            raise BadFile(CRASHED)
        ours.update(progress=READING)
        {State.CHECKING: _preview, State.SAVING: _save, State.UNDOING: _undo}[State(record.state)](record, ours)
    except BadFile as error:
        _stop(record, ours, error)
    except Exception:
        logger.exception("Import %s failed", import_id)
        _stop(record, ours, BadFile(CRASHED))


def _stop(record: Import, ours: QuerySet[Import], error: BadFile) -> None:
    if record.state == State.UNDOING:
        ours.update(state=State.DONE, report=record.report | {"not_undone": error.problems})
        return
    report: Report = {"problems": error.problems, "sample": record.report.get("sample")}
    if isinstance(error, Question):
        ours.update(state=State.QUESTION, report=report | {"question": error.choice})
    else:
        ours.update(state=State.REFUSED, report=report)


def _files(record: Import) -> Files:
    return read_files(record.league, bytes(record.data), bytes(record.teams_data) or None, Choices(**record.choices))


def _preview(record: Import, ours: QuerySet[Import]) -> None:
    record.report = {"sample": record.report.get("sample") or column_samples(read_rows(bytes(record.data)))}
    files = _files(record)
    ours.update(progress=PLANNING_TO_PREVIEW)
    ours.update(state=State.PREVIEW, report=record.report | report_of(make_plan(record.league, files)))


def _save(record: Import, ours: QuerySet[Import]) -> None:
    def save(plan: Plan) -> None:
        report = report_of(plan)
        with transaction.atomic():
            if report["fingerprint"] != record.report["fingerprint"]:
                ours.update(state=State.PREVIEW, report=record.report | report | {"notice": OVERTAKEN})
            elif ours.update(state=State.DONE):
                apply(plan, report, record)

    files = _files(record)
    ours.update(progress=PLANNING_TO_SAVE)
    with_plan(record.league, files, save)


def _undo(record: Import, ours: QuerySet[Import]) -> None:
    ours.update(progress=UNDOING)
    try:
        undo(record)
    except RefusedError as error:
        raise BadFile(*dict.fromkeys(problem.message for problem in error.problems)) from error


def forget_abandoned() -> None:
    abandoned = Import.objects.filter(state__in=UNFINISHED, created_at__lt=timezone.now() - KEPT_UNFINISHED)
    if abandoned.exists():  # Looking first spares SQLite a write lock on every sweep.
        abandoned.delete()
