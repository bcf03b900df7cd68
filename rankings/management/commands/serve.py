from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils.crypto import get_random_string

from rankings.config.server import check_port_is_free, run_server
from rankings.management.base import FieldhouseCommand


class Command(FieldhouseCommand):
    help = "Migrate, then run the site, its workers and its schedule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="load simulated leagues on the first start")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        check_port_is_free(host, port)
        call_command("migrate", verbosity=0, skip_checks=True)
        if not User.objects.exists():
            password = get_random_string(20)
            User.objects.create_superuser("admin", password=password)
            self.stdout.write(f"Sign in at /admin/ as admin. This is shown only once.\nPassword: {password}")
        self.stdout.write(f"Fieldhouse is at http://{host}:{port}/")
        self.stdout.flush()
        run_server(host, port)
