"""A plan in words and numbers, for the preview and the command."""

import hashlib
from collections.abc import Mapping
from typing import Any

from rankings.engine.sports import Sport
from rankings.models.game import Game
from rankings.scores.importing.plan import Change, Plan
from rankings.scores.wording import forfeiting_side, overtime, score_line

# The counts are always complete. Nobody reads more rows than this of one kind.
ROWS_SHOWN = 200
SKIPS_SHOWN = 2000

Report = dict[str, Any]


def describe(game: Game, names: Mapping[int, str], sport: Sport) -> str:
    """Everything that an import can change about a game, in a line."""
    home, away = (names.get(team, "A removed team") for team in (game.home_id, game.away_id))
    sides, forfeited_by = {"home": home, "away": away}, forfeiting_side(game, sport)
    details = [
        game.time is not None and f"{game.time:%H:%M}",
        game.number > 1 and f"game {game.number}",
        overtime(game, sport),
        game.neutral and "neutral site",
        game.stage != "regular" and game.stage,
        f"forfeited by {sides[forfeited_by]}" if forfeited_by else game.status != "final" and game.status,
        game.shootout_winner and f"shoot-out to {sides[game.shootout_winner]}",
        game.best_of and f"best of {game.best_of}",
        game.really_played and "really played",
        not game.in_standings and "not in the standings",
    ]
    listed = ", ".join(str(detail) for detail in details if detail)
    return score_line(game, away, home) + (f" ({listed})" if listed else "")


def report_of(plan: Plan) -> Report:
    new = [change for change in plan.changes if change.before is None]
    changed = [change for change in plan.changes if change.before]
    skipped = plan.reading.skipped
    return {
        "counts": {"new": len(new), "changed": len(changed), "unchanged": len(plan.unchanged), "skipped": len(skipped)},
        "new": [_row(change, plan) for change in new[:ROWS_SHOWN]],
        "changed": [_row(change, plan) for change in changed[:ROWS_SHOWN]],
        "unchanged": [_row(Change(where, Game(**stored), None), plan) for where, stored in plan.unchanged[:ROWS_SHOWN]],
        "skipped": [skip._asdict() for skip in skipped[:SKIPS_SHOWN]],
        "warnings": plan.reading.warnings[:ROWS_SHOWN],
        "seasons": [
            f"The {year} season {'now runs' if year in plan.known.spans else 'is new, and runs'} from {start} to {end}."
            for year, (start, end) in plan.changed_spans.items()
            if start != end or plan.changes
        ],
        "new_teams": sorted(plan.names.new.values()),
        "memberships": len(plan.rosters.changes),
        "suggestions": [list(pair) for pair in plan.names.suggestions(plan.reading.records)],
        "outsiders": sorted(plan.rosters.outsiders),
        "changes_anything": plan.changes_anything,
        "fingerprint": _fingerprint(plan),
    }


def _fingerprint(plan: Plan) -> str:
    """Differs if the league has changed in a way that alters what the import would do."""
    games = [(change.where, change.game.pk, change.game.version) for change in plan.changes]
    rosters = sorted(
        (year, plan.names.shown[team], sorted(facts.items()))
        for (year, team), facts in plan.rosters.before_accepting.items()
    )
    return hashlib.sha256(repr((games, rosters, plan.changed_spans)).encode()).hexdigest()


def summary(report: Report) -> str:
    games = ", ".join(f"{count:,} {kind}" for kind, count in report["counts"].items())
    return f"Games: {games}. Teams: {len(report['new_teams']):,} new."


def _row(change: Change, plan: Plan) -> dict[str, str]:
    names, sport = plan.names.shown, plan.league.sport_rules
    row = {"where": change.where, "date": str(change.game.date), "game": describe(change.game, names, sport)}
    if change.before:
        row["before"] = describe(Game(**change.before), names, sport)
    return row
