from django.contrib.sitemaps import views as sitemaps
from django.urls import path

from rankings.web.sharing.calendar import team_calendar
from rankings.web.sharing.crawlers import SITEMAPS, robots
from rankings.web.sharing.embed import embed, share

urlpatterns = [
    path("robots.txt", robots, name="robots"),
    path("sitemap.xml", sitemaps.index, {"sitemaps": SITEMAPS, "sitemap_url_name": "sitemap"}, name="sitemap_index"),
    path("sitemap-<slug:section>.xml", sitemaps.sitemap, {"sitemaps": SITEMAPS}, name="sitemap"),
    path("<slug:league>/teams/<slug:team>/calendar.ics", team_calendar, name="team_calendar"),
    path("<slug:league>/embed/", embed, name="embed"),
    path("<slug:league>/share/", share, name="share"),
]
