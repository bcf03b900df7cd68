from django.urls import path

from rankings.web.records import corrections

urlpatterns = [
    path("<slug:league>/corrections/", corrections.corrections, name="corrections"),
]
