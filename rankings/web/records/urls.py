from django.urls import path

from rankings.web.records import corrections, report

urlpatterns = [
    path("<slug:league>/corrections/", corrections.corrections, name="corrections"),
    path("<slug:league>/games/<int:game>/report/", report.report_score, name="report_score"),
]
