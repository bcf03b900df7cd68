"""Building and redrawing brackets."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from rankings.engine.draw import Seeding, make_draw, snake
from rankings.engine.methods import METHODS
from rankings.engine.weeks import DAY
from rankings.models.bracket import MOST_ENTRIES, MOST_ROUNDS, REGION_LENGTH, Bracket, Entry
from rankings.models.season import Season
from rankings.models.team import free_slug
from rankings.publishing.listings import REMOVED, listings
from rankings.publishing.marks import Kind, touch
from rankings.publishing.opening_odds import update_opening_odds
from rankings.publishing.ranking import Ranking
from rankings.publishing.tournament import Tournament


class Line(NamedTuple):
    region: str
    seed: int
    team_id: int


def bracket_from_ranking(
    season: Season,
    name: str,
    start: dt.date,
    teams: int,
    *,
    hosted_rounds: Sequence[int] = (),
    regions: Sequence[str] = (),
) -> Bracket:
    """A saved bracket of the best teams on the eve of `start`. Rounds are counted back from the final, which is 1."""
    bracket = Bracket(season=season, name=name, start=start, hosted_rounds=list(hosted_rounds))
    bracket.clean()
    save_bracket(bracket, ranked_lines(season, start, teams, regions=regions))
    return bracket


def ranked_lines(
    season: Season,
    start: dt.date,
    teams: int,
    method: str = "",
    regions: Sequence[str] = (),
    play_ins: int = 0,
    **among: str,
) -> list[Line]:
    """The best teams of a division or conference, if one is named, by this method or else the league's own."""
    ranking = Ranking.as_of(season, start - DAY)
    if ranking is None:
        raise ValidationError(f"{season} has not been rated yet. Wait a moment, or list the teams by hand.")
    sections = ranking.sections(METHODS.get(method) or ranking.opening_method, ranking.among(**among))
    # A deleted team stays in the table until the next run.
    places = [place for section in sections for place in section.places if ranking.teams[place].id != REMOVED.id]
    if len(places) < teams:
        which = ", ".join(filter(None, among.values())) or season
        raise ValidationError(f"{which} has {len(places)} rated teams, which is fewer than {teams}.")
    if sum(section.kind == "tier" for section in sections) > 1:
        raise ValidationError("These teams are in groups that have never met. Choose one, or list the teams by hand.")
    if 2 * play_ins > teams:
        raise ValidationError(f"{teams} teams are too few for {play_ins} play-in games.")
    if len(regions) > teams - play_ins:
        raise ValidationError(f"{teams} teams are too few for {len(regions)} regions.")
    seeded = zip(snake(teams, regions, play_ins), places, strict=False)
    lines = [Line(*seeding, ranking.teams[place].id) for seeding, place in seeded]
    return sorted(lines, key=lambda line: (regions.index(line.region) if regions else 0, line.seed))


def check_lines(season: Season, lines: Sequence[Line], games_per_round: int | None) -> None:
    if not 2 <= len(lines) <= MOST_ENTRIES:
        raise ValidationError(f"A bracket needs from 2 to {MOST_ENTRIES} teams, not {len(lines)}.")
    teams = listings(season)
    for team_id, count in Counter(line.team_id for line in lines).items():
        if team_id not in teams:
            raise ValidationError(f"{season.league.teams.get(pk=team_id)} is not in the {season.label} season.")
        if count > 1:
            raise ValidationError(f"{teams[team_id].name} is listed more than once.")
    _check_seeds(lines)
    final = make_draw([Seeding(line.region, line.seed) for line in lines], games_per_round)
    if (rounds := max(slot.round for slot in final.walk())) > MOST_ROUNDS:
        raise ValidationError(f"That makes {rounds} rounds, and the most is {MOST_ROUNDS}. Allow more games a round.")


def _check_seeds(lines: Sequence[Line]) -> None:
    seeds = defaultdict(set)
    for line in lines:
        seeds[line.region].add(line.seed)
    if "" in seeds and len(seeds) > 1:
        raise ValidationError("Either every team is in a region, or none is.")
    for region, given in seeds.items():
        if len(region) > REGION_LENGTH:
            raise ValidationError(f"A region's name can have at most {REGION_LENGTH} characters.")
        if missing := set(range(1, len(given) + 1)) - given:
            raise ValidationError(f"{region or 'The bracket'} has no seed {min(missing)}. Seeds run 1, 2, 3 and so on.")


@transaction.atomic
def save_bracket(bracket: Bracket, lines: Sequence[Line]) -> None:
    """The opening odds follow the draw, the sites and the first day. Once a result is in, only the draw."""
    touch(bracket.league_id)
    check_lines(bracket.season, lines, bracket.games_per_round)
    stored = Bracket.objects.filter(pk=bracket.pk).first()
    old_lines = lines_of(stored) if stored else []
    if stored and _draw(stored, old_lines) == _draw(bracket, lines) and _odds_stand(stored, bracket):
        bracket.save(update_fields=["name", "start", "end", "hosted_rounds"])
        for line in set(lines) - set(old_lines):  # a region may have been renamed
            bracket.entries.filter(team=line.team_id).update(region=line.region)
        return
    if stored and stored.odds_are_final:
        bracket.redrawn_on = bracket.season.league.today()
    bracket.slug = bracket.slug or free_slug(bracket.name, set(bracket.season.brackets.values_list("slug", flat=True)))
    bracket.odds_date, bracket.odds_are_final = None, False
    bracket.save()
    bracket.entries.all().delete()
    Entry.objects.bulk_create(
        Entry(bracket=bracket, position=position, **line._asdict()) for position, line in enumerate(lines)
    )
    if not bracket.season.league.stale_marks.filter(kind=Kind.RATINGS).exists():  # else the coming run does it
        update_opening_odds(bracket)


def lines_of(bracket: Bracket) -> list[Line]:
    return [Line(*row) for row in bracket.entries.values_list("region", "seed", "team")]


def _draw(bracket: Bracket, lines: Sequence[Line]) -> tuple[object, ...]:
    """Who can meet whom. Regions count by their order, so that one can be renamed. Of equal seeds, order matters."""
    regions = list(dict.fromkeys(line.region for line in lines))
    places = [(regions.index(line.region), line.seed, line.team_id) for line in lines]
    return bracket.games_per_round, sorted(places, key=lambda place: place[:2])


def _odds_stand(stored: Bracket, edited: Bracket) -> bool:
    if (stored.start, set(stored.hosted_rounds)) == (edited.start, set(edited.hosted_rounds)):
        return True
    # With a later first day, the results that closed the odds may prove to be another tournament's.
    tournament = Tournament.as_of(edited)
    return bool(stored.odds_are_final and tournament and tournament.progress.winners)
