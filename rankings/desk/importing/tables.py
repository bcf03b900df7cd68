"""The tables of the import pages."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import naturaltime
from django.utils.html import format_html

from rankings.models.imports import Import
from rankings.web.kit.columns import TextColumn
from rankings.web.kit.tables import Table


class GamesTable(Table):
    game = TextColumn(
        "Game",
        note=lambda row: row.get("before") and f"Was: {row['before']}",
        orderable=False,
        css="wraps",
    )
    date = TextColumn("Date", note="where", orderable=False, css="nowrap")


class SkipsTable(Table):
    reason = TextColumn("Why", note="text", orderable=False, css="wraps")
    where = TextColumn("Row", orderable=False)


def outcome(record: Any) -> str:
    """Of an import that is annotated with its report's `counts`."""
    return "{new:,} new, {changed:,} changed".format(**record.counts) if record.state == Import.State.DONE else ""


class ImportsTable(Table):
    name_ = TextColumn(
        "File",
        "name",
        link=Import.get_absolute_url,
        note=lambda record: f"{naturaltime(record.created_at)}" + (f", {record.user}" if record.user else ""),
        orderable=False,
        css="wraps",
    )
    state = TextColumn("State", Import.get_state_display, note=outcome, orderable=False, css="wraps")


class HeldTable(Table):
    game = TextColumn("Here now", note="date", orderable=False, css="wraps")
    proposed = TextColumn("The feed says", orderable=False, css="wraps")
    pk = TextColumn("Decide", orderable=False, exclude_from_export=True, css="wraps")

    def render_pk(self, value: Any) -> str:
        return format_html(
            '<span class="cluster"><button class="small secondary" name="dismiss" value="{0}">Keep ours</button>'
            '<button class="small secondary" name="accept" value="{0}">Take the feed’s</button></span>',
            value,
        )
