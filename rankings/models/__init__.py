"""A file for each concept. Import a model from its file; this list is how Django finds them."""

from rankings.models import (  # noqa: F401
    bracket,
    branding,
    game,
    history,
    imports,
    inbox,
    league,
    ledger,
    outside,
    people,
    publication,
    season,
    snapshot,
    team,
)
