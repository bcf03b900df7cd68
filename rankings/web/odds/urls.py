from django.urls import path

from rankings.web.odds.brackets import bracket, brackets
from rankings.web.odds.seeding import seeding
from rankings.web.odds.standings import standings
from rankings.web.odds.what_if import what_if

urlpatterns = [
    path("<slug:league>/standings/", standings, name="standings"),
    path("<slug:league>/what-if/", what_if, name="what_if"),
    path("<slug:league>/seeding/", seeding, name="seeding"),
    path("<slug:league>/brackets/", brackets, name="brackets"),
    path("<slug:league>/brackets/<int:year>/<slug:bracket>/", bracket, name="bracket"),
]
