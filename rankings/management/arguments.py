"""What the commands' arguments name."""

from django.core.management import CommandError

from rankings.formats.cells import read_season
from rankings.models.league import League
from rankings.models.season import Season


def season_year(text: str) -> int:
    return read_season(str(text))


def league_named(slug: str) -> League:
    if league := League.objects.filter(slug=slug).first():
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)) or "none yet"
    raise CommandError(f"There is no league “{slug}”. Leagues: {known}.")


def season_of(league: League, year: int) -> Season:
    seasons = {season.year: season for season in league.seasons.all()}
    if year not in seasons:
        raise CommandError(f"{league} has no {year} season. Seasons: {', '.join(map(str, seasons)) or 'none yet'}.")
    return seasons[year]
