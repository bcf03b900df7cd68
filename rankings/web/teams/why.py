"""Why this rating: the arithmetic behind it, game by game."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from rankings.engine.explanation import Explanation
from rankings.engine.methods import adjusted_margin_parts
from rankings.engine.methods.elo import cap
from rankings.engine.power import explain as power_parts
from rankings.engine.weeks import WEEK
from rankings.models.team import Team
from rankings.publishing.ranking import Ranking
from rankings.web.kit.columns import NamedColumn, NumberColumn, ProbabilityColumn, rating_number
from rankings.web.kit.responses import render_page
from rankings.web.teams.game_tables import PlayedTable, of_game
from rankings.web.teams.lookup import team_view
from rankings.web.teams.profile import Profile, profile_of
from rankings.web.teams.schedule import TeamGame
from rankings.web.teams.standing import standing
from rankings.web.teams.steps import EloStep, elo_steps

WEIGHTED_MEANS = {"power": power_parts, "aasm_hca": adjusted_margin_parts}  # of game ratings


class Share(NamedTuple):
    """One game's part in a rating."""

    opponent_rating: float
    expected: float
    actual: float
    counted: float
    site_term: float
    game_rating: float
    weight: float

    @property
    def adds(self) -> float:
        return self.weight * self.game_rating


@team_view
def why(request: HttpRequest, team: Team) -> HttpResponse:
    profile = profile_of(request, team)
    context, ranking, key = profile.context(request), profile.selection.ranking, profile.column.key
    if ranking and profile.place is not None and (stands := standing(ranking, profile.column, team.pk)):
        context |= {
            "standing": stands,
            "since": ranking.date - WEEK,
            "week_move": ranking.values(key)[profile.place] - ranking.values_week_before(key)[profile.place],
        }
        if key in WEIGHTED_MEANS:
            context |= _weighted_mean(profile, ranking, profile.place)
        elif key == "elo":
            context |= _elo(profile, ranking, profile.place)
    return render_page(request, "teams/why.html", context)


def _weighted_mean(profile: Profile, ranking: Ranking, place: int) -> dict[str, Any]:
    parts = WEIGHTED_MEANS[profile.column.key]
    explanation = parts.explain(ranking.table, ranking.games, place)
    move = parts.split_move(ranking.week_before, ranking.table, ranking.games, place)
    shares = _shares(explanation)

    def number(label: str, part: str, title: str, **options: Any) -> NamedColumn:
        return part, NumberColumn(label, of_game(shares, part), signed=True, title=title, **options)

    # The answer comes before its working, so that a phone shows it without scrolling.
    columns = [
        number(
            "Game rating", "game_rating", "The opponent’s rating, plus the counted margin, plus the site", css="key"
        ),
        ("weight", ProbabilityColumn("Weight", of_game(shares, "weight"), digits=1, bar=False)),
        number("Adds", "adds", "Game rating times weight", digits=2),
        number("Expected", "expected", "The margin that both teams’ present ratings would give, so with hindsight"),
        number("Actual", "actual", "The real margin; 0 if the game went to overtime"),
        number("Opponent’s rating", "opponent_rating", "Its rating now, not on the day"),
        number("Counted", "counted", "The actual margin, which Power stretches in a mismatch"),
        number("For the site", "site_term", "Home advantage: taken off at home, and added on the road"),
    ]
    return {
        "table": _games_table(profile, shares, columns),
        "explanation": explanation,
        "from_games": sum(share.adds for share in shares.values()),
        "games_weight": 1 - explanation.preseason_weight,
        "from_start": explanation.preseason_weight * explanation.starting_point,
        "move": move,
    }


def _shares(why: Explanation) -> dict[int, Share]:
    parts = (why.opponent_rating, why.expected, why.actual, why.counted, -why.home_term, why.game_ratings, why.weights)
    return {game_id: Share(*part) for game_id, *part in zip(why.game_ids.tolist(), *parts, strict=True)}


def _elo(profile: Profile, ranking: Ranking, place: int) -> dict[str, Any]:
    steps, column, league = elo_steps(profile), profile.column, ranking.league

    def share(label: str, part: str, title: str) -> NamedColumn:
        return part, NumberColumn(label, of_game(steps, part), digits=3, title=title)

    columns = [
        ("change", rating_number("Change", of_game(steps, "change"), column, signed=True, css="key")),
        ("before", rating_number("Before", of_game(steps, "before"), column)),
        ("opponent_before", rating_number("Opponent’s", of_game(steps, "opponent_before"), column)),
        share("Expected", "expected", "The share of the game that the two ratings expected"),
        share("Actual", "actual", "The share that it took: 1 is a win by the cap or more, and 0.5 is a tie"),
        ("k", NumberColumn("K", of_game(steps, "k"), digits=0, title="The most that one game can move a rating")),
        ("after", rating_number("After", of_game(steps, "after"), column)),
    ]
    limit = cap(league.sport_rules, league.rules)
    earlier = league.seasons.filter(start__lt=ranking.season.start).last()
    latest = next((entry for entry in reversed(profile.entries) if entry.game.pk in steps), None)
    return {
        "table": _games_table(profile, steps, columns),
        "opening": next(iter(steps.values())).before if steps else ranking.values("elo")[place],
        "returning": any(each.rated and each.season == earlier for each in profile.memberships),
        "gained": sum(step.change for step in steps.values()),
        "cap": limit,
        "example": latest and _example(latest, steps[latest.game.pk], limit or 0),
    }


def _example(entry: TeamGame, step: EloStep, limit: int) -> dict[str, Any]:
    return {"entry": entry, "step": step, "capped": max(-limit, min(entry.margin or 0, limit))}


def _games_table(profile: Profile, found: dict[int, Any], columns: list[NamedColumn]) -> PlayedTable:
    return PlayedTable(
        profile,
        (entry for entry in profile.entries if entry.game.pk in found),
        name="games",
        caption="The rating, game by game",
        extra_columns=columns,
        empty_text="No counted games yet, so the rating is still its preseason value.",
    )
