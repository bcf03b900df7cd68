"""The two ways to run a site. Like systemd, they start again only what was killed."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import urllib3

from tests.faults.disk import SmallDisk
from tests.postgresql import PostgreSQL
from tests.processes import Redis, Site, is_listening, wait_for

WARMING_REQUESTS = 12  # enough to reach both web processes, so that no timed save waits for one to start
PLAIN = {"ALLOWED_HOSTS": "", "TRUSTED_PROXIES": "", "EMAIL_URL": "", "DATABASE_URL": "", "REDIS_URL": ""}


class OneProcess:
    name = "sqlite"

    def __init__(self, folder, stack):
        self.disk = SmallDisk(stack)
        self.site = Site(folder, **PLAIN, FIELDHOUSE_DATA=str(self.disk.folder / "data"))
        self.site.log.touch()
        stack.callback(self.site.close)

    def start(self):
        self.start_server()

    def start_server(self):
        self.site.start()

    def server_pids(self):
        supervisor = self.site.process.pid
        children = " ".join(path.read_text() for path in Path(f"/proc/{supervisor}/task").glob("*/children"))
        return [supervisor, *map(int, children.split())]

    def kill_server(self):
        for pid in self.server_pids():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.site.stop()

    # The workers are threads of the server.
    kill_workers, start_worker = kill_server, start_server


class Production(OneProcess):
    """The services in deploy/, on PostgreSQL and Redis."""

    name = "postgresql"

    def __init__(self, folder, stack):
        self.disk = SmallDisk(stack)
        self.database = stack.enter_context(PostgreSQL(self.disk.folder))
        self.redis = Redis(folder).start()
        stack.callback(self.redis.stop)
        self.site = Site(folder, **PLAIN | {"DATABASE_URL": self.database.url, "REDIS_URL": self.redis.url})
        self.site.log.touch()
        stack.callback(self.site.close)
        self.workers = []

    def start(self):
        self.start_worker()
        self.site.start_unit("worker@", "slow")
        self.site.start_unit("schedule")
        self.start_server()

    def start_server(self):
        self.site.process = self.site.start_unit("web")
        wait_for(lambda: is_listening(self.site.port), "the pages", 180)
        for _ in range(WARMING_REQUESTS):
            urllib3.request("GET", f"{self.site.url}/healthz", headers={"Connection": "close"}, timeout=180)

    def start_worker(self):
        self.workers.append(self.site.start_unit("worker@", "ratings"))

    def kill_workers(self):
        while self.workers:
            worker = self.workers.pop()
            worker.kill()
            worker.wait()


SETUPS = {setup.name: setup for setup in (OneProcess, Production)}
