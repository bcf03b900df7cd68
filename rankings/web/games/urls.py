from django.urls import include, path

from rankings.web.games.game import game_chart, game_page
from rankings.web.games.matchup import matchup, matchup_chart
from rankings.web.games.school import school_page
from rankings.web.games.scoreboard import scoreboard
from rankings.web.games.search import search

CHARTS = ("margins", "ratings")

league_pages = [
    path("scores/", scoreboard, name="scoreboard"),
    path("games/<int:game>/", game_page, name="game"),
    path("matchup/", matchup, name="matchup"),
    *(path(f"games/<int:game>/{chart}.svg", game_chart, {"chart": chart}, f"game_{chart}") for chart in CHARTS),
    *(path(f"matchup/{chart}.svg", matchup_chart, {"chart": chart}, f"matchup_{chart}") for chart in CHARTS),
]

urlpatterns = [
    path("search/", search, name="search"),
    path("schools/<slug:school>/", school_page, name="school"),
    path("<slug:league>/", include(league_pages)),
]
