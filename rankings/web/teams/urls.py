from django.urls import path

from rankings.web.teams.overview import overview

urlpatterns = [path("<slug:league>/teams/<slug:team>/", overview, name="team")]
