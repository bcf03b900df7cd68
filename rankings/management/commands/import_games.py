import gc
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from rich.console import Console
from rich.status import Status

from rankings.engine.sports import SPORTS
from rankings.formats.cells import tidy
from rankings.formats.chosen_columns import ROLES
from rankings.formats.dates import DAY_FIRST, MONTH_FIRST
from rankings.formats.limits import MAX_BYTES
from rankings.formats.meetings import BOTH, ONCE
from rankings.formats.problems import BadFile, Question
from rankings.management.arguments import league_named, season_year
from rankings.management.base import FieldhouseCommand
from rankings.models.imports import Import
from rankings.models.league import League
from rankings.scores.importing.apply import import_unseen
from rankings.scores.importing.cautions import NAMES_SHOWN, some_of
from rankings.scores.importing.plan import make_plan
from rankings.scores.importing.report import Report, report_of, summary
from rankings.scores.importing.source import Choices, read_files

HOW_TO_ANSWER = {
    "columns": "Name them by number or heading, as in --columns date=1,home=2,away=3,home_score=4,away_score=5.",
    "date_order": f"Add --date-order {DAY_FIRST} or --date-order {MONTH_FIRST}.",
    "season": "Add --season YEAR.",
    "team": "Add --log-of TEAM.",
    "repeats": f"Remove the repeats, or add --repeats {ONCE} to count each once or --repeats {BOTH} for doubleheaders.",
}


def pair(text: str) -> tuple[str, str]:
    left, _, right = map(tidy, text.partition("="))
    if not left or not right:
        raise ArgumentTypeError(f"“{text}” should be two things joined by =")
    return left, right


def columns(text: str) -> dict[str, str]:
    return dict(map(pair, text.split(",")))


class Command(FieldhouseCommand):
    help = "Load games or a team list from CSV, TSV, XLSX or Massey's score text. It is all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("league", help="the league's address")
        add("file", help="the games, or a team list by itself; - for standard input")
        add("--sport", choices=list(SPORTS), help="create the league if it is missing")
        add("--teams", metavar="FILE", help="a team list to load with the games")
        add("--season", type=season_year, metavar="YEAR", help="for a file with no season column")
        add("--dry-run", action="store_true", help="say what would change, and change nothing")
        add("--columns", type=columns, metavar="KIND=COLUMN,...", help=f"remembered. Kinds: {', '.join(ROLES)}")
        add("--date-order", choices=[DAY_FIRST, MONTH_FIRST], help="if the file's dates leave it in doubt")
        add("--log-of", type=tidy, metavar="TEAM", help="whose log this is, if it names only opponents")
        add("--repeats", choices=[ONCE, BOTH], help="count identical rows once, or as a doubleheader")
        add("--alias", type=pair, action="append", metavar="NAME=TEAM", help="NAME means TEAM from now on")
        add("--accept-outsiders", action="store_true", help="leave the proposed outside opponents unrated")

    def handle(self, *args: Any, **options: Any) -> None:
        league = _league(options["league"], options["sport"])
        gc.disable()  # it would search a large file's million objects again and again, and find next to nothing
        try:
            with Console(stderr=True).status("Reading") as status:
                report = _run(league, options, status)
        except BadFile as error:
            advice = [HOW_TO_ANSWER[error.choice]] if isinstance(error, Question) else []
            raise CommandError("\n".join(["Nothing was imported.", *error.problems, *advice])) from error
        finally:
            gc.enable()
        for line in _notes(report, options):
            self.stderr.write(line, style_func=str)
        self.stdout.write(summary(report) + (" Dry run: nothing was saved." if options["dry_run"] else ""))


def _league(slug: str, sport: str | None) -> League:
    if sport and not League.objects.filter(slug=slug).exists():
        league = League(slug=slug, name=slug.replace("-", " ").replace("_", " ").title(), sport=sport)
        try:
            league.full_clean()
        except ValidationError as error:
            raise CommandError(f"“{slug}” cannot be a league's address. {' '.join(error.messages)}") from error
        return league
    try:
        league = league_named(slug)
    except CommandError as error:
        raise CommandError(f"{error} Add --sport to create it.") from error
    if sport and sport != league.sport:
        raise CommandError(f"{slug} is a {league.sport} league, not {sport}.")
    return league


def _run(league: League, options: dict[str, Any], status: Status) -> Report:
    choices = Choices(
        columns=options["columns"] or {},
        date_order=options["date_order"] or "",
        season=options["season"],
        team=options["log_of"] or "",
        repeats=options["repeats"] or "",
        aliases=dict(options["alias"] or ()),
        accept_outsiders=options["accept_outsiders"],
    )
    teams = _bytes_of(options["teams"]) if options["teams"] else None
    files = read_files(league, _bytes_of(options["file"]), teams, choices)
    status.update(f"{'Checking' if options['dry_run'] else 'Importing'} {len(files.games.records):,} games")
    if options["dry_run"]:
        return report_of(make_plan(league, files))
    name = Path(options["file"]).name.encode(errors="replace").decode()
    return import_unseen(Import(league=league, name=name[:200]), files)


def _bytes_of(path: str) -> bytes:
    """One byte past the limit is enough to refuse a file."""
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error


def _notes(report: Report, options: dict[str, Any]) -> list[str]:
    skipped = defaultdict(list)
    for skip in report["skipped"]:
        skipped[skip["reason"]].append(skip["where"])
    notes = [*report["seasons"]]
    for reason, rows in skipped.items():
        notes.append(f"Skipped. {reason}: {'; '.join(rows[:NAMES_SHOWN])}{'; ...' * (len(rows) > NAMES_SHOWN)}")
    notes += [f"Changed. {row['where']}: {row['before']} becomes {row['game']}" for row in report["changed"]]
    notes += [f"Warning: {warning}" for warning in report["warnings"]]
    remedy = 'add --alias "{}={}"' if options["dry_run"] else "merge the two teams on the desk"
    for name, team in report["suggestions"]:
        notes.append(f'Warning: "{name}" is a new team. If it is "{team}", {remedy.format(name, team)}.')
    if outsiders := report["outsiders"]:
        advice = "They are unrated." if options["accept_outsiders"] else "Add --accept-outsiders to make them unrated."
        notes.append(f"Warning: these look like outside opponents: {some_of(outsiders)}. {advice}")
    return notes
