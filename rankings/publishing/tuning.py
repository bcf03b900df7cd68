"""Learn Power's constants for each season whose earlier seasons changed."""

from django.db import transaction

from rankings.engine.power.tuning import tune
from rankings.models.league import League
from rankings.models.publication import StaleMark, Tuning
from rankings.publishing.inputs import load_season
from rankings.publishing.marks import Job, Kind


def retune(league_id: int) -> bool:
    """Do one run, and say whether there was anything to do. New constants leave their season's ratings stale."""
    job = Job.owed(league_id, Kind.TUNING)
    if job is None:
        return False
    with job.recording_failure():
        league = League.objects.get(pk=league_id)
        seasons = list(league.seasons.all())
        inputs = [load_season(season) for season in seasons]
        learned = {place: tune(inputs[:place]) for place, season in enumerate(seasons) if season.start > job.since}
        with transaction.atomic():
            if not job.settle():
                return True
            for place, constants in learned.items():
                if constants != inputs[place].constants:
                    Tuning.objects.update_or_create(season=seasons[place], defaults={"constants": constants})
                    StaleMark.objects.create(league_id=league_id, kind=Kind.RATINGS, since=seasons[place].start)
    job.log(f"Tuned {league.slug}")
    return True
