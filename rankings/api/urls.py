from django.urls import path

from rankings.api.app import api, unknown

urlpatterns = [path("", api.urls), path("<path:rest>", unknown, name="api_unknown")]
