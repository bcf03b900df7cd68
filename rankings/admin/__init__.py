"""Django's admin. Importing a module registers its pages."""

from rankings.admin import bracket, branding, core, demo, imports, outside, status  # noqa: F401
