"""A league's pages: the busiest in a bar, and all of them one tap further, in a menu."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse

from rankings.web.kit.links import Link

MENU = {
    "Ratings": {
        "rankings": "Rankings",
        "last_week": "Last week",
        "schedule_strength": "Strength of schedule",
        "comparison": "Compare methods",
        "archive": "Archive",
    },
    "Games": {"scoreboard": "Scores", "matchup": "Matchup", "what_if": "What if"},
    "Races": {"standings": "Standings", "seeding": "Seeding sheet", "brackets": "Brackets"},
    "About": {"methods": "Methods", "accuracy": "Accuracy", "corrections": "Corrections", "share": "Share and embed"},
}
# A phone shows the first four.
BAR = ("rankings", "scoreboard", "standings", "brackets", "last_week", "matchup", "accuracy", "methods")


@dataclass(frozen=True)
class Navigation:
    bar: list[Link]
    menu: list[tuple[str, list[Link]]]


def for_league(request: HttpRequest, slug: str) -> Navigation:
    links = {}
    for pages in MENU.values():
        for name, label in pages.items():
            try:
                path = reverse(name, kwargs={"league": slug})
            except NoReverseMatch:
                continue
            # Every page lies beneath the rankings' path, so that one must match exactly.
            current = request.path == path if name == "rankings" else request.path.startswith(path)
            links[name] = Link(label, path, current)
    return Navigation(
        bar=[links[name] for name in BAR if name in links],
        menu=[(heading, [links[name] for name in pages if name in links]) for heading, pages in MENU.items()],
    )
