"""Importing a league's file from its address, on a schedule."""

import datetime as dt
import logging
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from rankings.formats.problems import BadFile, Question
from rankings.models.history import Source
from rankings.models.imports import Feed, Import
from rankings.scores.importing.apply import apply, with_plan
from rankings.scores.importing.fetch import fetch
from rankings.scores.importing.holds import hold_back, keep_for_review
from rankings.scores.importing.plan import Plan
from rankings.scores.importing.report import report_of
from rankings.scores.importing.source import Choices, read_files
from rankings.scores.importing.steps import CRASHED

logger = logging.getLogger(__name__)

HOW_TO_ANSWER = {
    "columns": "Import the file by hand once and choose its columns. The feed will then use them.",
    "date_order": "Set the feed's date order.",
    "season": "Set the feed's season.",
    "team": "Add a team column to the file.",
    "repeats": "Remove the repeat from the file, or add a game column that numbers the two games.",
}
WEB_PAGE = (b"<!doctype html", b"<html")


def due_feeds() -> QuerySet[Feed]:
    return Feed.objects.filter(Q(due_at=None) | Q(due_at__lte=timezone.now()), enabled=True)


def check_feed(feed_id: int) -> None:
    """Import the feed if it is due. Setting its next time first means that only one worker does."""
    feed = due_feeds().filter(pk=feed_id).select_related("league").first()
    due = feed and due_feeds().filter(pk=feed_id).update(due_at=timezone.now() + dt.timedelta(minutes=feed.minutes))
    if not feed or not due:
        return
    failure = []
    try:
        _import(feed)
    except BadFile as error:
        failure = error.problems + ([HOW_TO_ANSWER[error.choice]] if isinstance(error, Question) else [])
    except Exception:
        logger.exception("The feed of %s failed", feed.league)
        failure = [CRASHED]
    Feed.objects.filter(pk=feed_id).update(checked_at=timezone.now(), failure="\n".join(failure))


def _import(feed: Feed) -> None:
    data = fetch(feed.url, settings.FEED_ALLOW_PRIVATE)
    if data[:100].lstrip().lower().startswith(WEB_PAGE):
        raise BadFile("The address gives a web page, not a file. Publish the sheet as CSV, and use that address.")
    files = read_files(feed.league, data, None, Choices(season=feed.season, date_order=feed.date_order))

    def save(plan: Plan) -> None:
        held = hold_back(plan)
        if plan.changes_anything:
            name = f"Feed from {urlsplit(feed.url).hostname}"[:200]
            apply(plan, report_of(plan), Import(league=feed.league, source=Source.FEED, name=name))
        keep_for_review(feed, held)

    with_plan(feed.league, files, save)
