"""`python -m tests.releases.keep VERSION` stores a small site for later versions to open. Never redo a released one."""

import datetime as dt
import gzip
import io
import os
import sys
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.contrib.sessions.models import Session  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.utils import timezone  # noqa: E402

from rankings.models.bracket import Bracket  # noqa: E402
from tests.releases.contents import COMMANDS  # noqa: E402
from tests.sitewide.example import build  # noqa: E402

folder = Path(__file__).parent / sys.argv[1]
folder.mkdir(exist_ok=True)
call_command("migrate", verbosity=0)
# Forecasts follow the ratings until they are frozen, so the site is made in the past and its odds are closed.
timezone.now = lambda: dt.datetime(2026, 1, 15, 18, tzinfo=dt.UTC)
build()
Session.objects.all().delete()
call_command("rate")
Bracket.objects.update(odds_are_final=True)
call_command("backup", settings.DATA_FOLDER / "backup")
connection.cursor().execute("VACUUM INTO %s", [str(settings.DATA_FOLDER / "database")])
for name in ("database", "backup"):
    (folder / f"{name}.sqlite3.gz").write_bytes(gzip.compress((settings.DATA_FOLDER / name).read_bytes()))
for name, command in COMMANDS.items():
    output = io.StringIO()
    call_command(*command, stdout=output)
    (folder / name).write_text(output.getvalue(), encoding="utf-8", newline="")
