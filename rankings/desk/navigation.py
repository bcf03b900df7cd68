"""The desk's pages for one league, as far as this person may use them."""

from typing import Any

from django.urls import reverse

from rankings.desk.access import is_admin, keeps_score
from rankings.models.league import League
from rankings.web.kit.links import Link

# Label, URL name, and the permission that an admin needs; None opens the page to scorekeepers.
PAGES = (
    ("Scores", "desk_scores", None),
    ("Inbox", "desk_inbox", None),
    ("Import", "desk_import", None),
    ("History", "desk_history", None),
    ("Set-up", "desk_season", "change_season"),
    ("People", "desk_people", "add_invitation"),
)


def league_links(user: Any, league: League) -> list[Link]:
    keeper = keeps_score(user, league)
    return [
        Link(label, reverse(name, args=[league.slug]))
        for label, name, permission in PAGES
        if (is_admin(user, permission) if permission else keeper)
    ]
