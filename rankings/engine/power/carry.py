"""The rating that a team would take into next season if this one ended tonight."""

from rankings.engine.games import Games
from rankings.engine.power.constants import Constants
from rankings.engine.power.easing import share_shown
from rankings.engine.power.preseason import Preseason
from rankings.engine.table import Table

# Late form outlasts an off-season only in part, so this much of the fading of early games is undone.
FADING_UNDONE = 0.7


def keep_carried_rating(games: Games, constants: Constants, bend: float, table: Table) -> None:
    teams, count = table.teams, len(table.team_ids)
    gap = games.gap(teams["power"]) + table.figures["power_home"] * games.hosted
    shown, pulls = share_shown(gap, bend), Preseason.kept_in(table).pulls(constants)
    surprise = games.regulation_margin - shown * gap
    start = teams["power_preseason"] + teams["power_division_shift"] + teams["power_conference_shift"]
    unfaded_tug = games.sum_by_team(surprise, -surprise, count) + pulls * (start - teams["power"])
    unfaded_weight = games.sum_by_team(shown, shown, count) + pulls
    teams["power_carried"] = teams["power"] + FADING_UNDONE * unfaded_tug / unfaded_weight
