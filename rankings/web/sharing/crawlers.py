"""What search engines should visit, and what they should leave alone."""

from typing import Any

from django.contrib.sitemaps import Sitemap
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rankings.models.bracket import Bracket
from rankings.models.league import League
from rankings.models.team import Membership, School, Team
from rankings.web.kit.links import quick_url
from rankings.web.kit.navigation import MENU

# Dates, sorts and filters make endless addresses for the same facts.
NOT_FOR_CRAWLERS = ("/admin/", "/desk/", "/api/", "/search/", "/*?", "/*/report/", "/*/embed/")


class Part(Sitemap):
    limit = 1000  # addresses a file, so that none is slow to make


class Pages(Part):
    def items(self) -> list[tuple[str, list[str]]]:
        slugs = League.objects.order_by("slug").values_list("slug", flat=True)
        return [("home", []), *((name, [slug]) for slug in slugs for pages in MENU.values() for name in pages)]

    def location(self, page: tuple[str, list[str]]) -> str:
        return quick_url(page[0], *page[1])


class Teams(Part):
    def items(self) -> Any:
        rated = Team.objects.filter(Exists(Membership.objects.filter(team=OuterRef("pk"), rated=True)))
        return rated.order_by("league__slug", "slug").values_list("league__slug", "slug")

    def location(self, slugs: tuple[str, str]) -> str:
        return quick_url("team", *slugs)


class Schools(Part):
    def items(self) -> Any:
        return School.objects.order_by("slug").values_list("slug", flat=True)

    def location(self, slug: str) -> str:
        return quick_url("school", slug)


class Brackets(Part):
    def items(self) -> Any:
        return Bracket.objects.select_related("season__league").order_by("pk")


SITEMAPS = {"pages": Pages, "teams": Teams, "schools": Schools, "brackets": Brackets}


def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in NOT_FOR_CRAWLERS), "Allow: /sitemap"]
    lines += ["Allow: /theme.css", f"Sitemap: {request.build_absolute_uri(reverse('sitemap_index'))}", ""]
    return HttpResponse("\n".join(lines), content_type="text/plain; charset=utf-8")
