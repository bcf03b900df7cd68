from django.urls import include, path

from rankings.web.ratings.archive import archive
from rankings.web.ratings.home import home
from rankings.web.ratings.last_week import last_week
from rankings.web.ratings.methods import methods
from rankings.web.ratings.rankings import rankings
from rankings.web.ratings.schedule_strength import schedule_strength

urlpatterns = [
    path("", home, name="home"),
    path("", include("rankings.web.branding")),
    path("<slug:league>/", rankings, name="rankings"),
    path("<slug:league>/archive/", archive, name="archive"),
    path("<slug:league>/schedule-strength/", schedule_strength, name="schedule_strength"),
    path("<slug:league>/last-week/", last_week, name="last_week"),
    path("<slug:league>/methods/", methods, name="methods"),
]
