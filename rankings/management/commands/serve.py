from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.utils.crypto import get_random_string

from rankings.config.server import become_server, free_address
from rankings.management.base import FieldhouseCommand


class Command(FieldhouseCommand):
    help = "Migrate, then run the site, its workers and its schedule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="load simulated leagues on the first start")
        parser.add_argument(
            "--web-processes",
            type=int,
            metavar="N",
            help="serve only pages, from N processes, beside Celery workers that run apart (needs REDIS_URL)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, processes = options["host"], options["port"], options["web_processes"]
        if processes is not None and (processes < 1 or not settings.REDIS_URL):
            raise CommandError("--web-processes needs a count of 1 or more, and REDIS_URL to reach the workers.")
        try:
            address = free_address(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
        call_command("migrate", verbosity=0, skip_checks=True)
        if not User.objects.exists():
            self._first_start(options["demo"])
        self._say(f"Fieldhouse is at http://{f'[{host}]' if ':' in host else host}:{port}/")
        connection.close()
        become_server(address, port, processes or 0)

    def _first_start(self, demo: bool) -> None:
        # These bring SciPy, which a restart should not wait for twice.
        from rankings.demo.extras import add_extras
        from rankings.demo.leagues import load_demo
        from rankings.publishing.publish import publish

        password = get_random_string(20)
        with transaction.atomic():
            User.objects.create_superuser("admin", password=password)
            leagues = load_demo() if demo else []
        self._say(f"Sign in at /admin/ as admin. The password is shown only this once.\nPassword: {password}")
        for league in leagues:
            publish(league.pk)
            add_extras(league)

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()
