"""Real servers for tests, each on loopback and ended by the test that started it."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

ROOT = Path(__file__).parent.parent


def need(program):
    """A program's path. Without it the test skips, but in CI it fails."""
    if path := shutil.which(program):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=60, every=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {what}")
        time.sleep(every)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [need("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port), "Redis")
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()


class Site:
    """A site with data of its own, driven as a user drives it: by commands and over HTTP."""

    def __init__(self, folder, **settings):
        self.folder, self.port, self.process, self.database = folder, free_port(), None, None
        self.url, self.log = f"http://127.0.0.1:{self.port}", folder / "serve.log"
        self.units = []
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "rankings.config.settings",
            "FIELDHOUSE_DATA": str(folder / "data"),
            "DATABASE_URL": settings["DATABASE_URL"] if "DATABASE_URL" in settings else self._new_database(),
            **settings,
        }
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)

    def run(self, *arguments, check=True):
        done = subprocess.run(self.command(*arguments), env=self.env, capture_output=True, text=True, timeout=300)
        assert not check or done.returncode == 0, done.stderr
        return done

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def start(self, *arguments):
        with self.log.open("a") as log:
            command = self.command("serve", "--port", self.port, *arguments)
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        wait_for(lambda: self.process.poll() is not None or is_listening(self.port), "the site", 180)
        assert self.process.poll() is None, self.log.read_text()
        return self

    def start_unit(self, name, instance=""):
        """Run one of the services in deploy/ as it is written, apart from its paths and port."""
        lines = (ROOT / "deploy" / f"fieldhouse-{name}.service").read_text().splitlines()
        unit = dict(line.split("=", 1) for line in lines if "=" in line)
        start = unit["ExecStart"].replace("%i", instance).replace("%%", "%").replace("8000", str(self.port))
        program, *arguments = shlex.split(start)
        command = [sys.executable, "-m", "celery", *arguments] if "celery" in program else self.command(*arguments)
        env = self.env | dict(setting.split("=", 1) for setting in unit.get("Environment", "").split())
        with self.log.open("a") as log:
            self.units.append(subprocess.Popen(command, env=env, cwd=ROOT, stdout=log, stderr=log))
        return self.units[-1]

    @property
    def password(self):
        return re.search(r"Password: (\S+)", self.log.read_text())[1]

    def sign_in(self, page):
        page.goto(f"{self.url}/admin/")
        page.fill("[name=username]", "admin")
        page.fill("[name=password]", self.password)
        page.press("[name=password]", "Enter")
        page.wait_for_url(f"{self.url}/admin/")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            wait_for(lambda: not is_listening(self.port), "the site to stop")

    def close(self):
        self.stop()
        for unit in self.units:
            unit.kill()
            unit.wait()
        if self.database:
            _on_test_server(f"DROP DATABASE {self.database} WITH (FORCE)")

    def _new_database(self):
        if not (server := os.environ.get("TEST_DATABASE_URL")):
            return ""
        self.database = f"site_{uuid.uuid4().hex}"
        _on_test_server(f"CREATE DATABASE {self.database}")
        return urlsplit(server)._replace(path=self.database).geturl()


def _on_test_server(statement):
    with psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as connection:
        connection.execute(statement)
