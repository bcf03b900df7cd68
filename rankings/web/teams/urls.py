from django.urls import include, path

from rankings.web.teams.history import history, seasons_chart
from rankings.web.teams.overview import overview, season_chart
from rankings.web.teams.why import why

pages = [
    path("", overview, name="team"),
    path("chart.svg", season_chart, name="team_chart"),
    path("rating/", why, name="team_rating"),
    path("history/", history, name="team_history"),
    path("history/chart.svg", seasons_chart, name="team_history_chart"),
]

urlpatterns = [path("<slug:league>/teams/<slug:team>/", include(pages))]
