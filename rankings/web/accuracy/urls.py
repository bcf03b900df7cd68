from django.urls import path

from rankings.web.accuracy import breakdowns, comparison, figures, ledger, outside, overview

urlpatterns = [
    path("<slug:league>/accuracy/", overview.overview, name="accuracy"),
    path("<slug:league>/accuracy/weeks/", breakdowns.by_week, name="accuracy_weeks"),
    path("<slug:league>/accuracy/divisions/", breakdowns.by_division, name="accuracy_divisions"),
    path("<slug:league>/accuracy/seasons/", breakdowns.by_season, name="accuracy_archive"),
    path("<slug:league>/accuracy/outside/", outside.outside, name="accuracy_outside"),
    path("<slug:league>/accuracy/published/", ledger.ledger, name="accuracy_ledger"),
    path("<slug:league>/accuracy/<slug:name>.svg", figures.chart, name="accuracy_chart"),
    path("<slug:league>/comparison/", comparison.comparison, name="comparison"),
]
