"""An example address for every pattern in the URLconf, so that no page can be left out of these tests."""

import re
from typing import NamedTuple

from django.contrib.admindocs.views import simplify_regex
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.urls import get_resolver
from django.utils.http import urlencode, urlsafe_base64_encode

from rankings.web.sharing.crawlers import SITEMAPS
from tests.sitewide.example import awkward


class Address(NamedTuple):
    name: str
    url: str


def routes(patterns=None, prefix="", namespace=""):
    """Each pattern's name, its route written as /<league>/scores/, and its view."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, route, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield f"{namespace}{each.name}", re.sub(r"<\w+:", "<", simplify_regex(route)), each.callback


def addresses(example):
    """One for each pattern."""
    return [Address(name, _url(example, name, route, view)) for name, route, view in routes()]


def with_variants(example):
    """Also the other faces of those pages that have several."""
    plain, found = addresses(example), []
    for name, url in plain:
        found += [
            Address(name, f"{url.split('?')[0]}?{urlencode(query)}") for query in _variants(example).get(name, ())
        ]
        for old, new in _other_paths(example).get(name, ()):
            found.append(Address(name, url.replace(old, new)))
    return plain + found


def _url(example, name, route, view):
    values = _arguments(example)
    if model_admin := getattr(view, "model_admin", None) or getattr(
        getattr(view, "__wrapped__", None), "__self__", None
    ):
        first = model_admin.model.objects.order_by("pk").first() if hasattr(model_admin, "model") else None
        values["object_id"] = values["id"] = first.pk if first else values["object_id"]
    if name == "invitation":
        values["token"] = example.invitation
    query = _needed_queries(example).get(name)
    return re.sub(r"<(\w+)>", lambda slot: str(values[slot[1]]), route) + (f"?{urlencode(query)}" if query else "")


def _arguments(example):
    coach = example.users["coach"]
    return {
        "league": example.league.slug,
        "team": example.teams[0].slug,
        "school": "school",
        "game": example.played.pk,
        "year": example.season.year,
        "bracket": example.bracket.slug,
        "changeset": example.played.changes.latest("pk").changeset_id,
        "report": example.report.pk,
        "number": example.upload.pk,
        "name": "calibration",
        "section": "pages",
        "uidb64": urlsafe_base64_encode(str(coach.pk).encode()),
        "token": default_token_generator.make_token(coach),
        "content_type_id": ContentType.objects.get_for_model(example.league).pk,
        "object_id": example.league.pk,
        "app_label": "rankings",
        "url": "no-such-page/",
        "rest": "no-such-thing",
    }


def _needed_queries(example):
    """Without these a page is refused, or shows no more than a form."""
    first, second = example.teams[:2]
    pair = {"home": first.slug, "away": second.slug}
    return {
        **dict.fromkeys(("matchup", "matchup_margins", "matchup_ratings", "api:get_matchup"), pair),
        "search": {"q": awkward("Ash")},
        "standings": {"conference": awkward("Conf0")},
        "what_if": {"team": first.slug, f"g{example.coming.pk}": "away"},
        "seeding": {"teams": ",".join(team.slug for team in example.teams)},
        "desk_merge": {"keep": first.pk, "drop": second.pk},
        "admin:suggest_teams": {"term": "Ash"},
        "admin:autocomplete": {"app_label": "rankings", "model_name": "team", "field_name": "school"},
    }


def _variants(example):
    elo, played = {"method": "elo"}, {"date": example.played.date}
    return {
        "rankings": [elo | {"division": awkward("Div0")}, {"method": "colley"}, {"method": "aasm_hca"}],
        "team_rating": [elo],
        "scoreboard": [played],
        "standings": [{}],
        "seeding": [{}],
        "embed": [{"conference": awkward("Conf0")}],
        "share": [{"conference": awkward("Conf0")}],
        "desk_scores": [played],
    }


def _other_paths(example):
    coming = [(f"games/{example.played.pk}", f"games/{example.coming.pk}")]
    no_season = [(f"/{example.league.slug}/", "/other/")]
    return {
        "game": coming,
        "rankings": no_season,
        "accuracy_chart": [("calibration", "winners")],
        "sitemap": [("pages", section) for section in SITEMAPS if section != "pages"],
    }
