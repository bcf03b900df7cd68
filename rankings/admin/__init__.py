"""Django's admin. Importing a module registers its pages."""

from rankings.admin import (  # noqa: F401
    bracket,
    branding,
    demo,
    game,
    imports,
    league,
    outside,
    people,
    school,
    season,
    sign_ins,
    status,
    team,
)
