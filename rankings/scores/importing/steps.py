"""Moves an uploaded import along: checked, previewed, saved. Each step is safe to repeat or to lose."""

import datetime as dt
import logging
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from rankings.formats.chosen_columns import first_full_rows
from rankings.formats.problems import BadFile, Question
from rankings.formats.rows import SAMPLED_LINES, read_rows
from rankings.models.imports import UNFINISHED, WORKING, Import
from rankings.scores.importing.apply import apply, with_plan
from rankings.scores.importing.plan import Plan, make_plan
from rankings.scores.importing.report import report_of
from rankings.scores.importing.source import Choices, Files, read_files

logger = logging.getLogger(__name__)

State = Import.State
# After this long, a worker that claimed an import is taken to have died.
LEASE = dt.timedelta(seconds=60)
# A file that keeps killing its worker must not do so for ever.
MOST_ATTEMPTS = 3
# Roughly the per cent of the work done at each stage. Saving is one transaction, so it cannot report from within.
READING, PLANNING_TO_SAVE, PLANNING_TO_PREVIEW = 5, 25, 55
SAMPLE_CELLS, SAMPLE_COLUMNS = 3, 40
KEPT_UNFINISHED = dt.timedelta(days=7)
OVERTAKEN = "The league changed after your preview, so nothing was saved. This is what the file would do now."
CRASHED = "The import stopped on an internal error, and nothing was saved. The server's log has the details."


def ask_for(record: Import, state: str, choices: dict[str, Any]) -> None:
    """Have the import checked again with these choices, or saved. A second click changes nothing."""
    allowed = [State.PREVIEW] if state == State.SAVING else UNFINISHED
    waiting = Import.objects.filter(pk=record.pk, state__in=allowed)
    waiting.update(state=state, choices=choices, progress=0, claimed_at=None, attempts=0)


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
        files = read_files(
            record.league, bytes(record.data), bytes(record.teams_data) or None, Choices(**record.choices)
        )
        (_save if record.state == State.SAVING else _preview)(record, files, ours)
    except Question as question:
        ours.update(state=State.QUESTION, report={"problems": question.problems, "question": question.choice})
    except BadFile as error:
        ours.update(state=State.REFUSED, report={"problems": error.problems})
    except Exception:
        logger.exception("Import %s failed", import_id)
        ours.update(state=State.REFUSED, report={"problems": [CRASHED]})


def _preview(record: Import, files: Files, ours: QuerySet[Import]) -> None:
    ours.update(progress=PLANNING_TO_PREVIEW)
    ours.update(state=State.PREVIEW, report=report_of(make_plan(record.league, files)))


def _save(record: Import, files: Files, ours: QuerySet[Import]) -> None:
    def save(plan: Plan) -> None:
        report = report_of(plan)
        with transaction.atomic():
            if report["fingerprint"] != record.report["fingerprint"]:
                ours.update(state=State.PREVIEW, report=report | {"notice": OVERTAKEN})
            elif ours.update(state=State.DONE):
                apply(plan, report, record)

    ours.update(progress=PLANNING_TO_SAVE)
    with_plan(record.league, files, save)


def sample_of(record: Import) -> list[list[str]]:
    """The first cells of each column, to choose the columns by."""
    rows = first_full_rows(read_rows(bytes(record.data)), SAMPLED_LINES)
    columns = range(min(len(rows[0].cells), SAMPLE_COLUMNS))
    return [list(dict.fromkeys(row.cell(index) for row in rows if row.cell(index)))[:SAMPLE_CELLS] for index in columns]


def forget_abandoned() -> None:
    abandoned = Import.objects.filter(state__in=UNFINISHED, created_at__lt=timezone.now() - KEPT_UNFINISHED)
    if abandoned.exists():  # Looking first spares SQLite a write lock on every sweep.
        abandoned.delete()
