from django.urls import path

from rankings.desk.setup import guide, teams

urlpatterns = [
    path("leagues/new/", guide.new_league, name="desk_new_league"),
    path("<slug:league>/season/", guide.checklist, name="desk_season"),
    path("<slug:league>/season/next/", teams.start_next_season, name="desk_next_season"),
    path("<slug:league>/season/<int:year>/", teams.season_teams, name="desk_season_teams"),
]
