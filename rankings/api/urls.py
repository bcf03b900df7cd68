from django.urls import path

from rankings.api.app import api

urlpatterns = [path("", api.urls)]
