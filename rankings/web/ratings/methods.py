"""The methods page: each method in plain words, with this league's settings and an example that the engine works."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from rankings.engine.method import Method
from rankings.engine.methods import elo, resume
from rankings.engine.power import constants
from rankings.engine.power.explain import explain
from rankings.web.kit import numbers
from rankings.web.kit.columns import NumberColumn, ProbabilityColumn, RecordColumn, TextColumn, rating_number
from rankings.web.kit.responses import render_page
from rankings.web.kit.selection import select
from rankings.web.kit.tables import Table
from rankings.web.ratings.example import NAMES, SOUTH, Example


class ExampleGamesTable(Table):
    caption = "The example’s games"
    pinned = "host"

    day = NumberColumn("Day", digits=0, css="place")
    host = TextColumn("Host")
    score = TextColumn("Score", orderable=False)
    visitor = TextColumn("Visitor")


class ExampleRatingsTable(Table):
    team = TextColumn("Team")
    record = RecordColumn("W–L", lambda row: (int(row["wins"]), int(row["losses"])))


class GameRatingsTable(Table):
    caption = "South’s Power rating, game by game"

    part = TextColumn("Opponent")
    opponent = NumberColumn("Its rating", digits=2, signed=True)
    margin = NumberColumn("Margin", digits=2, signed=True)
    site = NumberColumn("Site", digits=2, signed=True)
    rating = NumberColumn("Game rating", digits=2, signed=True, css="key")
    weight = ProbabilityColumn("Weight", digits=1, bar=False)


class ConstantsTable(Table):
    caption = "Power’s constants"

    label = TextColumn("Constant", note="meaning")
    value = NumberColumn("Value", css="key")

    def render_value(self, value: float) -> str:
        return numbers.number(value, 0 if value == int(value) else 2 if abs(value) >= 1 else 3)


def methods(request: HttpRequest, league: str) -> HttpResponse:
    selection = select(request, league)
    sport, rules, ranking = selection.league.sport_rules, selection.league.rules, selection.ranking
    example = Example.rated(sport, rules, constants.in_use(ranking.table) if ranking else {})
    figures = (ranking or example).table.figures
    teams = example.teams()
    context = selection.context(
        ranking=ranking,
        sport=sport,
        rules=rules,
        figures=figures,
        example=example,
        teams=teams,
        games=ExampleGamesTable(example.games(), prefix="games-"),
        sections=[_section(method, example) for method in selection.league.methods],
        predicting=[method for method in selection.league.methods if method.predicts],
        rewarding=[method for method in selection.league.methods if not method.predicts],
        game_ratings=_game_ratings(example),
        constants=ConstantsTable(constants.describe(ranking.table), prefix="constants-") if ranking else None,
        home_share=-example.south_hosted_share() * example.table.figures["hca"],
        benchmark_share=resume.BENCHMARK_SHARE,
        cap=elo.cap(sport, rules),
        elo_game=example.last_elo_game(figures),
    )
    return render_page(request, "ratings/methods.html", context)


def _section(method: Method, example: Example) -> dict[str, Any]:
    """A method with no template of its own is described by its summary and its columns."""
    declared = [column for column in method.columns_for(example.season.sport) if not column.week_old]
    table = ExampleRatingsTable(
        example.teams().values(),
        name=f"example-{method.key}",
        prefix=f"{method.key}-",
        caption=f"The example by {method.label}",
        extra_columns=[
            (column.key, rating_number(column.label, None, column, title=column.meaning)) for column in declared
        ],
        order_by=f"-{declared[0].key}",
    )
    templates = [f"ratings/methods/{method.key}.html", "ratings/methods/declared.html"]
    return {"method": method, "table": table, "templates": templates}


def _game_ratings(example: Example) -> GameRatingsTable:
    why = explain(example.table, example.season.games, SOUTH)
    rows = [
        {
            "part": NAMES[opponent],
            "opponent": why.opponent_rating[game],
            "margin": why.counted[game],
            "site": -why.home_term[game],
            "rating": why.game_ratings[game],
            "weight": why.weights[game],
        }
        for game, opponent in enumerate(why.opponents)
    ]
    start = {"part": "Preseason", "rating": why.starting_point, "weight": why.preseason_weight}
    return GameRatingsTable([*rows, start], prefix="south-")
