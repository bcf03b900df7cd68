"""Tables with a row for each of a team's games."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from rankings.web.kit import numbers, words
from rankings.web.kit.columns import (
    DateColumn,
    MovementColumn,
    NumberColumn,
    ProbabilityColumn,
    TeamColumn,
    TextColumn,
    rating_number,
)
from rankings.web.kit.tables import Table
from rankings.web.teams.profile import Profile
from rankings.web.teams.schedule import TeamGame
from rankings.web.teams.steps import steps

TONES = {"W": "good", "L": "bad", "T": "muted"}


class GamesTable(Table):
    """The columns that say which game it is. On a phone the date moves under the opponent."""

    date = DateColumn("Date", "game.date", css="desktop-only")
    opponent = TeamColumn("Opponent", "opponent.name")
    site = TextColumn("Site", visible=False)
    stage = TextColumn("Stage", "game.stage", visible=False)

    def __init__(self, profile: Profile, entries: Iterable[Any], **options: Any) -> None:
        self.ranks, self.today = profile.ranks, profile.team.league.today()
        super().__init__(entries, **options)

    def render_opponent(self, record: TeamGame) -> SafeString:
        return format_html(
            '<small>{}</small> <a href="{}">{}</a> <small>{}</small>'
            '<span class="sub"><span class="phone-only">{}</span>{}</span>',
            record.versus,
            record.opponent_url,
            record.opponent.name,
            words.rank_note(record.opponent, self.ranks.get(record.opponent.id)),
            numbers.day(record.game.date, year=False),
            format_html("<span>{}</span>", notes) if (notes := " · ".join(words.occasion(record.game))) else "",
        )


class PlayedTable(GamesTable):
    result = TextColumn("Result", sort="margin", css="nowrap", empty_values=(), initial_sort_descending=True)

    def render_result(self, record: TeamGame) -> SafeString:
        return result_link(record) if record.played else link(record.url, words.state(record.game, self.today))


class ResultsTable(PlayedTable):
    caption = "Results"

    forecast = NumberColumn(
        "Forecast",
        lambda entry: entry.expected_margin if entry.counted else None,
        signed=True,
        css="desktop-only",
        title="The margin that was expected the evening before",
    )

    def row_class(self, row: TeamGame) -> str:
        return "" if row.in_record else "faded"


class RemainingTable(GamesTable):
    caption = "Remaining schedule"

    projected = TextColumn("Projected", lambda e: _projection(e), sort="expected_margin", css="num", empty_values=())
    chance = ProbabilityColumn(
        "Win",
        lambda entry: entry.win_chance if entry.to_play else None,
        note=lambda entry: entry.to_play and entry.forecast and entry.forecast.unlinked and "a guess",
        title="The chance of winning. It is only a guess against a team that no chain of games connects to this one",
    )
    tie = ProbabilityColumn("Tie", lambda e: e.forecast.tie if e.to_play and e.forecast else None, bar=False)

    def render_projected(self, value: str, record: TeamGame) -> SafeString:
        state = words.state(record.game, self.today)
        if not record.to_play:
            return link(record.url, state)
        return format_html('{} <span class="sub">{}</span>', link(record.url, value or "No forecast"), state)

    def row_class(self, row: TeamGame) -> str:
        return "" if row.to_play else "faded"


def link(url: str, text: str) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)


def result_link(entry: TeamGame) -> SafeString:
    return format_html(
        '<a href="{}"><b class="{}">{}</b> {}</a>{}',
        entry.url,
        TONES[entry.letter],
        entry.letter,
        entry.score_text or entry.ending,
        format_html(' <span class="sub">{}</span>', entry.ending) if entry.scores and entry.ending else "",
    )


def of_game(found: Mapping[int, Any], part: str) -> Callable[[TeamGame], Any]:
    """A column's source, from something kept by game id."""
    return lambda entry: getattr(found.get(entry.game.pk), part, None)


def results_table(profile: Profile, entries: list[TeamGame]) -> ResultsTable:
    options: dict[str, Any] = {"exclude": ["forecast"]}
    if profile.place is not None:
        column, moves = profile.column, steps(profile)
        label = f"The {profile.rating_label} rating"
        options = {
            "extra_columns": [
                ("before", rating_number("Before", of_game(moves, "before"), column, title=f"{label} before the game")),
                (
                    "after",
                    rating_number("After", of_game(moves, "after"), column, title=f"{label} after it", css="key"),
                ),
                (
                    "change",
                    MovementColumn("Change", of_game(moves, "change"), digits=column.digits, css="desktop-only"),
                ),
            ]
        }
    return ResultsTable(profile, entries, empty_text="No games have been played yet.", **options)


def remaining_table(profile: Profile, entries: list[TeamGame]) -> RemainingTable:
    left_out = [] if profile.team.league.sport_rules.ties_are_common else ["tie"]
    if profile.place is None:
        left_out = ["chance", "tie"]
    return RemainingTable(profile, entries, exclude=left_out, prefix="remaining-")


def _projection(entry: TeamGame) -> str:
    if not (entry.forecast and entry.to_play):
        return ""
    if entry.sport.in_sets:
        return f"{numbers.signed(entry.expected_margin)} sets"
    return "–".join(words.projected_scores(entry.forecast, entry.sport)[:: entry.sign])
