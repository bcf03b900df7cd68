"""A bracket's odds from before the tournament: they follow the ratings until its first result, and are then kept."""

import datetime as dt
import logging

from django.db import transaction
from django.db.models import Q

from rankings.engine.bracket import reaching_chances
from rankings.engine.weeks import DAY
from rankings.models.bracket import Bracket, Entry
from rankings.models.league import League
from rankings.publishing.history import table_as_of
from rankings.publishing.marks import Kind
from rankings.publishing.tournament import Tournament

logger = logging.getLogger(__name__)


def keep_opening_odds(league: League, since: dt.date) -> None:
    """Call this in the transaction that stores the tables from `since` on, so that no crash can part the two."""
    still_open = Bracket.objects.filter(season__league=league, odds_are_final=False).select_related("season__league")
    for bracket in still_open.filter(Q(season__end__gte=since) | Q(odds_date=None)):
        try:
            with transaction.atomic():
                update_opening_odds(bracket)
        except Exception:  # one bracket must not hold up a league's ratings
            logger.exception("The opening odds of bracket %s were not updated", bracket.pk)


def update_opening_odds(bracket: Bracket) -> None:
    """The caller holds the league's write lock."""
    tournament = Tournament.as_of(bracket)
    table = table_as_of(bracket.season, bracket.start - DAY)
    if not (tournament and table):
        return
    eve, started = table.date, bool(tournament.progress.winners)
    # Scores from the days before may arrive together with the first result, and belong in the odds.
    if not started or bracket.odds_date != eve:
        unplayed = Tournament(bracket, tournament.entries, tournament.final)
        reaching = reaching_chances(unplayed.final, unplayed.chances(table))
        for entry, chances in zip(unplayed.entries, reaching.tolist(), strict=True):
            entry.opening_odds = chances
        # Several times quicker than `bulk_update`, and this runs after every score.
        Entry.objects.bulk_create(
            unplayed.entries, update_conflicts=True, unique_fields=["id"], update_fields=["opening_odds"]
        )
    # Such scores may also have been saved during this run, and then the next one closes the odds.
    waiting = bracket.season.league.stale_marks.filter(kind=Kind.RATINGS, since__lt=bracket.start)
    bracket.odds_date, bracket.odds_are_final = eve, started and not waiting.exists()
    bracket.save(update_fields=["odds_date", "odds_are_final"])
