"""A team's offense against its defense."""

from statistics import fmean

from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NumberColumn, PlaceColumn, TextColumn
from rankings.web.kit.tables import Table
from rankings.web.teams.profile import Profile


class EndsTable(Table):
    caption = "Offense and defense"

    end = TextColumn("Side")
    average = NumberColumn("Per game", title="Scored or allowed in the counted games")
    adjusted = NumberColumn("Adjusted", css="key", title="Projected against an average team at a neutral site")
    rank = PlaceColumn("Rank")

    class Meta:
        orderable = False


def ends_table(profile: Profile, ranking: Ranking, place: int) -> EndsTable | None:
    """By the chosen method, or if that does not split a rating in two, by another that the league shows."""
    scores = [entry.scores for entry in profile.entries if entry.counted and entry.scores]
    methods = (profile.selection.method, *ranking.league.methods)
    method = next((each for each in methods if f"{each.key}_offense" in ranking.table.teams), None)
    if not (scores and method):
        return None
    offense, defense = ranking.values(f"{method.key}_offense"), ranking.values(f"{method.key}_defense")
    adjusted = {"Offense": offense[place] - defense.mean(), "Defense": offense.mean() - defense[place]}
    rows = (
        {
            "end": end,
            "average": fmean(score[index] for score in scores),
            "adjusted": max(value, 0.0),
            "rank": ranking.ranks(f"{method.key}_{end.lower()}")[place],
        }
        for index, (end, value) in enumerate(adjusted.items())
    )
    return EndsTable(rows, caption=f"Offense and defense by {method.label}")
