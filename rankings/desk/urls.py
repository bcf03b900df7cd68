from django.urls import include, path

from rankings.desk import home
from rankings.desk.coaching import pages as coaching
from rankings.desk.inbox.page import inbox
from rankings.desk.scores.game import edit_game
from rankings.desk.scores.page import scores

urlpatterns = [
    path("", home.home, name="desk"),
    path("", include("rankings.desk.people.urls")),
    path("", include("rankings.desk.setup.urls")),
    path("", include("rankings.desk.records.urls")),
    path("<slug:league>/scores/", scores, name="desk_scores"),
    path("<slug:league>/scores/<int:game>/", edit_game, name="desk_game"),
    path("<slug:league>/inbox/", inbox, name="desk_inbox"),
    path("<slug:league>/teams/<slug:team>/", coaching.team_games, name="desk_team"),
    path("<slug:league>/teams/<slug:team>/report/", coaching.report_game, name="desk_report"),
    path("<slug:league>/teams/<slug:team>/report/<int:game>/", coaching.report_game, name="desk_report"),
    path("<slug:league>/teams/<slug:team>/agree/<int:report>/", coaching.agree, name="desk_agree"),
]
