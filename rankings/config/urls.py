from django.contrib import admin
from django.urls import include, path

from rankings.admin import demo
from rankings.serving.health import healthz

# The last of these holds /LEAGUE/.
WEB_AREAS = ("games", "sharing", "teams", "accuracy", "odds", "records", "ratings")

admin.autodiscover()

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/remove-demo/", demo.remove, name="remove_demo"),
    path("admin/", admin.site.urls),
    path("api/v1/", include("rankings.api.urls")),
    path("desk/", include("rankings.desk.importing.urls")),
    path("desk/", include("rankings.desk.urls")),
    *(path("", include(f"rankings.web.{area}.urls")) for area in WEB_AREAS),
]

handler400 = "rankings.web.kit.responses.bad_request"
handler500 = "rankings.serving.failures.server_error"
