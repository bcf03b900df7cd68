"""The ledger game by game, with what became of each forecast."""

from typing import Any

from rankings.models.game import RESULT_FIELDS, Game, Status, pairing
from rankings.models.league import League
from rankings.models.ledger import LedgerEntry
from rankings.models.season import Season
from rankings.publishing.backtest import Record
from rankings.publishing.ledger import standing_entries
from rankings.publishing.listings import REMOVED
from rankings.web.accuracy.scorecard import Row
from rankings.web.kit.columns import DateColumn, NumberColumn, ProbabilityColumn, TeamColumn, TextColumn
from rankings.web.kit.links import quick_url
from rankings.web.kit.numbers import day
from rankings.web.kit.tables import Table
from rankings.web.kit.words import clock, played_score


class PublishedForecastsTable(Table):
    game = TeamColumn("Game", link="url", note=lambda row: day(row["date"], year=False))
    date = DateColumn("Date", visible=False)
    pick = TextColumn("Favorite")
    chance = ProbabilityColumn("Chance", bar=False, title="The favorite's chance of winning")
    result = TextColumn("Result", css="nowrap", title="With the favorite's score first")
    margin = NumberColumn("Forecast margin", title="By how much the favorite was expected to win")
    written = TextColumn("Written", sort="written_at", css="nowrap", title="When it last changed, in the league's time")


def entries_table(season: Season, entries: list[LedgerEntry], counted: Record) -> Table:
    league, game_ids = season.league, [entry.game_id for entry in entries]
    games = Game.objects.only("date", "time", "home", "away", *RESULT_FIELDS).in_bulk(game_ids)
    scored = set(counted.ids("id").tolist()) if len(counted) else set()
    names: dict[Any, str] = season.team_names()
    standing = set(standing_entries(league, game__in=game_ids).values_list("pk", flat=True))
    zone = league.zone
    rows: list[Row] = []
    for entry in sorted(entries, key=lambda entry: (entry.frozen_at, entry.game_id), reverse=True):
        game, written = games.get(entry.game_id), entry.written_at.astimezone(zone)
        home, away = names.get(entry.home_id, REMOVED.name), names.get(entry.away_id, REMOVED.name)
        rows.append(
            {
                "game": pairing(away, home, entry.neutral),
                "url": game and quick_url("game", league.slug, game.pk),
                "date": entry.date,
                "pick": home if entry.margin > 0 else away if entry.margin else "Neither",
                "chance": max(entry.home_win, entry.away_win),
                "margin": abs(entry.margin),
                "result": _result(league, entry, game, scored, stands=entry.pk in standing),
                "written": f"{written:%b} {written.day}, {clock(written.time())}",
                "written_at": entry.written_at,
            }
        )
    return PublishedForecastsTable(rows, prefix="games-", empty_text="No forecast was frozen that week.")


def _result(league: League, entry: LedgerEntry, game: Game | None, scored: set[int], *, stands: bool) -> str:
    if game is None:
        return "Game deleted"
    if not entry.is_between(game):
        return "Opponent changed"
    if not stands:
        return "Rescheduled" if entry.written_at < game.starts_at(league) else "Date corrected (not counted)"
    if game.status == Status.SCHEDULED:
        return "No score yet" if game.date == entry.date else "Rescheduled"
    if not (score := played_score(game, league.sport_rules)):
        return "Forfeit" if game.is_decided else game.get_status_display()
    favored_home = (entry.margin >= 0) == (entry.home_id == game.home_id)
    ours, theirs = score if favored_home else score[::-1]
    outcome = "Tie" if ours == theirs else "No pick" if not entry.margin else "Right" if ours > theirs else "Wrong"
    return f"{outcome}, {ours}–{theirs}{'' if game.pk in scored else ' (not counted)'}"
