from django.urls import path

from rankings.desk.records import history, merge

urlpatterns = [
    path("<slug:league>/history/", history.league_history, name="desk_history"),
    path("<slug:league>/history/games/<int:game>/", history.game_history, name="desk_game_history"),
    path("<slug:league>/history/saves/<int:changeset>/", history.saved_together, name="desk_saved_together"),
    path("<slug:league>/merge/", merge.merge, name="desk_merge"),
]
