"""A league's pages: the busiest in a bar, and all of them one tap further, in a menu."""

from dataclasses import dataclass

from django.http import HttpRequest

from rankings.web.kit.links import Link, add_query, quick_url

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
LABELS = {name: label for pages in MENU.values() for name, label in pages.items()}
# A phone shows the first four.
BAR = ("rankings", "scoreboard", "standings", "brackets", "last_week", "matchup", "accuracy", "methods")
# Between the pages of ratings, the reader keeps these choices.
KEPT_CHOICES = ("season", "date", "division", "conference")


@dataclass(frozen=True)
class Navigation:
    bar: list[Link]
    menu: list[tuple[str, list[Link]]]


def for_league(request: HttpRequest, slug: str) -> Navigation:
    paths = {name: quick_url(name, slug) for name in LABELS}
    # Every page lies beneath the rankings' path, so that one must match exactly.
    inside = (name for name, path in paths.items() if name != "rankings" and request.path.startswith(path))
    current = "rankings" if request.path == paths["rankings"] else next(inside, "")
    if current in MENU["Ratings"]:
        kept = add_query("", **{name: request.GET.get(name) for name in KEPT_CHOICES})
        paths |= {name: paths[name] + kept for name in MENU["Ratings"] if name != current}
    links = {name: Link(LABELS[name], path, name == current) for name, path in paths.items()}
    return Navigation(
        bar=[links[name] for name in BAR],
        menu=[(heading, [links[name] for name in pages]) for heading, pages in MENU.items()],
    )
