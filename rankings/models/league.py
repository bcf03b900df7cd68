"""A league: one sport of one association."""

import datetime as dt
from functools import cache
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from rankings.engine.season import Rules
from rankings.engine.sports import SPORTS, Sport
from rankings.models.publication import Publication

if TYPE_CHECKING:
    from rankings.engine.method import Method

# A league's pages live at /SLUG/, beside these.
RESERVED_SLUGS = {"admin", "api", "desk", "healthz", "logo", "schools", "search", "static"}
DEFAULT_RULES = Rules()


def sport_choices() -> list[tuple[str, str]]:
    return [(sport.key, sport.label) for sport in SPORTS.values()]


def all_methods() -> list["Method"]:
    from rankings.engine.methods import METHODS  # with SciPy, which would double the start-up of most commands

    return list(METHODS.values())


def method_choices() -> list[tuple[str, str]]:
    return [(method.key, method.label) for method in all_methods()]


def first_method() -> str:
    return all_methods()[0].key


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


def validate_league_slug(slug: str) -> None:
    if slug.lower() in RESERVED_SLUGS:
        raise ValidationError(f"The site itself uses /{slug}/. Choose another address.")


def between(low: float, high: float) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class League(models.Model):
    name = models.CharField(max_length=100)
    slug = models.SlugField(
        "address", unique=True, validators=[validate_league_slug], help_text="The league's pages live at /address/."
    )
    association = models.CharField(max_length=100, blank=True, help_text="Groups leagues on the home page.")
    sport = models.CharField(max_length=20, choices=sport_choices)
    time_zone = models.CharField(max_length=60, choices=time_zone_choices, default="America/Chicago")
    is_demo = models.BooleanField(default=False, editable=False)

    default_method = models.CharField("opens on", max_length=20, choices=method_choices, default=first_method)
    hidden_methods = models.JSONField(default=list, blank=True)
    division_order = models.TextField(blank=True, help_text="One division a line. Any others follow by name.")

    elo_cap = models.PositiveSmallIntegerField(
        "margin cap", null=True, blank=True, validators=between(1, 200), help_text="Empty for the sport's own."
    )
    elo_k = models.FloatField(
        "K (game power)",
        null=True,
        blank=True,
        validators=between(1, 500),
        help_text="Empty for the sport's own. In volleyball this is for a best of 5.",
    )
    elo_divisor = models.FloatField(
        "rating divisor",
        default=DEFAULT_RULES.elo_divisor,
        validators=between(25, 2000),
        help_text="The rating gap at which one team is expected to take ten times the other's share of a game.",
    )
    elo_carry_over = models.FloatField(
        "carry-over",
        default=DEFAULT_RULES.elo_carry_over,
        validators=between(0, 1),
        help_text="The share of a team's rating that it keeps for the next season: 0.7 is 70%.",
    )

    rpi_own = models.FloatField("own record", default=DEFAULT_RULES.rpi_weights[0], validators=between(0, 1))
    rpi_opponents = models.FloatField("opponents", default=DEFAULT_RULES.rpi_weights[1], validators=between(0, 1))
    rpi_second_opponents = models.FloatField(
        "opponents' opponents", default=DEFAULT_RULES.rpi_weights[2], validators=between(0, 1)
    )
    rpi_road_win = models.FloatField(
        "a road win or home loss counts", default=DEFAULT_RULES.rpi_road_win, validators=between(0.1, 3)
    )
    rpi_home_win = models.FloatField(
        "a home win or road loss counts", default=DEFAULT_RULES.rpi_home_win, validators=between(0.1, 3)
    )

    class Meta:
        ordering = ["association", "name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            super().save(*args, **kwargs)
            Publication.objects.get_or_create(league=self)

    def get_absolute_url(self) -> str:
        return reverse("rankings", args=[self.slug])

    def clean(self) -> None:
        if self.default_method in (self.hidden_methods or []):
            raise ValidationError("The league cannot open on a method that it hides.")
        weights = self.rules.rpi_weights
        if None not in weights and abs(sum(weights) - 1) > 0.011:  # .33 three times is close enough
            raise ValidationError(f"The three RPI weights must add up to 1, not {sum(weights):g}.")

    @property
    def sport_rules(self) -> Sport:
        return SPORTS[self.sport]

    @property
    def rules(self) -> Rules:
        return Rules(
            elo_cap=self.elo_cap,
            elo_k=self.elo_k,
            elo_divisor=self.elo_divisor,
            elo_carry_over=self.elo_carry_over,
            rpi_weights=(self.rpi_own, self.rpi_opponents, self.rpi_second_opponents),
            rpi_road_win=self.rpi_road_win,
            rpi_home_win=self.rpi_home_win,
        )

    @property
    def methods(self) -> list["Method"]:
        """The methods that the league shows."""
        return [method for method in all_methods() if self.shows(method.key)]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def update_pending(self) -> bool:
        """Whether a change has been saved that the published tables do not show yet."""
        return self.stale_marks.exists()

    def shows(self, method: str) -> bool:
        return method not in self.hidden_methods

    def team_ids_by_name(self) -> dict[str, int]:
        """Under every name that a team goes by, keyed by `name_key`."""
        return dict(self.aliases.values_list("key", "team"))

    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)

    def division_place(self, division: str) -> tuple[int, str]:
        """A sort key that puts divisions in the admin's order."""
        order = [line.strip().casefold() for line in self.division_order.splitlines() if line.strip()]
        name = division.casefold()
        return order.index(name) if name in order else len(order), name
