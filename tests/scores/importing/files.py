"""Importing text as the command does, and reading back what the league holds."""

import csv
import io

from rankings.models.imports import Import
from rankings.scores.importing.apply import import_unseen
from rankings.scores.importing.export import games_csv, teams_csv
from rankings.scores.importing.source import Choices, read_files

HEADER = "date,home,away,home_score,away_score"


def load(league, *lines, teams=None, **choices):
    """Returns the report."""
    files = read_files(league, "\n".join(lines).encode(), teams and teams.encode(), Choices(**choices))
    return import_unseen(Import(league=league, name="scores.csv"), files)


def columns(text, names):
    return [",".join(row[name] for name in names.split(",")) for row in csv.DictReader(io.StringIO(text))]


def games(league, names=HEADER):
    return columns(games_csv(league), names)


def teams(league, names="team,rated"):
    return columns(teams_csv(league), names)
